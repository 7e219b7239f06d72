// The map family: operations by element. The vectors of a call have one size, which may be 0, and the matrices one
// shape.
#pragma once

#include "core/scalar.hpp"
#include "routines/views.hpp"

namespace twinblast::TWINBLAST_BACKEND {

void Swap(Queue& queue, const Vector& x, const Vector& y);

// y = x, bit for bit.
void Copy(Queue& queue, const Vector& x, const Vector& y);

// x = alpha x. An alpha of 0 multiplies like any other.
void Scal(Queue& queue, const Scalar& alpha, const Vector& x);

// y += alpha x.
void Axpy(Queue& queue, const Scalar& alpha, const Vector& x, const Vector& y);

// The same for a batch whose offsets the host knows. `alphas` has an element of `stored` for each member.
void AxpyBatched(Queue& queue, Element stored, const void* alphas, const Vector& x, const Vector& y, Index batch);

// y = alpha x + beta y. A vector whose scalar is 0 is not read.
void Axpby(Queue& queue, const Scalar& alpha, const Vector& x, const Scalar& beta, const Vector& y);

// z = alpha x y + beta z.
void Had(Queue& queue, const Scalar& alpha, const Vector& x, const Vector& y, const Scalar& beta, const Vector& z);

// x, y = cos x + sin y, cos y - sin x.
void Rot(Queue& queue, const Vector& x, const Vector& y, const Scalar& cos, const Scalar& sin);

// `rotation` is the five adjacent elements that Rotmg writes.
void Rotm(Queue& queue, const Vector& x, const Vector& y, const Vector& rotation);

// These take real vectors of one element, but for `rotation`. One work-item reads all, and then writes in the reference
// BLAS's order, so any of them may share a place.
void Rotg(Queue& queue, const Vector& a, const Vector& b, const Vector& cos, const Vector& sin);
void Rotmg(Queue& queue, const Vector& d1, const Vector& d2, const Vector& x, const Vector& y, const Vector& rotation);

// `quotient` has one element.
void Divide(Queue& queue, const Scalar& dividend, const Scalar& divisor, const Vector& quotient);
// The same, but 0 where |dividend| <= threshold, or where finite operands have no finite quotient.
void DivideOrZero(Queue& queue, const Scalar& dividend, const Scalar& divisor, const Vector& quotient,
                  const Scalar& threshold);

// B = alpha A for general matrices, walking down the columns. That is fast where the columns of both are contiguous,
// and where there are few of them.
void ScaleByColumns(Queue& queue, const Scalar& alpha, const Matrix& a, const Matrix& b);

// C = alpha A + beta B, in the same way. Either may be C itself.
void AddByColumns(Queue& queue, const Scalar& alpha, const Matrix& a, const Scalar& beta, const Matrix& b,
                  const Matrix& c);

}  // namespace twinblast::TWINBLAST_BACKEND
