#include "routines/solve/matrix.hpp"

#include "planning/gemm/tier.hpp"
#include "routines/gemm/structured.hpp"
#include "routines/overlap/guard.hpp"
#include "routines/solve/matrix_blocks.hpp"
#include "routines/solve/vector.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

// Rows of B, with the same rows and columns of T.
struct Range {
  Index first;
  Index size;
};

// Solves for one half of the range, takes its share out of the other half with a product, and solves for that. Each row
// is scaled by alpha when it is first touched. An alpha of 0 on the device must clear B, so it gates every later
// factor. NOLINTNEXTLINE(misc-no-recursion)
void SolveRange(Queue& queue, const BlockPlan& plan, const Scalar& alpha, const Matrix& t, const Matrix& b, Index batch,
                Range range) {
  const auto rows_of_b = [&](Range rows) { return Submatrix(b, rows.first, 0, rows.size, b.columns); };
  if (range.size <= plan.block) {
    Matrix block = t;
    block.offset += range.first * (t.ld + 1);
    block.rows = block.columns = range.size;
    return ApplyBlocks(queue, plan, alpha, block, rows_of_b(range), batch);
  }
  // Cutting between blocks keeps the operands of the products as aligned as the caller's.
  Range early = {range.first, CeilDiv(range.size, plan.block) / 2 * plan.block};
  Range late = {range.first + early.size, range.size - early.size};
  if (t.below == 0) std::swap(early, late);

  SolveRange(queue, plan, alpha, t, b, batch, early);
  Gemm(queue, {alpha.Gate(-1), Submatrix(t, late.first, early.first, late.size, early.size), rows_of_b(early), alpha,
               rows_of_b(late), batch});
  SolveRange(queue, plan, alpha.Gate(1), t, b, batch, late);
}

}  // namespace

void SolveTriangular(Queue& queue, const Scalar& alpha, const Matrix& t, const Matrix& b, Index batch) {
  OverlapGuard guard(queue);
  guard.Output("b", b, batch);
  if (alpha.IsZero()) return ScaleMatrix(queue, alpha, b, batch);
  const BlockPlan plan = PlanBlocks(BlockOperation::kSolve, b.element, b.rows, queue.device(), b.columns, batch);
  const Matrix triangle = guard.Input("a", t, batch);
  // A GPU solves for one column in one launch, where the recursion would take two for each block.
  const bool is_vector = b.columns == 1 && batch == 1 && !b.spacing.positions && !t.spacing.positions;
  if (is_vector && b.rows > 2 * plan.block && !alpha.IsOnDevice() && !UsesCpuKernels(queue.device())) {
    if (!alpha.IsOne()) ScaleMatrix(queue, alpha, b);
    return SolveVector(queue, triangle, FirstColumn(b));
  }
  SolveRange(queue, plan, guard.Input("alpha", alpha), triangle, b, batch, {0, b.rows});
}

}  // namespace twinblast::TWINBLAST_BACKEND
