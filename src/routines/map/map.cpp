#include "routines/map/map.hpp"

#include "planning/stream_plan.hpp"
#include "routines/overlap/guard.hpp"
#include "routines/rehearse.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

// One launch of a map kernel. As constructed it has one line, alpha 1 and beta 0.
struct MapJob {
  MapJob(MapOperation what, const Vector& first, const Vector& second, const Vector& third = {})
      : operation(what), element(first.element), x(first.buffer), y(second.buffer), z(third.buffer) {
    arguments.length = first.size;
    arguments.lines = 1;
    arguments.x = {first.offset, first.step, 0};
    arguments.y = {second.offset, second.step, 0};
    arguments.z = {third.offset, third.step, 0};
    arguments.conjugate_x = first.conjugate;
    arguments.conjugate_y = second.conjugate;
  }

  MapOperation operation;
  Element element;
  Buffer x, y, z, table;
  Scalar alpha{element, 1};
  Scalar beta{element, 0};
  MapArguments arguments{};
};

void Launch(Queue& queue, const MapJob& job, Tunable tunable = Tunable::kMap) {
  if (job.arguments.length == 0) return;
  const StreamTarget target(tunable, job.element, queue.device());
  MapArguments arguments = job.arguments;
  const MapPlan plan = PlanMap(target, job.operation, job.element, arguments.length, arguments.lines);
  arguments.chunk = plan.chunk;
  arguments.group_lines = plan.group_lines;
  arguments.line_groups = static_cast<int>(plan.line_groups);
  arguments.line_items_log2 = plan.line_items_log2;
  KernelSpec spec(target.is_cpu ? "kernels/map/cpu.cl" : "kernels/map/gpu.cl", "Map", job.element, plan.group_size);
  spec.Define("OPERATION", job.operation)
      .Define("LANES", target.lanes)
      .Define("PACKS", plan.packs)
      .Resident(plan.resident);
  const bool is_plain = arguments.lines == 1 && arguments.has_table == 0 && arguments.x.step == 1 &&
                        arguments.y.step == 1 && arguments.z.step == 1;
  if (!target.is_cpu) spec.Define("PLAIN", is_plain).StartsEarly();
  queue.Launch(spec, plan.groups, {arguments, job.alpha, job.beta, job.x, job.y, job.z, job.table});
}

void LaunchOnColumns(Queue& queue, MapOperation operation, const Scalar& alpha, const Matrix& x, const Scalar& beta,
                     const Matrix& y, const Matrix& z) {
  MapJob job(operation, FirstColumn(x), FirstColumn(y), FirstColumn(z));
  job.alpha = alpha;
  job.beta = beta;
  const auto is_one_run = [](const Matrix& matrix) { return matrix.ColumnStep() == matrix.rows * matrix.RowStep(); };
  if (is_one_run(x) && is_one_run(y) && is_one_run(z)) {
    job.arguments.length *= x.columns;
  } else {
    job.arguments.lines = x.columns;
    job.arguments.x.ld = x.ColumnStep();
    job.arguments.y.ld = y.ColumnStep();
    job.arguments.z.ld = z.ColumnStep();
  }
  Launch(queue, job, Tunable::kCopy);
}

KernelSpec GivensSpec(const char* entry, Element element) { return {"kernels/map/givens.cl", entry, element, 1}; }

}  // namespace

void Swap(Queue& queue, const Vector& x, const Vector& y) {
  OverlapGuard guard(queue);
  if (x.step == -y.step && Overlap(FootprintOf(x), FootprintOf(y))) {
    // Vectors that run against each other give a shared element the same value from both sides.
    guard.Output("x", x);
    const Vector old_x = guard.Input("x", x);
    Copy(queue, guard.Input("y", y), x);
    return Copy(queue, old_x, y);
  }
  guard.PairedOutputs(x, y);
  Launch(queue, {kMapSwap, x, y});
}

void Copy(Queue& queue, const Vector& x, const Vector& y) {
  OverlapGuard guard(queue);
  guard.Output("y", y);
  Launch(queue, {kMapCopy, guard.ElementwiseInput("x", x, y), y});
}

void Scal(Queue& queue, const Scalar& alpha, const Vector& x) {
  OverlapGuard guard(queue);
  guard.Output("x", x);
  MapJob job(kMapScale, x, x);
  job.alpha = guard.Input("alpha", alpha);
  job.arguments.multiplies_zero = 1;
  Launch(queue, job);
}

void Axpy(Queue& queue, const Scalar& alpha, const Vector& x, const Vector& y) {
  OverlapGuard guard(queue);
  guard.Output("y", y);
  MapJob job(kMapAxpy, guard.ElementwiseInput("x", x, y), y);
  job.alpha = guard.Input("alpha", alpha);
  Launch(queue, job);
}

