// Names a product's operands to an OverlapGuard. A new operand of a product needs a line in ReadFirst.
#pragma once

#include <array>
#include <vector>

#include "routines/gemm/gemm.hpp"
#include "routines/overlap/guard.hpp"

namespace twinblast::TWINBLAST_BACKEND {

// The same product, with snapshots of the inputs that it would overwrite.
Product ReadFirst(OverlapGuard& guard, const Product& given);

// The same for a listed batch, whose factors and list are changed in place.
void ReadFirst(OverlapGuard& guard, Matrix& a, Matrix& b, Matrix c, std::vector<ListedProduct>& list);

// Where the matrices of such a batch lie is unknown. The scalars and the positions are read by a launch of their own.
void ReadFirst(OverlapGuard& guard, const Product& product, const std::array<Positions, 3>& positions);

// `workspace`, or none of it if it overlaps a matrix of the product.
Workspace Beside(const Product& product, const Workspace& workspace);

}  // namespace twinblast::TWINBLAST_BACKEND
