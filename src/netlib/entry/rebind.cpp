// Gives each library that is opened at run time the BLAS that it would have had without us.
//
// Where we are preloaded, the loader binds every library to our names, also one that brings its own BLAS in a local
// scope, as Python's modules do. A process may have several of those, with different conventions. A call does not say
// whose it is: after a tail call the return address is another library's. So the library's own slots are changed, to
// its BLAS's functions or to routes that lead there.
#include <dlfcn.h>

#include <algorithm>
#include <cerrno>
#include <exception>

#include "clblast/version.h"
#include "netlib/entry/route.hpp"
#include "netlib/host/host_blas.hpp"
#include "netlib/host/libraries.hpp"

namespace twinblast::netlib {
namespace {

// The slots of the library that the loader has bound to our stubs, or will.
std::vector<std::pair<Function*, Route*>> SlotsOf(const Library& library) {
  std::vector<std::pair<Function*, Route*>> slots;
  const auto* symbols = library.Table<Elf64_Sym>(DT_SYMTAB);
  const auto* names = library.Table<char>(DT_STRTAB);
  for (const auto& [table, size] : {std::pair(DT_RELA, DT_RELASZ), {DT_JMPREL, DT_PLTRELSZ}}) {
    const auto* first = library.Table<Elf64_Rela>(table);
    const size_t count = library.Value(size) / sizeof *first;
    for (const Elf64_Rela* entry = first; entry != first + count; ++entry) {
      if (ELF64_R_SYM(entry->r_info) == 0) continue;
      const Elf64_Sym& symbol = symbols[ELF64_R_SYM(entry->r_info)];
      Route* route = RouteNamed(names + symbol.st_name);
      if (route == nullptr) continue;

      // Until its first call, a lazy slot leads into the library's own table of stubs.
      auto* const slot = reinterpret_cast<Function*>(library.base() + entry->r_offset);
      const bool is_unbound = table == DT_JMPREL && library.Holds(*slot) &&
                              *slot != reinterpret_cast<Function>(library.base() + symbol.st_value);
      if ((is_unbound ? FindGlobal(route->name) : *slot) == StubOf(*route)) slots.emplace_back(slot, route);
    }
  }
  return slots;
}

void Rebind(const Library& library, const Library& root, const Libraries& libraries) {
  std::vector<const Library*> scope;
  for (const auto& [slot, route] : SlotsOf(library)) {
    // The global scope comes first, and the named route leads there.
    const Function next = FindSymbol(RTLD_NEXT, route->name);
    if (route->host == nullptr) TakeCallers(*route, next);
    if (next != nullptr && route->host == next) continue;

    if (scope.empty()) scope = ScopeOf(root, libraries);
    const Function host = next != nullptr ? next : FindIn(scope, route->name);
    if (host == nullptr || IsStub(host)) continue;
    const Route* spare = IsWatched(route->name) ? SpareRoute(*route, host) : nullptr;
    library.Overwrite(slot, spare != nullptr ? StubOf(*spare) : host);
  }
}

void RebindNewLibraries() {
  static std::atomic<unsigned long long> loads_seen{0};
  const unsigned long long loads = CountOfLoads();
  const unsigned long long before = loads_seen.exchange(loads);
  // The libraries that were loaded with us are in our scope, which the named routes serve.
  if (before == 0 || before == loads || !AreWeGlobal()) return;
  // Some that were counted may be gone again. It does no harm to rebind an older one in their place.
  const Libraries libraries = LoadedLibraries();
  const Library* const end = libraries.data() + libraries.size();
  const Library* const first = end - std::min<size_t>(loads - before, libraries.size());
  for (const Library* library = first; library != end; ++library) Rebind(*library, RootOf(*library, first), libraries);
}

}  // namespace
}  // namespace twinblast::netlib

// The start-up code that the linker gives every library (crti.o) calls this profiling hook if anyone defines it: after
// the loader has relocated what it opened, before any constructor, and under the loader's lock.
extern "C" CLBLAST_API void __gmon_start__() {  // NOLINT(readability-identifier-naming)
  const int error = errno;
  try {
    twinblast::netlib::RebindNewLibraries();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): without memory the named routes have to do
  }
  errno = error;
}
