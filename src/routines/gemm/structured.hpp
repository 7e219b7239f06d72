// Products in which a matrix is symmetric, Hermitian or triangular. GEMM does nearly all of their work.
#pragma once

#include "routines/gemm/gemm.hpp"

namespace twinblast::TWINBLAST_BACKEND {

// C = beta C, where C is as in a Product.
void ScaleMatrix(Queue& queue, const Scalar& beta, const Matrix& c, Index batch = 1);

// C = alpha A B + beta C, where A is a triangle that stands for a symmetric or Hermitian matrix.
void MultiplySymmetric(Queue& queue, const Product& given);

// C = alpha A A' + beta C, where C is a triangle. A' is the transpose, conjugated if C is Hermitian.
void UpdateRankK(Queue& queue, const Scalar& alpha, const Matrix& a, const Scalar& beta, const Matrix& c);

// C = alpha A B' + (alpha A B')' + beta C, with C and ' as above. A and B have one shape.
void UpdateRank2K(Queue& queue, const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta,
                  const Matrix& c);

// B = alpha T B, where T is a triangle in dense storage; or the same into C.
void MultiplyTriangular(Queue& queue, const Scalar& alpha, const Matrix& t, const Matrix& b);
void MultiplyTriangular(Queue& queue, const Scalar& alpha, const Matrix& t, const Matrix& b, const Matrix& c);

}  // namespace twinblast::TWINBLAST_BACKEND
