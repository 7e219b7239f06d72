// Where this copy of the library lies.
#pragma once

#include <sys/types.h>

#include <filesystem>

namespace twinblast {

struct Installation {
  // Empty if it cannot be found. A program that holds the library's objects, as the command does, is taken to lie among
  // the installed programs.
  std::filesystem::path libraries;
  // Of the file that holds this code.
  uid_t owner = 0;
};

const Installation& TheInstallation();

}  // namespace twinblast
