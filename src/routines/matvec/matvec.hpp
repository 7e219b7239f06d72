#pragma once

#include "core/scalar.hpp"
#include "routines/views.hpp"

namespace twinblast::TWINBLAST_BACKEND {

// y = alpha A x + beta y, for A of any storage and structure, and for each of a batch. Neither vector is
// conjugated.
void Matvec(Queue& queue, const Scalar& alpha, const Matrix& a, const Vector& x, const Scalar& beta, const Vector& y,
            Index batch = 1);

// x = A x, for a triangle A.
void MatvecInPlace(Queue& queue, const Matrix& a, const Vector& x);

}  // namespace twinblast::TWINBLAST_BACKEND
