#include "core/system/drivers.hpp"

#include <sstream>

#include "core/system/environment.hpp"
#include "core/system/installation.hpp"
#include "core/system/windows/api.hpp"

namespace twinblast {
namespace {

namespace fs = std::filesystem;

// After the program's folder and the system's. NVRTC lies in a toolkit's.
std::vector<fs::path> OtherFolders() {
  std::vector<fs::path> folders = {TheInstallation().libraries};
  std::istringstream entries(TrustedVariable("PATH"));
  for (std::string entry; std::getline(entries, entry, ';');) folders.push_back(fs::u8path(entry));
  for (const char* programs : {"bin/x64", "bin"}) folders.push_back(Within(PathIn("CUDA_PATH"), programs));
  return folders;
}

HMODULE OpenFile(fs::path file) {
  // An entry such as "." would lead to the working folder.
  if (!file.is_absolute()) return nullptr;
  return LoadLibraryExW(file.make_preferred().c_str(), nullptr,
                        LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR);
}

}  // namespace

DriverLibrary OpenClLoader() { return {{"OpenCL.dll"}, "install your device's driver, which brings it"}; }

DriverLibrary CudaDriver() { return {{"nvcuda.dll"}, "install an NVIDIA driver for CUDA 12 or later"}; }

std::string NvrtcName(int major) { return major == 0 ? "nvrtc.dll" : "nvrtc64_" + std::to_string(major) + "0_0.dll"; }

// It opens its second half by name, so would look for that in the working folder, and not beside itself. One that is
// already loaded comes before both.
void PrepareNvrtc(void* handle, int major, int minor) {
  OpenFile(windows::FileOf(static_cast<HMODULE>(handle))
               .replace_filename("nvrtc-builtins64_" + std::to_string(major) + std::to_string(minor) + ".dll"));
}

void* OpenLibrary(const std::string& name, std::string& reason) {
  HMODULE library = LoadLibraryExW(windows::Wide(name).c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  if (library != nullptr) return library;
  reason = windows::LastFailure().message();
  for (const fs::path& folder : OtherFolders()) {
    if ((library = OpenFile(folder / name)) != nullptr) break;
  }
  return library;
}

void* FindSymbol(void* library, const char* name, bool /*programs_first*/) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

}  // namespace twinblast
