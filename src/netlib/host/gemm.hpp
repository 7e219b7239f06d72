// Products through a host's GEMM.
#pragma once

#include <string>

#include "netlib/entry/route.hpp"

namespace twinblast::netlib {

// `gemm` has the call's type and face, and integers of either size.
void CallGemm(Function gemm, const Call& call);

// For hosts that lack it. The blocks of the triangle go to our own GEMM, and so to the device where they are large.
void Gemmtr(const Call& call);

// Such as "dgemm".
std::string GemmStem(Element element);

}  // namespace twinblast::netlib
