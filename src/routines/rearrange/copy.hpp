// Copies and sums of general matrices in any layouts.
#pragma once

#include "core/scalar.hpp"
#include "routines/views.hpp"

namespace twinblast::TWINBLAST_BACKEND {

// B = alpha A.
void Omatcopy(Queue& queue, const Scalar& alpha, const Matrix& a, const Matrix& b);

// C = alpha A + beta B.
void Geam(Queue& queue, const Scalar& alpha, const Matrix& a, const Scalar& beta, const Matrix& b, const Matrix& c);

// Moves the bits of a strided batch into the other layout.
void Transpose(Queue& queue, Matrix a, const Matrix& b, Index batch);

}  // namespace twinblast::TWINBLAST_BACKEND
