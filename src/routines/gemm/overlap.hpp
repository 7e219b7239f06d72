// Names a product's operands to an OverlapGuard. A new operand of a product needs a line in ReadFirst.
#pragma once

#include "routines/gemm/matmul.hpp"
#include "routines/overlap/guard.hpp"

namespace twinblast::TWINBLAST_BACKEND {

// The same product, with snapshots of the inputs that it would overwrite.
Product ReadFirst(OverlapGuard& guard, const Product& given);

// The same for a fused product, in place.
void ReadFirst(OverlapGuard& guard, Product& product, Fusion& fusion);

// `workspace`, or none of it if it overlaps a matrix of the product.
Workspace Beside(const Product& product, const Workspace& workspace);

}  // namespace twinblast::TWINBLAST_BACKEND
