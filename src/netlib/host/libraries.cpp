#include "netlib/host/libraries.hpp"

#include <dlfcn.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <string_view>

namespace twinblast::netlib {
namespace {

// Calls visit(info) until that returns true.
template <typename Visit>
void ForEachLibrary(Visit visit) {
  dl_iterate_phdr([](dl_phdr_info* info, size_t, void* data) { return (*static_cast<Visit*>(data))(*info) ? 1 : 0; },
                  &visit);
}

std::string_view FileOf(std::string_view path) { return path.substr(path.rfind('/') + 1); }

// Each gives the first symbol that is wanted among those which a hash table lists under the name, or 0.
template <typename IsWanted>
Elf64_Word InGnuTable(const Elf64_Word* table, std::string_view name, const IsWanted& is_wanted) {
  Elf64_Word hash = 5381;
  for (const unsigned char letter : name) hash = hash * 33 + letter;
  // The header holds the counts of buckets, of unlisted symbols and of the filter's 64-bit words.
  const Elf64_Word* buckets = table + 4 + 2 * table[2];
  const Elf64_Word* chains = buckets + table[0];
  for (Elf64_Word symbol = buckets[hash % table[0]]; symbol != 0; ++symbol) {
    if (is_wanted(symbol)) return symbol;
    if ((chains[symbol - table[1]] & 1) != 0) break;
  }
  return 0;
}

template <typename IsWanted>
Elf64_Word InSystemVTable(const Elf64_Word* table, std::string_view name, const IsWanted& is_wanted) {
  Elf64_Word hash = 0;
  for (const unsigned char letter : name) {
    hash = (hash << 4) + letter;
    hash = (hash ^ (hash >> 24 & 0xf0)) & 0x0fffffff;
  }
  const Elf64_Word* chains = table + 2 + table[0];
  Elf64_Word symbol = table[2 + hash % table[0]];
  while (symbol != 0 && !is_wanted(symbol)) symbol = chains[symbol];
  return symbol;
}

}  // namespace

Library::Library(const dl_phdr_info& info) : info_(info) {
  for (const Elf64_Phdr* segment = info.dlpi_phdr; segment != info.dlpi_phdr + info.dlpi_phnum; ++segment) {
    const std::uintptr_t start = base() + segment->p_vaddr;
    if (segment->p_type == PT_DYNAMIC) dynamic_ = reinterpret_cast<const Elf64_Dyn*>(start);
    if (segment->p_type != PT_LOAD) continue;
    begin_ = std::min(begin_, start);
    end_ = std::max(end_, start + segment->p_memsz);
  }
}

std::uintptr_t Library::Value(int tag) const {
  for (const Elf64_Dyn* entry = dynamic_; entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == tag) return entry->d_un.d_val;
  }
  return 0;
}

Function Library::Find(const char* name) const {
  const auto* symbols = Table<Elf64_Sym>(DT_SYMTAB);
  const char* names = Table<char>(DT_STRTAB);
  const auto is_wanted = [&](Elf64_Word symbol) {
    return symbols[symbol].st_shndx != SHN_UNDEF && std::strcmp(names + symbols[symbol].st_name, name) == 0;
  };
  const auto* gnu = Table<Elf64_Word>(DT_GNU_HASH);
  const auto* system_v = Table<Elf64_Word>(DT_HASH);
  if (gnu == nullptr && system_v == nullptr) return nullptr;
  const Elf64_Word found =
      gnu != nullptr ? InGnuTable(gnu, name, is_wanted) : InSystemVTable(system_v, name, is_wanted);
  if (found == 0) return nullptr;
  const std::uintptr_t address = base() + symbols[found].st_value;
  if (ELF64_ST_TYPE(symbols[found].st_info) != STT_GNU_IFUNC) return reinterpret_cast<Function>(address);
  return reinterpret_cast<Function (*)(unsigned long)>(address)(getauxval(AT_HWCAP));
}

std::vector<std::string_view> Library::Needs() const {
  std::vector<std::string_view> files;
  for (const Elf64_Dyn* entry = dynamic_; entry != nullptr && entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag == DT_NEEDED) files.push_back(FileOf(Table<char>(DT_STRTAB) + entry->d_un.d_val));
  }
  return files;
}

