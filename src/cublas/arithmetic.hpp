// What a compute type means for a product's data.
#pragma once

#include "cublas/call.hpp"

namespace twinblast::cublas {

struct Arithmetic {
  // Of alpha and beta.
  Element scalars;
  // Whether float factors may be rounded. We never do, and we sum half in float: both are allowed, as more exact.
  bool may_round;
};

// Requires of the call that both cuBLAS and the library have such a product.
Arithmetic ArithmeticOf(Call& call, ComputeType compute, const CLBlastMatrixBatch& a, const CLBlastMatrixBatch& b,
                        const CLBlastMatrixBatch& c);

// The one that a letter in a function's name stands for.
ComputeType ComputeTypeOf(Element element);

}  // namespace twinblast::cublas
