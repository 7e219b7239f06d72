#include "core/system/installation.hpp"

#include "core/system/windows/api.hpp"

namespace twinblast {
namespace {

// DLLs lie among the programs.
Installation FindInstallation() {
  static const wchar_t kInLibrary = 0;
  HMODULE module = nullptr;
  if (GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                         &kInLibrary, &module) == 0) {
    return {};
  }
  const std::filesystem::path file = windows::FileOf(module);
  return {file.parent_path(), file};
}

}  // namespace

// Never destroyed, since a call may come during exit.
const Installation& TheInstallation() {
  static const auto* const kFound = new Installation(FindInstallation());
  return *kFound;
}

}  // namespace twinblast
