#include "netlib/host/host_blas.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "netlib/host/additions.hpp"
#include "netlib/host/libraries.hpp"

namespace twinblast::netlib {
namespace {

constexpr const char* kOpenBlas = "libopenblas.so.0";

// Unless the program, or the library that loads us, has asked for us.
std::atomic<bool> is_preloaded{true};

bool IsGemmtr(const Route& route) { return Signature::Of(route.name).routine == Routine::kGemmtr; }

Libraries::const_iterator HolderOf(Function function, const Libraries& libraries) {
  return std::find_if(libraries.begin(), libraries.end(), [&](const Library& it) { return it.Holds(function); });
}

// For a caller that rebind.cpp has not seen, such as one that has asked dlsym. A library from before us has passed the
// call on, as a tracer does.
Function InLaterLibrary(const char* name) {
  Function found = nullptr;
  WithLibraries([&](const Libraries& libraries) {
    for (auto it = HolderOf(TwinblastEnter, libraries) + 1; it != libraries.end() && found == nullptr; ++it) {
      // A copy of us would pass the call back.
      if (it->Find("cblas_zcol2im") == nullptr) found = it->Find(name);
    }
  });
  return found;
}

// It is opened locally, so no library finds names there that it would not have found.
void* OpenBlas() {
  static std::atomic<void*> handle{nullptr};
  if (handle == nullptr) handle = dlopen(kOpenBlas, RTLD_LAZY | RTLD_LOCAL);
  return handle;
}

void TakeOurs(Route& route) {
  route.origin = Origin::kOurs;
  if (IsGemmtr(route)) return;
  Function function = Addition(route.name);
  if (function == nullptr && OpenBlas() != nullptr) function = FindSymbol(OpenBlas(), route.name);
  // Only some processors have gemm3m, which is gemm by another method.
  if (const size_t suffix = std::string_view(route.name).find("3m"); !function && suffix != std::string_view::npos) {
    function = StubOf(*RouteNamed(std::string(route.name).erase(suffix, 2)));
  }
  if (function != StubOf(route)) route.host = function;
}

// A later search would wait for the loader, which a library's constructor holds while it waits for its threads' calls.
//
// Where we are a program's BLAS, we also load as a BLAS does: now, before the program lowers its limits or changes its
// root. Where we are preloaded, the program may never call one.
[[gnu::constructor]] void FindHostsAtStart() {
  const Libraries libraries = LoadedLibraries();
  const Library& ours = *HolderOf(TwinblastEnter, libraries);
  is_preloaded = *ours.path() != '\0' && &RootOf(ours, libraries.data()) == &ours && AreWeGlobal();
  for (Route& route : NamedRoutes()) {
    if (route.host == nullptr) TakeCallers(route, FindSymbol(RTLD_NEXT, route.name));
  }
  if (is_preloaded || RouteNamed("dgemm_")->host != nullptr) return;
  if (OpenBlas() == nullptr) return static_cast<void>(dlerror());
  for (Route& route : NamedRoutes()) {
    if (route.host == nullptr) TakeOurs(route);
  }
}

}  // namespace

void TakeCallers(Route& route, Function function) {
  if (function == nullptr) return;
  // A route outlives the library's users.
  Pin(function);
  route.origin = is_preloaded ? Origin::kIntercepted : Origin::kLinked;
  route.host = function;
}

void FindHost(Route& route) {
  if (IsGemmtr(route) && route.origin == Origin::kOurs) return;
  if (is_preloaded) {
    const Function next = FindSymbol(RTLD_NEXT, route.name);
    TakeCallers(route, next != nullptr ? next : InLaterLibrary(route.name));
  }
  if (route.host == nullptr) TakeOurs(route);
  if (route.host != nullptr || IsGemmtr(route)) return;
  const char* cause = OpenBlas() == nullptr ? dlerror() : "it lacks this function";
  std::fprintf(stderr, "[twinblast] %s needs %s (%s): install OpenBLAS\n", route.name, kOpenBlas, cause);
  // As the loader ends a program that calls an undefined function.
  std::_Exit(127);
}

Function Sibling(const Route& route, std::string_view stem) {
  const bool is_fortran = route.signature.load().is_fortran;
  const std::string name = (is_fortran ? "" : "cblas_") + std::string(stem) + (is_fortran ? "_" : "");
  Function found = nullptr;
  WithLibraries([&](const Libraries& libraries) {
    const auto holder = HolderOf(route.host, libraries);
    if (holder != libraries.end()) found = FindIn(ScopeOf(*holder, libraries), name.c_str());
  });
  return found;
}

int IntegerBytes(Route& route) {
  if (route.origin == Origin::kOurs) return sizeof(int);
  if (route.integer_bytes != 0) return route.integer_bytes;
  // 1 in its low half, and negative as a whole.
  const Index count = 1 - (Index{1} << 32);
  const Index increment = 1;
  const double x = 1;
  double y = 0;
  const Function copy = Sibling(route, "dcopy");
  if (copy == nullptr) return route.integer_bytes = sizeof(int);
  if (route.signature.load().is_fortran) {
    Invoke(copy, &count, &x, &increment, &y, &increment);
  } else {
    Invoke(copy, count, &x, increment, &y, increment);
  }
  return route.integer_bytes = y == x ? sizeof(int) : sizeof(Index);
}

}  // namespace twinblast::netlib
