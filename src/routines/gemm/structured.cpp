#include "routines/gemm/structured.hpp"

#include <algorithm>
#include <cmath>

#include "planning/level3_plan.hpp"
#include "routines/gemm/overlap.hpp"
#include "routines/rearrange/copy.hpp"
#include "routines/solve/matrix_blocks.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

Index ElementsOf(const Matrix& matrix) { return matrix.rows * matrix.columns; }

// A triangle as mirror.cl takes it.
int SignOf(const Matrix& triangle) { return triangle.above == 0 ? 1 : -1; }

// What `factor` meets in an update of `c`.
Matrix Mirrored(const Matrix& factor, const Matrix& c) {
  return c.structure == Structure::kHermitian ? Conjugated(Transposed(factor)) : Transposed(factor);
}

// Lines that start on whole cache lines are the fastest to read, but short ones cannot afford the padding.
Index PaddedLength(Element element, Index length) {
  return RoundUp(length, (length >= 1024 ? 128 : kWideBytes) / SizeOf(element));
}

// Copies some rows of the whole matrix that the triangle `a` stands for to `memory`, in a's orientation.
Matrix ExpandRows(Queue& queue, const Matrix& a, Index first, Index rows, Buffer memory) {
  Matrix copy = Submatrix(a, 0, 0, rows, a.columns);
  copy.buffer = memory;
  copy.offset = 0;
  copy.ld = PaddedLength(a.element, copy.LineLength());
  const KernelLaunch launch =
      MirrorLaunch("ExpandTriangle", a.element, copy.LineLength(), copy.LineCount(), queue.device());
  queue.Launch(launch.spec, launch.groups,
               {a.buffer, a.offset, a.ld, a.row_major ? -SignOf(a) : SignOf(a),
                static_cast<int>(a.structure == Structure::kHermitian), a.row_major ? 0 : first,
                a.row_major ? first : 0, copy.LineLength(), copy.LineCount(), copy.buffer, copy.ld});
  return copy;
}

// Two products into C would round twice, and the first might overflow. So A B^T is kept in float, square by square, and
// added to its mirror image. C is column-major.
void UpdateNarrowRank2K(Queue& queue, const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta,
                        const Matrix& c) {
  constexpr int kAnyBlock = 256;  // A general matrix has no blocks to leave out.
  const Index n = c.rows;
  const int size = ValueSizeOf(c.element);
  const Index room = PanelBudget(c.element, 2 * ElementsOf(a) + ElementsOf(c), queue.device()) / size;
  const Index side = n * n <= room ? n : PanelWidth(n, static_cast<Index>(std::sqrt(room / 2)));
  const Scratch sums = queue.Borrow(side * side * size);
  const Scratch other_sums = queue.Borrow(side < n ? side * side * size : 0);
  const auto panel = [&](const Matrix& factor, Index first) {
    return Submatrix(factor, first, 0, std::min(side, n - first), factor.columns);
  };

  for (Index j = 0; j < n; j += side) {
    for (Index i = 0; i < n; i += side) {
      if ((i - j) * SignOf(c) < 0) continue;
      GemmOffDiagonal(queue, panel(a, i), kAnyBlock, Transposed(panel(b, j)), sums.buffer());
      if (i != j) GemmOffDiagonal(queue, panel(a, j), kAnyBlock, Transposed(panel(b, i)), other_sums.buffer());
      const Matrix square = Submatrix(c, i, j, std::min(side, n - i), std::min(side, n - j));
      const KernelLaunch launch = MirrorLaunch("AddMirrored", c.element, square.rows, square.columns, queue.device());
      queue.Launch(launch.spec, launch.groups,
                   {alpha, sums.buffer(), (i == j ? sums : other_sums).buffer(), beta, square.buffer, square.offset,
                    square.ld, i == j ? SignOf(c) : 0, square.rows, square.columns});
    }
  }
}

void AddProductAndMirror(Queue& queue, const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta,
                         const Matrix& c) {
  if (alpha.IsZero()) return ScaleMatrix(queue, beta, c);
  if (IsNarrow(c.element)) return UpdateNarrowRank2K(queue, alpha, a, b, beta, c.row_major ? Transposed(c) : c);
  const Scalar mirrored_alpha = c.structure == Structure::kHermitian ? alpha.Conjugate() : alpha;
  Gemm(queue, {alpha, a, Mirrored(b, c), beta, c});
  Gemm(queue, {mirrored_alpha, b, Mirrored(a, c), Scalar(c.element, 1), c});
}

