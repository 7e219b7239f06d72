#include "routines/reduce/reduce.hpp"

#include "planning/stream_plan.hpp"
#include "routines/overlap/guard.hpp"
#include "routines/rehearse.hpp"

namespace twinblast {
#include "kernels/reduce/arguments.h"
}  // namespace twinblast

namespace twinblast::TWINBLAST_BACKEND {
namespace {

Element ResultElement(ReduceOperation operation, Element element, int index_bytes) {
  if (operation == kReduceSearch) return index_bytes == 4 ? Element::kInt32 : Element::kInt64;
  return operation == kReduceDot || operation == kReduceSum ? element : RealElement(element);
}

// `arguments` brings what is particular to the operation.
void Reduce(Queue& queue, ReduceOperation operation, const Vector& x, const Vector& y, const Destination& result,
            ReduceArguments arguments = {}) {
  // One work-item writes the result, after all else is done.
  OverlapGuard guard(queue);
  guard.Output("result",
               Vector{ResultElement(operation, x.element, arguments.index_bytes), result.buffer, result.offset, 1});
  guard.EarlyInput("x", x);
  guard.EarlyInput("y", y);

  arguments.size = x.size;
  arguments.x_offset = x.offset;
  arguments.x_step = x.step;
  arguments.y_offset = y.offset;
  arguments.y_step = y.step;
  arguments.result_offset = result.offset;
  arguments.conjugate_x = x.conjugate;

  const StreamTarget target(Tunable::kReduce, x.element, queue.device());
  const ReducePlan plan = PlanReduce(target, x.element, x.size, operation == kReduceDot ? 2 : 1);
  KernelSpec spec(target.is_cpu ? "kernels/reduce/cpu.cl" : "kernels/reduce/gpu.cl", "Reduce", x.element,
                  target.group_size);
  spec.Define("OPERATION", operation).Define("IS_SEARCH", operation == kReduceSearch).Define("LANES", target.lanes);
  spec.Define("PACKS", plan.packs).Define("BLOCK", plan.block).Resident(kReduceResidents);
  if (!target.is_cpu) spec.StartsEarly();

  const Scratch partials = queue.Borrow(plan.groups == 1 ? 0 : plan.groups * kReducePartialBytes);
  queue.Launch(spec, plan.groups, {arguments, x.buffer, y.buffer, partials.buffer(), result.buffer});
  if (plan.groups == 1) return;
  arguments.partials = static_cast<int>(plan.groups);
  queue.Launch(spec, 1, {arguments, x.buffer, y.buffer, partials.buffer(), result.buffer});
}

}  // namespace

void Dot(Queue& queue, const Vector& x, const Vector& y, const Destination& result) {
  Reduce(queue, kReduceDot, x, y, result);
}

void Sum(Queue& queue, const Vector& x, const Destination& result) { Reduce(queue, kReduceSum, x, x, result); }

void Asum(Queue& queue, const Vector& x, const Destination& result) { Reduce(queue, kReduceAbsoluteSum, x, x, result); }

void Nrm2(Queue& queue, const Vector& x, const Destination& result) { Reduce(queue, kReduceNorm, x, x, result); }

void Search(Queue& queue, Extreme extreme, const Vector& x, const Destination& result, int index_bytes) {
  ReduceArguments arguments{};
  arguments.smallest = extreme == Extreme::kSmallestSize || extreme == Extreme::kSmallest;
  arguments.is_signed = extreme == Extreme::kLargest || extreme == Extreme::kSmallest;
  arguments.index_bytes = index_bytes;
  Reduce(queue, kReduceSearch, x, x, result, arguments);
}

void RehearseReduce(Queue& queue, Element element) {
  const Vector vector = {element, {}, 0, 1};
  for (const ReduceOperation operation : {kReduceDot, kReduceSum, kReduceAbsoluteSum, kReduceNorm, kReduceSearch}) {
    Reduce(queue, operation, vector, vector, {});
  }
}

}  // namespace twinblast::TWINBLAST_BACKEND
