// The way from an exported name to the function of a host BLAS.
//
// An exported function is a stub that jumps through its route. It leaves the arguments, the stack and the return
// address as they are, so it serves any convention for complex results, strings and integers. Most routes lead straight
// to the host's function. The others, and all at first, lead through TwinblastDispatch.
#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

#include "netlib/call.hpp"
#include "netlib/entry/frame.hpp"
#include "netlib/offload/rates.hpp"

namespace twinblast::netlib {

using Function = void (*)();

template <typename... Arguments>
void Invoke(Function function, Arguments... arguments) {
  reinterpret_cast<void (*)(Arguments...)>(function)(arguments...);
}

// Whose a route's host is.
enum class Origin : std::uint8_t {
  // The caller's, and the caller has not asked for us. What we do not offload reaches it unchanged.
  kIntercepted,
  // The caller's, which has linked us before it.
  kLinked,
  kOurs,
};

extern "C" {
// Saves a Frame, asks TwinblastDispatch for a function, and jumps to that with the arguments restored.
[[gnu::visibility("hidden")]] void TwinblastEnter();
}

// A program's constructors may call before ours have run, so a route needs none.
struct alignas(64) Route {
  // Where the stub jumps.
  std::atomic<Function> target{TwinblastEnter};
  const char* name = nullptr;
  std::atomic<Function> host{nullptr};
  std::atomic<Origin> origin{Origin::kIntercepted};
  // The size of the host's integers, or 0 before a call has needed it.
  std::atomic<std::uint8_t> integer_bytes{0};
  // How many of the back ends have failed at this routine.
  std::atomic<std::uint8_t> failures{0};
  std::atomic<Signature> signature{Signature{}};
  std::atomic<Rates> rates{Rates{}};
};

struct Routes {
  Route* first;
  Route* last;

  Route* begin() const { return first; }
  Route* end() const { return last; }
};

// One for each exported name.
Routes NamedRoutes();
// Null if we export no such name.
Route* RouteNamed(std::string_view name);

// A route besides the named one, for the callers that have another host. Null if none is left. The caller holds the
// loader's lock.
Route* SpareRoute(const Route& named, Function host);

Function StubOf(const Route& route);
bool IsStub(Function function);

// Whether the calls of this name, once intercepted, have to pass through TwinblastDispatch.
bool IsWatched(std::string_view name);

extern "C" [[gnu::visibility("hidden")]] Function TwinblastDispatch(Route& route, const Frame& frame);

}  // namespace twinblast::netlib
