#include "routines/rearrange/convert.hpp"

#include "planning/convert_plan.hpp"
#include "routines/map/map.hpp"
#include "routines/matvec/operands.hpp"
#include "routines/overlap/guard.hpp"
#include "routines/rearrange/copy.hpp"
#include "routines/rehearse.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

ConvertView ViewOf(const Vector& x) { return {x.offset, x.step, 0, 0, 0, x.size, 0, 0}; }

// The lines of the result are the matrix's columns.
ConvertView ViewOf(const Matrix& a) {
  const StoredMatrix stored = ByLines(a).stored;
  const Index unit = a.structure == Structure::kUnitDiagonal ? 1 : 0;
  if (a.row_major) return {stored.offset, stored.ld, 1, stored.curve, 0, stored.above, stored.below, unit};
  return {stored.offset, 1, stored.ld, 0, stored.curve, stored.below, stored.above, unit};
}

template <typename View>
void Launch(Queue& queue, ConvertOperation operation, const Scalar& alpha, const View& from, const View& to,
            Index length, Index lines) {
  ConvertArguments p{};
  p.length = length;
  p.lines = lines;
  p.from = ViewOf(from);
  p.to = ViewOf(to);
  p.conjugate = from.conjugate;
  const ConvertPlan plan = PlanConvert(operation, from.element, to.element, queue.device(), p);
  queue.Launch(plan.kernel, plan.groups, {p, alpha, from.buffer, to.buffer});
}

// Walks along the lines of B.
void LaunchOnLines(Queue& queue, ConvertOperation operation, const Scalar& alpha, const Matrix& a, const Matrix& b) {
  const auto turned = [&](const Matrix& matrix) { return b.row_major ? Transposed(matrix) : matrix; };
  Launch(queue, operation, alpha, turned(a), turned(b), b.LineLength(), b.LineCount());
}

Scalar OneBetween(Element from, Element to) { return {ConvertingElement(kConvertCopy, from, to), 1}; }

// The guard leaves out the unit diagonal only of a square triangle.
Matrix WithDiagonal(Matrix matrix) {
  matrix.structure = Structure::kGeneral;
  return matrix;
}

Matrix ReadFirst(OverlapGuard& guard, const Matrix& a, const Matrix& b) {
  Matrix input = WithDiagonal(a);
  input = a.packed || b.packed ? guard.Input("a", input) : guard.ElementwiseInput("a", input, b);
  input.structure = a.structure;
  return input;
}

// Whether the map and transposing kernels, which make wide accesses, can do the work.
bool AreAlikeAndWhole(const Matrix& a, const Matrix& b) {
  const auto is_whole = [](const Matrix& matrix) {
    return matrix.below == Matrix::kAll && matrix.above == Matrix::kAll && matrix.structure == Structure::kGeneral;
  };
  return a.element == b.element && !IsInteger(a.element) && is_whole(a) && is_whole(b);
}

// FP8 has no kernels of its own, and its bits move as those of int8 do.
template <typename View>
View AsInt8(View view) {
  view.element = Element::kInt8;
  return view;
}

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion)
void Convert(Queue& queue, const Vector& x, const Vector& y) {
  if (x.element == y.element && IsFloat8(x.element)) return Convert(queue, AsInt8(x), AsInt8(y));
  if (x.element == y.element && !IsInteger(x.element)) return Copy(queue, x, y);
  OverlapGuard guard(queue);
  guard.Output("y", y);
  Launch(queue, kConvertCopy, OneBetween(x.element, y.element), guard.ElementwiseInput("x", x, y), y, y.size, 1);
}

// NOLINTNEXTLINE(misc-no-recursion)
void Convert(Queue& queue, const Matrix& a, const Matrix& b) {
  if (AreAlikeAndWhole(a, b) && IsFloat8(a.element)) return Convert(queue, AsInt8(a), AsInt8(b));
  if (AreAlikeAndWhole(a, b)) return Omatcopy(queue, Scalar(a.element, 1), a, b);
  OverlapGuard guard(queue);
  guard.Output("b", WithDiagonal(b));
  LaunchOnLines(queue, kConvertCopy, OneBetween(a.element, b.element), ReadFirst(guard, a, b), b);
}

void ScaleInto(Queue& queue, const Scalar& alpha, const Matrix& a, const Matrix& b) {
  if (AreAlikeAndWhole(a, b)) return Omatcopy(queue, alpha, a, b);
  if (alpha.IsOne()) return Convert(queue, a, b);
  OverlapGuard guard(queue);
  guard.Output("b", WithDiagonal(b));
  const Scalar factor = guard.Input("alpha", alpha);
  LaunchOnLines(queue, kConvertScale, factor, ReadFirst(guard, a, b), b);
}

void Fill(Queue& queue, const Scalar& value, const Vector& x) {
  OverlapGuard guard(queue);
  guard.Output("x", x);
  Launch(queue, kConvertFill, guard.Input("value", value), x, x, x.size, 1);
}

void Fill(Queue& queue, const Scalar& value, const Matrix& a) {
  OverlapGuard guard(queue);
  guard.Output("a", WithDiagonal(a));
  LaunchOnLines(queue, kConvertFill, guard.Input("value", value), a, a);
}

void RehearseConvert(Queue& queue, Element element) {
  const Vector own = {element, {}, 0, 2};
  Fill(queue, Scalar(element, 0), own);
  Matrix triangle = DenseMatrix(element, {}, 2, 2, 2);
  triangle.above = 0;
  Convert(queue, triangle, triangle);
  const Vector single = {IsComplex(element) ? Element::kComplexFloat : Element::kFloat, {}, 0, 2};
  Convert(queue, own, single);
  Convert(queue, single, own);
}

}  // namespace twinblast::TWINBLAST_BACKEND
