#include "routines/matvec/matvec.hpp"

#include "routines/batch/member_list.hpp"
#include "routines/matvec/operands.hpp"
#include "routines/overlap/guard.hpp"

namespace twinblast {
#include "kernels/matvec/arguments.h"
}  // namespace twinblast

namespace twinblast::TWINBLAST_BACKEND {
namespace {

int DiagonalOf(Structure structure) {
  switch (structure) {
    case Structure::kUnitDiagonal: return kUnitDiagonal;
    case Structure::kSymmetric: return kStoredDiagonal;
    case Structure::kHermitian: return kRealDiagonal;
    default: return kNoDiagonal;
  }
}

// With `in_place` the sums go through scratch, and the launch that writes y reads only x's element of the same index
// and the diagonal of an A that is not general.
void Multiply(Queue& queue, const Scalar& alpha, const Matrix& a, const Vector& x, const Scalar& beta, const Vector& y,
              Index batch, bool in_place) {
  MatvecArguments p = {};
  p.x = StridesOf(x);
  p.y = StridesOf(y);
  p.outputs = y.size;
  MemberList members(batch);
  p.a_members = members.Place(a, 0, 0);
  p.x_members = members.Place(x, 0, 0);
  p.y_members = members.Place(y, 0, 0);
  const Scratch list = members.Make(queue);
  const auto launch = [&](MatvecPlan plan, Buffer partials) {
    p.lanes = plan.lanes;
    p.groups = static_cast<int>(plan.groups);
    members.Define(plan.kernel).Define("BATCHED", batch > 1 || !members.IsEmpty()).StartsEarly();
    queue.Launch(plan.kernel, plan.groups * batch,
                 {p, alpha, beta, a.buffer, x.buffer, y.buffer, partials, list.buffer()});
  };
  if (alpha.IsZero()) {
    if (!beta.IsOne()) launch(PlanGather(a.element, y.size, batch, 0, queue.device()), {});
    return;
  }

  StoredShape shape = ByLines(a);
  if (a.structure != Structure::kGeneral) shape.stored = WithoutDiagonal(shape.stored);
  const bool hermitian = a.structure == Structure::kHermitian;
  const bool mirrored = hermitian || a.structure == Structure::kSymmetric;
  const bool row_sums = mirrored || !a.row_major;
  const bool column_sums = mirrored || a.row_major;
  p.a = shape.stored;
  p.row_sums = static_cast<int>(row_sums);
  p.column_sums = static_cast<int>(column_sums);
  p.conjugate_rows = static_cast<int>(a.conjugate != (hermitian && a.row_major));
  p.conjugate_columns = static_cast<int>(a.conjugate != (hermitian && !a.row_major));
  p.diagonal = DiagonalOf(a.structure);

  const MatvecPlan plan = PlanMatvec(shape, row_sums, column_sums, batch, queue.device());
  p.width = plan.width;
  p.strips = plan.strips;
  p.splits = plan.splits;
  p.chunk = plan.chunk;
  p.pitch = mirrored ? plan.pitch : 0;
  if (plan.splits == 1 && p.pitch == 0 && !in_place) return launch(plan, {});

  p.partials_stride = p.splits * p.outputs + p.strips * p.pitch;
  const Scratch partials = queue.Borrow(batch * p.partials_stride * ValueSizeOf(a.element));
  p.unfinished = 1;
  queue.IntoScratch([&] { launch(plan, partials.buffer()); });
  p.unfinished = 0;
  const Index terms = p.splits + CeilDiv(p.pitch, p.width);
  launch(PlanGather(a.element, y.size, batch, terms, queue.device()), partials.buffer());
}

}  // namespace

void Matvec(Queue& queue, const Scalar& alpha, const Matrix& a, const Vector& x, const Scalar& beta, const Vector& y,
            Index batch) {
  OverlapGuard guard(queue);
  guard.Output("y", y, batch);
  // Partial sums cost far less than a snapshot of A.
  const bool is_general = a.structure == Structure::kGeneral;
  Multiply(queue, guard.Input("alpha", alpha), is_general ? a : guard.ScaledInput(alpha, "a", a, batch),
           guard.ScaledInput(alpha, "x", x, batch), guard.Input("beta", beta), y, batch,
           is_general && guard.IsOverwritten("a", a, batch));
}

void MatvecInPlace(Queue& queue, const Matrix& a, const Vector& x) {
  OverlapGuard guard(queue);
  guard.Output("x", x);
  guard.EarlyInput("a", a);
  Multiply(queue, Scalar(a.element, 1), a, x, Scalar(a.element, 0), x, 1, true);
}

}  // namespace twinblast::TWINBLAST_BACKEND
