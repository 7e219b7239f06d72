#include "routines/solve/vector.hpp"

#include <algorithm>

#include "routines/matvec/operands.hpp"
#include "routines/overlap/guard.hpp"

namespace twinblast {
#include "kernels/solve/vector_arguments.h"
}  // namespace twinblast

namespace twinblast::TWINBLAST_BACKEND {
namespace {

void SolveInSteps(Queue& queue, const VectorSolvePlan& plan, const VectorSolveArguments& p, Buffer a, Buffer x) {
  const Index strips = CeilDiv(p.a.rows, plan.side);
  for (Index next = 0; next < strips; next += plan.span) {
    const Index from = std::max<Index>(next - plan.span, 0);
    const Index span = std::min(plan.span, strips - next);
    // The strips before this one have elements in the columns that the last launch solved.
    const Index reached = next == 0 ? 0 : std::min(strips, next + CeilDiv(p.band, plan.side));
    queue.Launch(plan.kernel, 1 + std::max<Index>(reached - next - span, 0), {p, a, x, from, next, span});
  }
}

void SolveInChain(Queue& queue, const VectorSolvePlan& plan, const VectorSolveArguments& p, Element element, Buffer a,
                  Buffer x) {
  constexpr Index kWordBytes = 8;
  const Index words = p.a.rows * (SizeOf(element) / 4) + 1;
  const Scratch mailbox = queue.Borrow(words * kWordBytes);
  const KernelSpec clear("kernels/solve/vector_clear.cl", "ClearMailbox", Element::kFloat, plan.kernel.group_size());
  queue.Launch(clear, CeilDiv(words, clear.group_size()), {mailbox.buffer(), words});
  queue.Launch(plan.kernel, CeilDiv(p.a.rows, plan.side), {p, a, x, mailbox.buffer()});
}

}  // namespace

void SolveVector(Queue& queue, const Matrix& triangle, const Vector& x) {
  OverlapGuard guard(queue);
  guard.Output("x", x);
  const Matrix a = guard.Input("a", triangle);
  const StoredMatrix stored = ByLines(a).stored;
  const VectorSolveArguments p = {WithoutDiagonal(stored),
                                  StridesOf(x),
                                  stored.below + stored.above,
                                  static_cast<int>(a.row_major),
                                  static_cast<int>(a.conjugate),
                                  static_cast<int>(a.above != 0),
                                  static_cast<int>(a.structure == Structure::kUnitDiagonal)};
  const VectorSolvePlan plan = PlanVectorSolve(a.element, x.size, p.band, queue.device());
  switch (plan.method) {
    case VectorSolvePlan::Method::kCpu: queue.Launch(plan.kernel, 1, {p, a.buffer, x.buffer}); return;
    case VectorSolvePlan::Method::kSteps: return SolveInSteps(queue, plan, p, a.buffer, x.buffer);
    case VectorSolvePlan::Method::kChain: return SolveInChain(queue, plan, p, a.element, a.buffer, x.buffer);
  }
}

}  // namespace twinblast::TWINBLAST_BACKEND
