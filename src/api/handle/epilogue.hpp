// Checks the epilogue of a Matmul, and turns it into the routines' views.
#pragma once

#include "api/handle/request.hpp"
#include "routines/gemm/matmul.hpp"

namespace twinblast::TWINBLAST_BACKEND {

constexpr Role kD = Named("d", kC);

// The type in which a fused product of `factor` is finished.
constexpr Element FusedResult(Element factor) { return IsDouble(factor) ? Element::kDouble : Element::kFloat; }

// A single matrix or vector serves every member of the output.
template <typename Batch>
Batch Broadcast(Batch input, const CLBlastMembers& output) {
  if (CountOf(input.members) != 1) return input;
  input.members.nested = true;
  input.members.outer_count = CountOf(output);
  input.members.outer_stride = 0;
  return input;
}

// Also sets the scalars of `product`, whose output is `d`. Its vectors and scales are for a batch like `members`, which
// unless the product is grouped is D's.
Fusion CheckEpilogue(const Request& request, const CLBlastEpilogue& epilogue, const CLBlastMatrixBatch& d,
                     const CLBlastMembers& members, Product& product);

}  // namespace twinblast::TWINBLAST_BACKEND
