#include "cublas/original.hpp"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

namespace twinblast::cublas {
namespace {

const void* ModuleOf(const void* address, std::string* file = nullptr) {
  Dl_info info{};
  if (dladdr(address, &info) == 0) return nullptr;
  if (file != nullptr) *file = info.dli_fname;
  return info.dli_fbase;
}

// In the order of loading.
std::vector<std::string> LoadedFiles() {
  std::vector<std::string> files;
  dl_iterate_phdr(
      [](dl_phdr_info* info, size_t /*size*/, void* list) {
        static_cast<std::vector<std::string>*>(list)->emplace_back(info->dlpi_name);
        return 0;
      },
      &files);
  return files;
}

// RTLD_NEXT would miss a cuBLAS that was opened RTLD_LOCAL, as Python's modules do, and a wheel may rename its file.
void* FindAfterUs(const char* name, const char* version) {
  static const char kInLibrary = 0;
  std::string our_file;
  const void* ours = ModuleOf(&kInLibrary, &our_file);
  const std::vector<std::string> files = LoadedFiles();
  for (auto file = std::find(files.begin(), files.end(), our_file); file != files.end(); ++file) {
    void* library = dlopen(file->c_str(), RTLD_LAZY | RTLD_NOLOAD);
    if (library == nullptr) continue;
    // The one that has it stays open, so the address outlasts the program's dlclose.
    if (void* address = dlvsym(library, name, version); address != nullptr && ModuleOf(address) != ours) return address;
    dlclose(library);
  }
  return nullptr;
}

}  // namespace

void* Original::Find(Release release) noexcept {
  // Each library has one symbol version, named as its file is.
  const std::string version =
      (std::string_view(name_).rfind("cublasLt", 0) == 0 ? "libcublasLt.so." : "libcublas.so.") +
      std::string(release == Release::k12 ? "12" : "13");
  void* address = FindAfterUs(name_, version.c_str());
  dlerror();  // The program must not find our misses there.
  if (address == nullptr) std::fprintf(stderr, "[twinblast] No loaded %s has %s.\n", version.c_str(), name_);
  addresses_[static_cast<int>(release)].store(address, std::memory_order_release);
  return address;
}

}  // namespace twinblast::cublas
