// Where this copy of the library lies.
#pragma once

#include <filesystem>

namespace twinblast {

struct Installation {
  // Empty if it cannot be found. A program that holds the library's objects, as the command does, is taken to lie among
  // the installed programs.
  std::filesystem::path libraries;
  // The one that holds this code.
  std::filesystem::path file;
};

const Installation& TheInstallation();

}  // namespace twinblast