bool Library::IsNamed(std::string_view needed) const {
  return needed == FileOf(path()) || (Value(DT_SONAME) != 0 && needed == Table<char>(DT_STRTAB) + Value(DT_SONAME));
}

const Elf64_Phdr* Library::Segment(Elf64_Word type, std::uintptr_t holding) const {
  for (const Elf64_Phdr* segment = info_.dlpi_phdr; segment != info_.dlpi_phdr + info_.dlpi_phnum; ++segment) {
    if (segment->p_type == type && holding - (base() + segment->p_vaddr) < segment->p_memsz) return segment;
  }
  return nullptr;
}

void Library::Overwrite(Function* slot, Function function) const {
  const auto address = reinterpret_cast<std::uintptr_t>(slot);
  if ((Segment(PT_LOAD, address)->p_flags & PF_W) == 0) return;
  // The loader protects the pages that end within this segment.
  const std::uintptr_t page_bytes = getpagesize();
  const std::uintptr_t page = address & ~(page_bytes - 1);
  const bool is_protected = Segment(PT_GNU_RELRO, page + page_bytes - 1) != nullptr;
  if (is_protected && mprotect(reinterpret_cast<void*>(page), page_bytes, PROT_READ | PROT_WRITE) != 0) return;
  *slot = function;
  if (is_protected) mprotect(reinterpret_cast<void*>(page), page_bytes, PROT_READ);
}

// The loader's list stays locked while it reports an entry, and lets exceptions pass.
void WithLibraries(const std::function<void(const Libraries&)>& visit) {
  ForEachLibrary([&](const dl_phdr_info& /*first*/) {
    visit(LoadedLibraries());
    return true;
  });
}

Libraries LoadedLibraries() {
  Libraries libraries;
  ForEachLibrary([&](const dl_phdr_info& info) {
    libraries.emplace_back(info);
    return false;
  });
  return libraries;
}

unsigned long long CountOfLoads() {
  unsigned long long count = 0;
  ForEachLibrary([&](const dl_phdr_info& info) {
    count = info.dlpi_adds;
    return true;
  });
  return count;
}

const Library& RootOf(const Library& library, const Library* first) {
  const Library* parent = std::find_if(first, &library, [&](const Library& earlier) {
    const std::vector<std::string_view> needs = earlier.Needs();
    return std::any_of(needs.begin(), needs.end(), [&](std::string_view needed) { return library.IsNamed(needed); });
  });
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it lies in the caller's list
  return parent == &library ? library : RootOf(*parent, first);
}

std::vector<const Library*> ScopeOf(const Library& root, const Libraries& libraries) {
  std::vector<const Library*> scope = {&root};
  for (size_t i = 0; i < scope.size(); ++i) {
    for (const std::string_view needed : scope[i]->Needs()) {
      const auto is_it = [&](const Library& library) { return library.IsNamed(needed); };
      // A dependency is loaded after its user, unless it was there already.
      const Library* end = libraries.data() + libraries.size();
      const Library* found = std::find_if(scope[i], end, is_it);
      if (found == end) found = std::find_if(libraries.data(), end, is_it);
      if (found != end && std::find(scope.begin(), scope.end(), found) == scope.end()) scope.push_back(found);
    }
  }
  return scope;
}

Function FindIn(const std::vector<const Library*>& scope, const char* name) {
  for (const Library* library : scope) {
    if (const Function function = library->Find(name)) return function;
  }
  return nullptr;
}

void Pin(Function function) {
  const char* path = "";
  ForEachLibrary([&](const dl_phdr_info& info) {
    if (Library(info).Holds(function)) path = info.dlpi_name;
    return *path != '\0';
  });
  if (*path != '\0' && dlopen(path, RTLD_LAZY | RTLD_NOLOAD) == nullptr) dlerror();
}

Function FindSymbol(void* handle, const char* name) {
  void* symbol = dlsym(handle, name);
  // This also keeps dlsym from being a tail call: RTLD_NEXT goes by the address that it returns to.
  if (symbol == nullptr) dlerror();
  return reinterpret_cast<Function>(symbol);
}

// RTLD_DEFAULT would take in our own local scope.
Function FindGlobal(const char* name) { return FindSymbol(dlopen(nullptr, RTLD_LAZY), name); }

// No program takes the address of this one, which would make the loader give out another.
bool AreWeGlobal() { return IsStub(FindGlobal("cblas_zcol2im")); }

}  // namespace twinblast::netlib
