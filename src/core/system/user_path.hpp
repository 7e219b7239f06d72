#pragma once

#include <cstdlib>
#include <filesystem>

namespace twinblast {

// The path in `variable`; else `name` in the folder of `xdg_variable`, whose default is `in_home`; else empty.
inline std::filesystem::path UserPath(const char* variable, const char* xdg_variable, const char* in_home,
                                      const char* name) {
  const auto read = [](const char* which) {
    const char* value = secure_getenv(which);
    return std::filesystem::path(value != nullptr ? value : "");
  };
  if (auto path = read(variable); !path.empty()) return path;
  if (auto folder = read(xdg_variable); !folder.empty()) return folder / name;
  if (auto home = read("HOME"); !home.empty()) return home / in_home / name;
  return {};
}

}  // namespace twinblast
