#include "routines/gemm/job.hpp"

#include <algorithm>
#include <tuple>

#include "planning/gemm/kernels.hpp"
#include "routines/rearrange/copy.hpp"

namespace twinblast {
#include "kernels/rearrange/align_arguments.h"
}  // namespace twinblast

namespace twinblast::TWINBLAST_BACKEND {
namespace {

// 1 for a lower triangle, -1 for an upper one, else 0.
int TriangleSign(const Matrix& matrix) {
  if (matrix.above == 0) return 1;
  return matrix.below == 0 ? -1 : 0;
}

GemmShape::Operand DescribeOperand(const Matrix& matrix, bool along_k) {
  // The copy engine's strides end at 2^40 bytes. An operand that passes them goes the way of a misaligned one.
  const bool reachable = std::max(matrix.ld, matrix.stride) < (Index{1} << 36);
  const Index start = matrix.buffer.Misalignment() / SizeOf(matrix.element) + matrix.offset;
  return {along_k, IsAligned(matrix) && reachable, matrix.stride == 0, IsStaggered(matrix.element, matrix.ld, start)};
}

// Points the view at the planned copy of `matrix`, if there is one. Makes a copy that is transposed, and returns what
// the aligning kernel needs to make any other.
AlignArguments UseCopy(Queue& queue, Matrix& matrix, GemmShape::Operand& operand, Index batch,
                       const GemmPlan::Copy& copy, Buffer scratch) {
  if (copy.ld == 0) return {};
  const Index copies = operand.repeated ? 1 : batch;
  const Matrix source = matrix;
  matrix.buffer = scratch;
  matrix.offset = copy.start / SizeOf(matrix.element);
  matrix.ld = copy.ld;
  matrix.row_major = source.row_major != copy.transposed;
  const Index size = copy.ld * matrix.LineCount();
  matrix.stride = operand.repeated ? 0 : size;
  operand.aligned = true;
  if (copy.transposed) {
    operand.along_k = true;
    Transpose(queue, source, matrix, copies);
    return {};
  }
  const Index groups = AlignGroups(matrix.element, size * copies, queue.device());
  return {source.offset, source.ld, source.stride, source.LineLength(), source.LineCount(), copies,
          matrix.offset, copy.ld,   groups};
}

// Makes the planned copies of A and B, and returns the job that reads those.
GemmJob Align(Queue& queue, const GemmJob& job, const GemmPlan& plan, Buffer scratch) {
  GemmJob aligned = job;
  const Index batch = job.shape.batch;
  queue.IntoScratch([&] {
    const AlignArguments a = UseCopy(queue, aligned.product.a, aligned.shape.a, batch, plan.a_copy, scratch);
    const AlignArguments b = UseCopy(queue, aligned.product.b, aligned.shape.b, batch, plan.b_copy, scratch);
    if (a.groups + b.groups == 0) return;
    queue.Launch(AlignSpec(job.product.a.element, queue.device()), a.groups + b.groups,
                 {a, b, job.product.a.buffer, job.product.b.buffer, scratch});
  });
  return aligned;
}

// This tier takes its tensor maps in place of a list, and stores unfinished sums as a plain C of Values.
void LaunchOnHopper(Queue& queue, const KernelLaunch& kernel, GemmArguments p, Product product, Buffer partials) {
  if (p.unfinished != 0) {
    const Element element = product.a.element;
    product.alpha = product.alpha.Gate(1);
    product.beta = Scalar(element, 0);
    product.c = DenseMatrix(ValueElement(element), partials, p.m, p.n, p.m);
    std::tie(p.c_offset, p.c_ld, p.c_stride) = std::tuple(p.partials_offset, p.m, p.m * p.n);
    p.c_aligned = IsAligned(product.c);
  }
  const Scratch maps = queue.Borrow(kernel.groups * kTensorMapBytesPerGroup);
  queue.Launch(
      kernel.spec, kernel.groups,
      {p, product.alpha, product.beta, product.a.buffer, product.b.buffer, product.c.buffer, partials, maps.buffer()});
}

}  // namespace

GemmJob MakeJob(const Product& product) {
  GemmJob job = {product.c.row_major ? Transposed(product) : product, {}, {}};
  const Product& normal = job.product;
  GemmShape& shape = job.shape;
  shape.element = product.tf32 ? Element::kTf32 : normal.a.element;
  shape.value_output = normal.c.element != normal.a.element;
  shape.m = normal.c.rows;
  shape.n = normal.c.columns;
  shape.k = normal.alpha.IsZero() ? 0 : normal.a.columns;
  shape.batch = normal.batch;
  shape.a = DescribeOperand(normal.a, normal.a.row_major);
  shape.b = DescribeOperand(normal.b, !normal.b.row_major);
  shape.c_aligned = IsAligned(normal.c);
  shape.c_period = AlignmentPeriod(normal.c.element, normal.c.ld);
  shape.c_triangle = TriangleSign(normal.c) != 0;
  return job;
}

GemmArguments DescribeJob(const GemmJob& job) {
  const GemmShape& shape = job.shape;
  const Matrix& a = job.product.a;
  const Matrix& b = job.product.b;
  const Matrix& c = job.product.c;
  GemmArguments p{};
  p.m = shape.m;
  p.n = shape.n;
  p.k = shape.k;
  p.batch = shape.batch;
  std::tie(p.a_offset, p.a_ld, p.a_stride) = std::tie(a.offset, a.ld, a.stride);
  std::tie(p.b_offset, p.b_ld, p.b_stride) = std::tie(b.offset, b.ld, b.stride);
  std::tie(p.c_offset, p.c_ld, p.c_stride) = std::tie(c.offset, c.ld, c.stride);
  p.split_k = shape.k;
  p.splits = 1;
  p.unfinished = shape.a_block != 0;
  p.listed = shape.listed;
  p.conjugate_a = a.conjugate;
  p.conjugate_b = b.conjugate;
  p.a_aligned = shape.a.aligned;
  p.b_aligned = shape.b.aligned;
  p.c_aligned = shape.c_aligned;
  p.c_triangle = TriangleSign(c);
  p.hermitian = c.structure == Structure::kHermitian;
  p.a_triangle = shape.a_block != 0 ? TriangleSign(a) : 0;
  p.a_block = shape.a_block;
  p.a_along_k = shape.a.along_k;
  p.b_along_k = shape.b.along_k;
  return p;
}

void LaunchGemm(Queue& queue, const GemmJob& job, const GemmPlan& plan, Buffer scratch) {
  const DeviceInfo& device = queue.device();
  const GemmJob aligned = Align(queue, job, plan, scratch);
  const Product& product = aligned.product;
  const GemmShape& shape = aligned.shape;

  GemmArguments p = DescribeJob(aligned);
  if (plan.method == GemmPlan::Method::kTiled) {
    p.tile_m = plan.tile.m;
    p.tile_n = plan.tile.n;
    const auto [tiles_m, tiles_n] = TileGrid(shape, plan.tile);
    p.tiles_m = static_cast<int>(tiles_m);
    p.tiles_n = static_cast<int>(tiles_n);
    p.tiles = static_cast<int>(TileCount(shape, plan.tile));
    p.splits = static_cast<int>(plan.splits);
    p.split_k = plan.split_k;
    p.partials_offset = plan.partials_start / ValueSizeOf(shape.element);
    p.unfinished |= static_cast<int>(plan.splits > 1);
  }
  // The sums of an off-diagonal product go where C points.
  const Buffer partials = shape.a_block != 0 ? product.c.buffer : scratch;
  const auto launch = [&](const KernelLaunch& kernel) {
    queue.Launch(
        kernel.spec, kernel.groups,
        {p, product.alpha, product.beta, product.a.buffer, product.b.buffer, product.c.buffer, partials, job.list});
  };

  const KernelLaunch main_loop = MainLoopLaunch(shape, plan, device);
  const auto multiply = [&] {
    plan.tile.tier == Tier::kHopper ? LaunchOnHopper(queue, main_loop, p, product, partials) : launch(main_loop);
  };
  if (plan.splits == 1) return multiply();

  queue.IntoScratch(multiply);
  p.unfinished = 0;
  p.slices = SumSlices(plan, device);
  launch(SumSplitsLaunch(shape, plan, device));
}

}  // namespace twinblast::TWINBLAST_BACKEND
