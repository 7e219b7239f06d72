#include "core/system/installation.hpp"

#include <dlfcn.h>
#include <link.h>

namespace twinblast {
namespace {

namespace fs = std::filesystem;

Installation FindInstallation() {
  static const char kInLibrary = 0;
  Dl_info info{};
  link_map* module = nullptr;
  if (dladdr1(&kInLibrary, &info, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP) == 0) return {};
  const bool is_program = *module->l_name == '\0';
  std::error_code error;
  const fs::path file = fs::canonical(is_program ? "/proc/self/exe" : module->l_name, error);
  if (error) return {};
  const fs::path libraries = is_program ? file.parent_path() / TWINBLAST_PROGRAMS_TO_LIBRARIES : file.parent_path();
  return {libraries.lexically_normal(), file};
}

}  // namespace

// Never destroyed, since a call may come during exit.
const Installation& TheInstallation() {
  static const auto* const kFound = new Installation(FindInstallation());
  return *kFound;
}

}  // namespace twinblast
