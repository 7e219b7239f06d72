#include "routines/gemm/aligned_copies.hpp"

#include "planning/gemm/kernels.hpp"
#include "routines/rearrange/copy.hpp"

namespace twinblast {
#include "kernels/rearrange/align_arguments.h"
}  // namespace twinblast

namespace twinblast::TWINBLAST_BACKEND {
namespace {

// Points the view at the planned copy of `matrix`, if there is one. Makes a copy that is transposed, and returns what
// the aligning kernel needs to make any other.
AlignArguments UseCopy(Queue& queue, Matrix& matrix, GemmProblem::Input& input, Index batch, const GemmPlan::Copy& copy,
                       Buffer scratch) {
  if (copy.ld == 0) return {};
  const Index copies = input.repeated ? 1 : batch;
  const Matrix source = matrix;
  matrix.buffer = scratch;
  matrix.offset = copy.start / SizeOf(matrix.element);
  matrix.ld = copy.ld;
  matrix.row_major = source.row_major != copy.transposed;
  const Index size = copy.ld * matrix.LineCount();
  matrix.spacing.stride = input.repeated ? 0 : size;
  input.aligned = true;
  if (copy.transposed) {
    input.k_major = true;
    Transpose(queue, source, matrix, copies);
    return {};
  }
  const Index groups = AlignGroups(matrix.element, size * copies, queue.device());
  return {
      source.offset, source.ld, source.spacing.stride, source.LineLength(), source.LineCount(), copies, matrix.offset,
      copy.ld,       groups};
}

}  // namespace

GemmJob MakeAlignedCopies(Queue& queue, const GemmJob& job, const GemmPlan& plan, Buffer scratch) {
  GemmJob aligned = job;
  const Index batch = job.problem.batch;
  queue.IntoScratch([&] {
    const AlignArguments a = UseCopy(queue, aligned.product.a, aligned.problem.a, batch, plan.a_copy, scratch);
    const AlignArguments b = UseCopy(queue, aligned.product.b, aligned.problem.b, batch, plan.b_copy, scratch);
    if (a.groups + b.groups == 0) return;
    queue.Launch(AlignSpec(job.product.a.element, queue.device()), a.groups + b.groups,
                 {a, b, job.product.a.buffer, job.product.b.buffer, scratch});
  });
  return aligned;
}

}  // namespace twinblast::TWINBLAST_BACKEND
