#include "routines/rank_update/rank_update.hpp"

#include "routines/matvec/operands.hpp"
#include "routines/overlap/guard.hpp"

namespace twinblast {
#include "kernels/rank_update/arguments.h"
}  // namespace twinblast

namespace twinblast::TWINBLAST_BACKEND {
namespace {

void Update(Queue& queue, int terms, const Scalar& alpha, const Vector& x, const Vector& y, const Matrix& a) {
  if (alpha.IsZero()) return;
  OverlapGuard guard(queue);
  guard.Output("a", a);
  const Vector column = guard.Input("x", x);
  const Vector row = guard.Input("y", y);
  const StoredShape shape = ByLines(a);
  const Vector& down = a.row_major ? row : column;
  const Vector& across = a.row_major ? column : row;
  const UpdatePlan plan = PlanUpdate(shape, terms, queue.device());
  const Index tiles_down = CeilDiv(shape.stored.rows, plan.tile_rows);
  const UpdateArguments p = {shape.stored,
                             StridesOf(down),
                             StridesOf(across),
                             plan.tile_rows,
                             plan.tile_columns,
                             static_cast<int>(tiles_down),
                             plan.lanes,
                             static_cast<int>(down.conjugate),
                             static_cast<int>(across.conjugate),
                             static_cast<int>(a.structure == Structure::kHermitian),
                             0};
  queue.Launch(plan.kernel, tiles_down * CeilDiv(shape.stored.columns, plan.tile_columns),
               {p, guard.Input("alpha", alpha), down.buffer, across.buffer, a.buffer});
}

}  // namespace

void RankOneUpdate(Queue& queue, const Scalar& alpha, const Vector& x, const Vector& y, const Matrix& a) {
  Update(queue, 1, alpha, x, y, a);
}

void RankTwoUpdate(Queue& queue, const Scalar& alpha, const Vector& x, const Vector& y, const Matrix& a) {
  Update(queue, 2, alpha, x, y, a);
}

}  // namespace twinblast::TWINBLAST_BACKEND
