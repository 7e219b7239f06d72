// The shared libraries of the process, as the loader lists them.
#pragma once

#include <link.h>

#include <cstdint>
#include <functional>
#include <vector>

#include "netlib/entry/route.hpp"

namespace twinblast::netlib {

// It is valid while the library is loaded, except for base and Holds.
class Library {
 public:
  explicit Library(const dl_phdr_info& info);

  // Empty for the program.
  const char* path() const { return info_.dlpi_name; }
  std::uintptr_t base() const { return info_.dlpi_addr; }
  bool Holds(std::uintptr_t address) const { return address >= begin_ && address < end_; }
  bool Holds(Function function) const { return Holds(reinterpret_cast<std::uintptr_t>(function)); }

  // An entry of the dynamic section, or 0.
  std::uintptr_t Value(int tag) const;
  template <typename T>
  const T* Table(int tag) const {
    // The loader adds the base to these, except where the section is read-only.
    const std::uintptr_t address = Value(tag);
    return reinterpret_cast<const T*>(address == 0 || Holds(address) ? address : base() + address);
  }

  // The function that it defines by this name, or null. dlsym would need a handle, and opening a library that is still
  // being loaded may run its constructors out of turn.
  Function Find(const char* name) const;

  // The file names of its dependencies, in order.
  std::vector<std::string_view> Needs() const;
  bool IsNamed(std::string_view needed) const;

  // Changes a word that the loader has filled in, unless that lies in the code.
  void Overwrite(Function* slot, Function function) const;

 private:
  const Elf64_Phdr* Segment(Elf64_Word type, std::uintptr_t holding) const;

  dl_phdr_info info_;
  const Elf64_Dyn* dynamic_ = nullptr;
  std::uintptr_t begin_ = UINTPTR_MAX;
  std::uintptr_t end_ = 0;
};

// In the order of their loading.
using Libraries = std::vector<Library>;

// No thread loads or unloads a library while `visit` runs, so it must not open or look up any through the loader.
void WithLibraries(const std::function<void(const Libraries&)>& visit);
// Another thread may unload one of these, unless this thread is running a library's constructor.
Libraries LoadedLibraries();

// How many the process has ever loaded.
unsigned long long CountOfLoads();

// The one among those from `first` on that was opened by name, and brought `library` with it.
const Library& RootOf(const Library& library, const Library* first);

// The root and its dependencies, in the order in which the loader looks there for what the global scope lacks.
std::vector<const Library*> ScopeOf(const Library& root, const Libraries& libraries);
// The first in the scope, or null.
Function FindIn(const std::vector<const Library*>& scope, const char* name);

// Keeps the library that holds the function loaded for good.
void Pin(Function function);

// As dlsym, but it leaves no message for the program's dlerror.
Function FindSymbol(void* handle, const char* name);
// What a library that is opened now would be bound to before its own dependencies, or null.
Function FindGlobal(const char* name);

// Whether every library that is loaded from now on finds our names.
bool AreWeGlobal();

}  // namespace twinblast::netlib
