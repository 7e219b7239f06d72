// The functions of clblast_netlib_c.h that OpenBLAS lacks, or by whose names it means something else.
#pragma once

#include "netlib/entry/route.hpp"

namespace twinblast::netlib {

// Null for any other name.
Function Addition(std::string_view name);

}  // namespace twinblast::netlib
