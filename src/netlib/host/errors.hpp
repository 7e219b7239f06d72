// Complaints about invalid arguments.
#pragma once

#include <string_view>

namespace twinblast::netlib {

// Whether the program has defined cblas_xerbla. OpenBLAS would never call it.
bool HasCblasHandler();

// Tells the program's cblas_xerbla, where it has one and `name` is CBLAS's; and else xerbla_, as OpenBLAS does. `name`
// is terminated.
void ReportInvalid(std::string_view name, int position);

}  // namespace twinblast::netlib
