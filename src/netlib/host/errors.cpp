#include "netlib/host/errors.hpp"

#include <algorithm>
#include <array>

#include "clblast_netlib_c.h"
#include "netlib/entry/route.hpp"

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
// Handlers that are written for the reference renumber the arguments of a row-major call if this is set.
CLBLAST_API int RowMajorStrg = 0;

// Absent from libclblast, which has no Fortran functions.
[[gnu::weak]] CLBLAST_API void xerbla_(const char* routine, const int* position, size_t length);
}
// NOLINTEND(readability-identifier-naming)

namespace twinblast::netlib {

bool HasCblasHandler() { return !IsStub(reinterpret_cast<Function>(cblas_xerbla)); }

void ReportInvalid(std::string_view name, int position) {
  if (name.back() != '_' && (HasCblasHandler() || xerbla_ == nullptr)) {
    RowMajorStrg = 0;
    return cblas_xerbla(position, std::string(name).c_str(), "");
  }
  if (name.back() == '_') name.remove_suffix(1);
  std::array<char, 32> capitals{};
  std::transform(name.begin(), name.end(), capitals.begin(), [](char c) { return c >= 'a' ? c - 'a' + 'A' : c; });
  xerbla_(capitals.data(), &position, name.size());
}

}  // namespace twinblast::netlib
