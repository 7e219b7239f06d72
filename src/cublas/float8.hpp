// cuBLASLt's products of FP8, and their scales.
#pragma once

#include "cublas/arithmetic.hpp"
#include "cublas/descriptors.hpp"

namespace twinblast::cublas {

// Requires of the call that cuBLASLt has such a product on Hopper, and that its output is not FP8.
Arithmetic Float8ArithmeticOf(Call& call, ComputeType compute, const CLBlastMatrixBatch& a, const CLBlastMatrixBatch& b,
                              const CLBlastMatrixBatch& d);

// Sets the epilogue's scales for an A of m x k and a B of k x n.
void SetScales(Call& call, const ScaleDescription& of_a, const ScaleDescription& of_b, Index m, Index n, Index k,
               CLBlastEpilogue& epilogue);

}  // namespace twinblast::cublas
