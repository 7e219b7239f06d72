#include "core/system/environment.hpp"

#include <cstdlib>

#include "core/system/windows/api.hpp"

namespace twinblast {

// Not the C runtime's copy, since the program may have another runtime.
std::string TrustedVariable(const char* name) {
  std::wstring value(windows::kMostCharacters, L'\0');
  value.resize(GetEnvironmentVariableW(windows::Wide(name).c_str(), value.data(), windows::kMostCharacters));
  return windows::Utf8(value);
}

void SetVariable(const char* name, const std::optional<std::string>& value) {
  _wputenv_s(windows::Wide(name).c_str(), windows::Wide(value.value_or("")).c_str());
}

std::filesystem::path UsualCacheFolder() { return Within(PathIn("LOCALAPPDATA"), "Twinblast/cache"); }

std::filesystem::path UsualSettingsFolder() { return Within(PathIn("APPDATA"), "Twinblast"); }

}  // namespace twinblast
