#include "core/system/drivers.hpp"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <string_view>

namespace twinblast {
namespace {

int ReadAction(int number, const struct sigaction* /*wanted*/, struct sigaction* present) {
  return sigaction(number, nullptr, present);
}

sighandler_t ReadHandler(int number, sighandler_t /*wanted*/) {
  struct sigaction present = {};
  return ReadAction(number, nullptr, &present) == 0 ? present.sa_handler : SIG_ERR;
}

template <typename T>
T* At(std::uintptr_t address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr): ELF gives addresses as integers
}

// The loader has made those of the entries that are addresses absolute.
std::uintptr_t DynamicEntry(const link_map& library, Elf64_Sxword tag) {
  const ElfW(Dyn)* entry = library.l_ld;
  while (entry->d_tag != DT_NULL && entry->d_tag != tag) ++entry;
  return entry->d_tag == tag ? entry->d_un.d_ptr : 0;
}

void Redirect(std::uintptr_t slot, void* function) {
  // A library that binds at load time has its imports on a read-only page.
  const std::uintptr_t page = getpagesize();
  if (mprotect(At<void>(slot / page * page), page, PROT_READ | PROT_WRITE) == 0) *At<void*>(slot) = function;
}

}  // namespace

DriverLibrary OpenClLoader() {
  return {{"libOpenCL.so.1", "libOpenCL.so"},
          "install an OpenCL 1.2 loader (ocl-icd-libopencl1) and your device's driver"};
}

DriverLibrary CudaDriver() { return {{"libcuda.so.1"}, "install an NVIDIA driver for CUDA 12 or later"}; }

std::string NvrtcName(int major) { return major == 0 ? "libnvrtc.so" : "libnvrtc.so." + std::to_string(major); }

void* OpenLibrary(const std::string& name, std::string& reason) {
  void* library = dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) reason = dlerror();
  return library;
}

void* FindSymbol(void* library, const char* name, bool programs_first) {
  void* symbol = programs_first ? dlsym(RTLD_DEFAULT, name) : nullptr;
  return symbol != nullptr ? symbol : dlsym(library, name);
}

// For its first compile NVRTC gives SIGINT and SIGTERM handlers that end the process, and afterwards it puts the
// program's back without their flags. It has no option against that. Restoring them ourselves would leave that time
// open, so its imports of signal and sigaction are pointed at functions that change nothing.
void PrepareNvrtc(void* handle, int /*major*/, int /*minor*/) {
  link_map* library = nullptr;
  Dl_info ours{};
  if (dlinfo(handle, RTLD_DI_LINKMAP, &library) != 0 || dladdr(reinterpret_cast<void*>(ReadAction), &ours) == 0) return;
  // The library will point into our code, which must then stay loaded.
  dlopen(ours.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);

  const auto* imports = At<const Elf64_Rela>(DynamicEntry(*library, DT_JMPREL));
  const auto* symbols = At<const Elf64_Sym>(DynamicEntry(*library, DT_SYMTAB));
  const auto* names = At<const char>(DynamicEntry(*library, DT_STRTAB));
  for (std::size_t i = 0; i < DynamicEntry(*library, DT_PLTRELSZ) / sizeof *imports; ++i) {
    const std::string_view name = names + symbols[ELF64_R_SYM(imports[i].r_info)].st_name;
    const std::uintptr_t slot = library->l_addr + imports[i].r_offset;
    if (name == "signal") Redirect(slot, reinterpret_cast<void*>(ReadHandler));
    if (name == "sigaction") Redirect(slot, reinterpret_cast<void*>(ReadAction));
  }
}

}  // namespace twinblast
