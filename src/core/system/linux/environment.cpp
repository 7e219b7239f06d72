#include "core/system/environment.hpp"

#include <cstdlib>

namespace twinblast {
namespace {

std::filesystem::path XdgFolder(const char* variable, const char* in_home) {
  const std::filesystem::path named = PathIn(variable);
  return Within(named.empty() ? Within(PathIn("HOME"), in_home) : named, "twinblast");
}

}  // namespace

std::string TrustedVariable(const char* name) {
  const char* value = secure_getenv(name);
  return value != nullptr ? value : "";
}

void SetVariable(const char* name, const std::optional<std::string>& value) {
  if (value) {
    setenv(name, value->c_str(), 1);
  } else {
    unsetenv(name);
  }
}

std::filesystem::path UsualCacheFolder() { return XdgFolder("XDG_CACHE_HOME", ".cache"); }

std::filesystem::path UsualSettingsFolder() { return XdgFolder("XDG_CONFIG_HOME", ".config"); }

}  // namespace twinblast