void AxpyBatched(Queue& queue, Element stored, const void* alphas, const Vector& x, const Vector& y, Index batch) {
  OverlapGuard guard(queue);
  guard.Output("y", y, batch);
  const Vector input = guard.ElementwiseInput("x", x, y, batch);
  std::vector<MapListedLine> lines(batch);
  const Element value = ValueElement(x.element);
  const int size = SizeOf(stored);
  for (Index i = 0; i < batch; ++i) {
    lines[i] = {input.spacing.OffsetOf(i), y.spacing.OffsetOf(i), {}};
    Recode(stored, static_cast<const std::byte*>(alphas) + i * size, value, lines[i].alpha);
  }
  const Scratch table = queue.Upload(lines.data(), static_cast<Index>(lines.size() * sizeof(MapListedLine)));
  MapJob job(kMapAxpy, input, y);
  job.arguments.lines = batch;
  job.arguments.has_table = 1;
  job.table = table.buffer();
  Launch(queue, job);
}

void Axpby(Queue& queue, const Scalar& alpha, const Vector& x, const Scalar& beta, const Vector& y) {
  OverlapGuard guard(queue);
  guard.Output("y", y);
  MapJob job(kMapAdd, guard.ElementwiseInput("x", x, y), y, y);
  job.alpha = guard.Input("alpha", alpha);
  job.beta = guard.Input("beta", beta);
  Launch(queue, job);
}

void Had(Queue& queue, const Scalar& alpha, const Vector& x, const Vector& y, const Scalar& beta, const Vector& z) {
  OverlapGuard guard(queue);
  guard.Output("z", z);
  MapJob job(kMapHadamard, guard.ElementwiseInput("x", x, z), guard.ElementwiseInput("y", y, z), z);
  job.alpha = guard.Input("alpha", alpha);
  job.beta = guard.Input("beta", beta);
  Launch(queue, job);
}

void Rot(Queue& queue, const Vector& x, const Vector& y, const Scalar& cos, const Scalar& sin) {
  OverlapGuard guard(queue);
  guard.PairedOutputs(x, y);
  // The reference BLAS writes x last, which decides an element that is in both. The kernel writes its second vector
  // last.
  MapJob job(kMapRotate, y, x);
  job.alpha = guard.Input("cos", cos);
  job.beta = guard.Input("sin", sin).Negated();
  Launch(queue, job);
}

void Rotm(Queue& queue, const Vector& x, const Vector& y, const Vector& rotation) {
  OverlapGuard guard(queue);
  guard.PairedOutputs(x, y);
  const Vector parameters = guard.Input("parameters", rotation);
  MapJob job(kMapRotate, x, y);
  job.arguments.has_table = 1;
  job.arguments.table_offset = parameters.offset;
  job.table = parameters.buffer;
  Launch(queue, job);
}

void Rotg(Queue& queue, const Vector& a, const Vector& b, const Vector& cos, const Vector& sin) {
  queue.Launch(GivensSpec("MakeRotation", a.element), 1,
               {a.buffer, a.offset, b.buffer, b.offset, cos.buffer, cos.offset, sin.buffer, sin.offset});
}

void Rotmg(Queue& queue, const Vector& d1, const Vector& d2, const Vector& x, const Vector& y, const Vector& rotation) {
  queue.Launch(GivensSpec("MakeModifiedRotation", d1.element), 1,
               {d1.buffer, d1.offset, d2.buffer, d2.offset, x.buffer, x.offset, y.buffer, y.offset, rotation.buffer,
                rotation.offset});
}

void Divide(Queue& queue, const Scalar& dividend, const Scalar& divisor, const Vector& quotient) {
  queue.Launch({"kernels/map/divide.cl", "DivideScalars", quotient.element, 1}, 1,
               {dividend, divisor, quotient.buffer, quotient.offset});
}

void DivideOrZero(Queue& queue, const Scalar& dividend, const Scalar& divisor, const Vector& quotient,
                  const Scalar& threshold) {
  queue.Launch({"kernels/map/divide.cl", "DivideOrZero", quotient.element, 1}, 1,
               {dividend, divisor, threshold, quotient.buffer, quotient.offset});
}

void ScaleByColumns(Queue& queue, const Scalar& alpha, const Matrix& a, const Matrix& b) {
  LaunchOnColumns(queue, alpha.IsOne() && !a.conjugate ? kMapCopy : kMapScale, alpha, a, alpha, b, b);
}

void AddByColumns(Queue& queue, const Scalar& alpha, const Matrix& a, const Scalar& beta, const Matrix& b,
                  const Matrix& c) {
  LaunchOnColumns(queue, kMapAdd, alpha, a, beta, b, c);
}

void RehearseMap(Queue& queue, Element element) {
  const Vector vector = {element, {}, 0, 1};
  const Vector strided = {element, {}, 0, 1, 2};
  for (const MapOperation operation : {kMapCopy, kMapSwap, kMapScale, kMapAxpy, kMapHadamard}) {
    Launch(queue, {operation, vector, vector, vector});
    Launch(queue, {operation, strided, strided, strided});
  }
  const Scalar on_device = Scalar::OnDevice(element, element, Buffer(), 0);
  DivideOrZero(queue, on_device, on_device, vector, Scalar(element, 0));
  if (element != Element::kFloat && element != Element::kDouble) return;
  Rot(queue, vector, vector, Scalar(element, 1), Scalar(element, 0));
  Rotm(queue, vector, vector, vector);
  Rotg(queue, vector, vector, vector, vector);
  Rotmg(queue, vector, vector, vector, vector, vector);
}

}  // namespace twinblast::TWINBLAST_BACKEND