// GEMM takes all of T but its diagonal blocks, where it would multiply by zeros that are not part of the operand.
void MultiplyInPlace(Queue& queue, const Scalar& alpha, const Matrix& t, const Matrix& b) {
  if (alpha.IsZero()) return ScaleMatrix(queue, alpha, b);
  const BlockPlan plan = PlanBlocks(BlockOperation::kMultiply, b.element, b.rows, queue.device());
  if (b.rows <= plan.block) return ApplyBlocks(queue, plan, alpha, t, b, 1);

  const Index column_bytes = b.rows * ValueSizeOf(b.element);
  const Index budget = PanelBudget(b.element, ElementsOf(t) + ElementsOf(b), queue.device());
  const Index width = PanelWidth(b.columns, budget / column_bytes);
  const Scratch sums = queue.Borrow(width * column_bytes);
  for (Index first = 0; first < b.columns; first += width) {
    const Matrix panel = Submatrix(b, 0, first, b.rows, std::min(width, b.columns - first));
    GemmOffDiagonal(queue, t, plan.block, panel, sums.buffer());
    ApplyBlocks(queue, plan, alpha, t, panel, 1, sums.buffer());
  }
}

}  // namespace

void ScaleMatrix(Queue& queue, const Scalar& beta, const Matrix& c, Index batch) {
  // With alpha = 0 the factors are not read, so any views of the right shapes serve.
  Gemm(queue, {Scalar(c.element, 0), Submatrix(c, 0, 0, c.rows, 1), Submatrix(c, 0, 0, 1, c.columns), beta, c, batch});
}

void MultiplySymmetric(Queue& queue, const Product& given) {
  OverlapGuard guard(queue);
  const Product product = ReadFirst(guard, given);
  const Matrix& a = product.a;
  const Matrix& c = product.c;
  if (product.alpha.IsZero()) return ScaleMatrix(queue, product.beta, c);
  const Index budget = PanelBudget(a.element, ElementsOf(a) + 2 * ElementsOf(c), queue.device());
  const Index row_bytes = PaddedLength(a.element, a.columns) * SizeOf(a.element);
  // Padding alone is no reason for a second panel.
  const Index height = PanelWidth(a.rows, budget / (a.columns * SizeOf(a.element)));
  const Scratch memory =
      queue.Borrow(a.row_major ? height * row_bytes : PaddedLength(a.element, height) * a.columns * SizeOf(a.element));
  for (Index first = 0; first < a.rows; first += height) {
    const Index rows = std::min(height, a.rows - first);
    Gemm(queue, {product.alpha, ExpandRows(queue, a, first, rows, memory.buffer()), product.b, product.beta,
                 Submatrix(c, first, 0, rows, c.columns)});
  }
}

void UpdateRankK(Queue& queue, const Scalar& alpha, const Matrix& a, const Scalar& beta, const Matrix& c) {
  OverlapGuard guard(queue);
  guard.Output("c", c);
  const Matrix factor = guard.ScaledInput(alpha, "a", a);
  Gemm(queue, {guard.Input("alpha", alpha), factor, Mirrored(factor, c), guard.Input("beta", beta), c});
}

void UpdateRank2K(Queue& queue, const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta,
                  const Matrix& c) {
  OverlapGuard guard(queue);
  const Product read = ReadFirst(guard, {alpha, a, b, beta, c});
  AddProductAndMirror(queue, read.alpha, read.a, read.b, read.beta, c);
}

void MultiplyTriangular(Queue& queue, const Scalar& alpha, const Matrix& t, const Matrix& b) {
  MultiplyTriangular(queue, alpha, t, b, b);
}

void MultiplyTriangular(Queue& queue, const Scalar& alpha, const Matrix& t, const Matrix& b, const Matrix& c) {
  OverlapGuard guard(queue);
  guard.Output(&b == &c ? "b" : "c", c);
  const Scalar factor = guard.Input("alpha", alpha);
  const Matrix triangle = guard.ScaledInput(alpha, "a", t);
  if (!alpha.IsZero() && (b.conjugate || !Coincide(b, c))) {
    Omatcopy(queue, factor.Gate(1), guard.ElementwiseInput("b", b, c), c);
  }
  MultiplyInPlace(queue, factor, triangle, c);
}

}  // namespace twinblast::TWINBLAST_BACKEND
