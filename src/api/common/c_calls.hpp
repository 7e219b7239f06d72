// What the C functions of all headers have in common.
#pragma once

#include "clblast/c_enums.h"
#include "core/error.hpp"

namespace twinblast {

inline CLBlastStatusCode ToC(StatusCode status) { return static_cast<CLBlastStatusCode>(status); }

template <typename T>
T* NotNull(const char* name, T* pointer) {
  if (pointer == nullptr) Fail(StatusCode::kInvalidValue, "%s is null", name);
  return pointer;
}

template <typename Body>
CLBlastStatusCode GuardedInC(const char* routine, const Body& body) noexcept {
  return ToC(Guarded(routine, body));
}

}  // namespace twinblast
