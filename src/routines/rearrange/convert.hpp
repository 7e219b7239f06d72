// Copies between any types and storages, and fills. The views of a call have one shape, which is not empty.
//
// Only the elements that the output stores are written, and not its unit diagonal. Those that the input does not store
// are zeros, or the ones of a unit diagonal.
#pragma once

#include "core/scalar.hpp"
#include "routines/views.hpp"

namespace twinblast::TWINBLAST_BACKEND {

// y = x: bit for bit within one type, and otherwise rounded once. A complex type becomes only a complex one.
void Convert(Queue& queue, const Vector& x, const Vector& y);
void Convert(Queue& queue, const Matrix& a, const Matrix& b);

// B = alpha A, within one floating-point type.
void ScaleInto(Queue& queue, const Scalar& alpha, const Matrix& a, const Matrix& b);

void Fill(Queue& queue, const Scalar& value, const Vector& x);
void Fill(Queue& queue, const Scalar& value, const Matrix& a);

}  // namespace twinblast::TWINBLAST_BACKEND
