#pragma once

#include "routines/views.hpp"

namespace twinblast::TWINBLAST_BACKEND {

// Replaces x by the solution of A x = x, by substitution. A is a triangle in any storage, of any type but half.
void SolveVector(Queue& queue, const Matrix& triangle, const Vector& x);

}  // namespace twinblast::TWINBLAST_BACKEND
