// Environment variables that name files or bear on them. A privileged program, such as a setuid one, sees none.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace twinblast {

// In UTF-8 on Windows. Empty if it is not set.
std::string TrustedVariable(const char* name);

// Without a value, it removes the variable. No other thread may read the environment meanwhile.
void SetVariable(const char* name, const std::optional<std::string>& value);

// The system's places for ours. Each is empty where the environment names none.
std::filesystem::path UsualCacheFolder();
std::filesystem::path UsualSettingsFolder();

inline std::filesystem::path PathIn(const char* variable) { return std::filesystem::u8path(TrustedVariable(variable)); }

// Empty if the folder is.
inline std::filesystem::path Within(const std::filesystem::path& folder, const std::filesystem::path& name) {
  return folder.empty() ? folder : (folder / name).make_preferred();
}

}  // namespace twinblast
