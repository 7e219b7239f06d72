// Triangular systems with many right-hand sides.
#pragma once

#include "core/scalar.hpp"
#include "routines/views.hpp"

namespace twinblast::TWINBLAST_BACKEND {

// Replaces B by the solution of T X = alpha B, where T is a triangle in dense storage, for each of a batch. Not
// for half.
void SolveTriangular(Queue& queue, const Scalar& alpha, const Matrix& t, const Matrix& b, Index batch = 1);

}  // namespace twinblast::TWINBLAST_BACKEND
