// Runs a product with an encoded factor as products of plain ones.
#pragma once

#include "routines/batch/member_list.hpp"
#include "routines/gemm/matmul.hpp"

namespace twinblast {
#include "kernels/gemm/formats/arguments.h"
}  // namespace twinblast

namespace twinblast::TWINBLAST_BACKEND {

BlockScaleArguments BlockArgumentsOf(const BlockScales& scales, MemberList& members);

// Returns false, having listed nothing, where decoding in the main loop is faster or there is no scratch. D is
// column-major, and the operands do not overlap.
bool RunsUnpacked(Queue& queue, Product product, Fusion fusion);

}  // namespace twinblast::TWINBLAST_BACKEND
