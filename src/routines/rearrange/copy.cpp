#include "routines/rearrange/copy.hpp"

#include <algorithm>

#include "planning/stream_plan.hpp"
#include "routines/map/map.hpp"
#include "routines/overlap/guard.hpp"

namespace twinblast {
#include "kernels/rearrange/transpose_arguments.h"
}  // namespace twinblast

namespace twinblast::TWINBLAST_BACKEND {
namespace {

// With fewer rows or columns than this, most of each tile of a transposition would be empty.
bool IsSkinny(const Matrix& matrix) { return std::min(matrix.rows, matrix.columns) < 8; }

// B = alpha A + beta C, where A alone has the other layout. With a beta of 0 there is no C.
void LaunchTranspose(Queue& queue, const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta,
                     const Matrix& c, Index batch) {
  const StreamTarget target(Tunable::kTranspose, a.element, queue.device());
  const int side = TransposeSide(target, a.element);
  const Index line_tiles = CeilDiv(a.LineLength(), side);
  const Index tiles = line_tiles * CeilDiv(a.LineCount(), side);
  const TransposeArguments arguments = {a.LineLength(),
                                        a.LineCount(),
                                        a.offset,
                                        a.ld,
                                        a.spacing.stride,
                                        b.offset,
                                        b.ld,
                                        b.spacing.stride,
                                        c.offset,
                                        c.ld,
                                        a.conjugate,
                                        c.conjugate,
                                        static_cast<int>(line_tiles),
                                        static_cast<int>(tiles)};
  // No more work-items than the tile has packs.
  const int group_size = std::min(target.group_size, side * side * SizeOf(a.element) / kWideBytes);
  KernelSpec spec("kernels/rearrange/transpose.cl", "Transpose", a.element, group_size);
  spec.Define("SIDE", side).Define("ADDS", !beta.IsZero());
  queue.Launch(spec, tiles * batch, {arguments, alpha, a.buffer, b.buffer, beta, c.buffer});
}

// Whether the map family should walk along the rows, to copy `a` to `b`.
bool GoesByRows(const Matrix& a, const Matrix& b) {
  const bool is_one_run = a.row_major == b.row_major && a.ld == a.LineLength() && b.ld == a.ld;
  return IsSkinny(a) && !is_one_run ? a.columns > a.rows : b.row_major;
}

void Scale(Queue& queue, const Scalar& alpha, const Matrix& a, const Matrix& b) {
  if (a.row_major != b.row_major && !IsSkinny(a) && !alpha.IsZero()) {
    return LaunchTranspose(queue, alpha, a, b, Scalar(a.element, 0), {}, 1);
  }
  if (GoesByRows(a, b)) return ScaleByColumns(queue, alpha, Transposed(a), Transposed(b));
  ScaleByColumns(queue, alpha, a, b);
}

void Add(Queue& queue, const Scalar& alpha, const Matrix& a, const Scalar& beta, Matrix b, const Matrix& c) {
  if (beta.IsZero()) return Scale(queue, alpha, a, c);
  const auto is_turned = [&](const Matrix& term) { return term.row_major != c.row_major && !IsSkinny(c); };
  // The kernel turns only one term.
  const bool both_turned = is_turned(a) && is_turned(b);
  const Scratch memory = queue.Borrow(both_turned ? c.rows * c.columns * SizeOf(c.element) : 0);
  if (both_turned) {
    Matrix copy = DenseMatrix(c.element, memory.buffer(), c.rows, c.columns, c.LineLength());
    copy.row_major = c.row_major;
    Scale(queue, Scalar(c.element, 1), b, copy);
    b = copy;
  }
  if (is_turned(a)) return LaunchTranspose(queue, alpha, a, c, beta, b, 1);
  if (is_turned(b)) return LaunchTranspose(queue, beta, b, c, alpha, a, 1);
  if (GoesByRows(a, c)) return AddByColumns(queue, alpha, Transposed(a), beta, Transposed(b), Transposed(c));
  AddByColumns(queue, alpha, a, beta, b, c);
}

// A term that is not read may be any view, and the output is the most convenient.
Matrix Term(OverlapGuard& guard, const Scalar& factor, const char* name, const Matrix& term, const Matrix& output) {
  return factor.IsZero() ? output : guard.ElementwiseInput(name, term, output);
}

}  // namespace

void Omatcopy(Queue& queue, const Scalar& alpha, const Matrix& a, const Matrix& b) {
  OverlapGuard guard(queue);
  guard.Output("b", b);
  Scale(queue, guard.Input("alpha", alpha), Term(guard, alpha, "a", a, b), b);
}

void Geam(Queue& queue, const Scalar& alpha, const Matrix& a, const Scalar& beta, const Matrix& b, const Matrix& c) {
  OverlapGuard guard(queue);
  guard.Output("c", c);
  Add(queue, guard.Input("alpha", alpha), Term(guard, alpha, "a", a, c), guard.Input("beta", beta),
      Term(guard, beta, "b", b, c), c);
}

void Transpose(Queue& queue, Matrix a, const Matrix& b, Index batch) {
  a.conjugate = false;
  LaunchTranspose(queue, Scalar(a.element, 1), a, b, Scalar(a.element, 0), {}, batch);
}

}  // namespace twinblast::TWINBLAST_BACKEND
