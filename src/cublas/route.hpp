// Gives a routine of ours the names of cuBLAS's functions.
//
// A routine is `void Routine(Call&, the function's parameters after the handle)`.
#pragma once

#include <atomic>
#include <functional>
#include <type_traits>

#include "core/each_parameter.hpp"
#include "cublas/call.hpp"
#include "cublas/original.hpp"
#include "cublas/versions.hpp"

namespace twinblast::cublas {

// One exported name.
class Route {
 public:
  constexpr Route(const char* name, Element element) : original_(name), element_(element) {}

  template <auto kRoutine, typename... Arguments>
  Status Enter(Release release, Handle handle, Arguments... arguments) {
    // cuBLAS computes many of its products by calling cuBLASLt, so a forwarded call may come back.
    const Visit visit;
    const auto routine = [&](Call& call) { kRoutine(call, arguments...); };
    if (visit.is_outermost() && Offer(release, handle, std::cref(routine))) return Status::kSuccess;
    return original_(release, handle, arguments...);
  }

 private:
  class Visit {
   public:
    Visit();
    ~Visit();
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    bool is_outermost() const { return is_outermost_; }

   private:
    bool is_outermost_;
  };

  // Returns whether the call has been enqueued. If not, nothing has.
  bool Offer(Release release, Handle handle, const std::function<void(Call&)>& routine);

  Original original_;
  Element element_;
  // Set once the library has failed for a reason that would recur, such as having no compiler.
  std::atomic<bool> is_closed_ = false;
};

// A routine's parameter as a function whose sizes have the type `Size` takes it.
template <typename Parameter, typename Size>
using Passed = std::conditional_t<std::is_same_v<Parameter, Index>, Size, Parameter>;
static_assert(!std::is_same_v<Stride, Index>);

}  // namespace twinblast::cublas

#define PARAMETER_int(routine, number) Passed<decltype(ParameterOf<number>(routine)), int> argument##number
#define PARAMETER_Index(routine, number) decltype(ParameterOf<number>(routine)) argument##number
#define ARGUMENT(routine, number) argument##number

// `count` is that of the parameters after the handle.
#define ROUTE_IN(library, name, Size, routine, count, element)                             \
  static Route route_##name(#name, element);                                               \
  IN_EACH_RELEASE(library, name, (Handle handle, EACH_##count(PARAMETER_##Size, routine)), \
                  route_##name.Enter<routine>, handle, EACH_##count(ARGUMENT, routine))

// A function of cuBLAS's and its _64 form.
#define ROUTE(name, routine, count, element)              \
  ROUTE_IN(libcublas, name, int, routine, count, element) \
  ROUTE_IN(libcublas, name##_64, Index, routine, count, element)

// The same for each letter.
#define ROUTE_SD(stem, routine, count)                  \
  ROUTE(cublasS##stem, routine, count, Element::kFloat) \
  ROUTE(cublasD##stem, routine, count, Element::kDouble)
#define ROUTE_CZ(stem, routine, count)                         \
  ROUTE(cublasC##stem, routine, count, Element::kComplexFloat) \
  ROUTE(cublasZ##stem, routine, count, Element::kComplexDouble)
#define ROUTE_SDCZ(stem, routine, count) ROUTE_SD(stem, routine, count) ROUTE_CZ(stem, routine, count)
