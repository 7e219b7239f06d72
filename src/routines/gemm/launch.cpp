#include "routines/gemm/launch.hpp"

#include <algorithm>

#include "planning/gemm/kernels.hpp"
#include "routines/gemm/aligned_copies.hpp"
#include "routines/gemm/parameters.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

void LaunchAligned(Queue& queue, const GemmJob& job, const GemmPlan& plan, Buffer scratch) {
  const Parameters parameters(queue, job, plan, scratch);
  if (plan.splits == 1) return parameters.LaunchCheckedMainLoop();
  queue.IntoScratch([&] { parameters.LaunchCheckedMainLoop(); });
  parameters.LaunchReduction();
}

void LaunchAsPlanned(Queue& queue, const GemmJob& job, const GemmPlan& plan, Buffer scratch) {
  if (plan.a_copy.ld == 0 && plan.b_copy.ld == 0) return LaunchAligned(queue, job, plan, scratch);
  LaunchAligned(queue, MakeAlignedCopies(queue, job, plan, scratch), plan, scratch);
}

// The job is no larger than the plan's panel, apart from its k.
void LaunchPanels(Queue& queue, const GemmJob& job, const GemmPlan& plan, Buffer scratch) {
  PieceArguments panel = PieceArgumentsOf(job.problem, plan);
  {
    Parameters parameters(queue, job, plan, scratch);
    for (int first = 0; first < panel.blocks; first += panel.panel_blocks) {
      panel.first_block = first;
      panel.panel_blocks = std::min(panel.panel_blocks, panel.blocks - first);
      parameters.SetPanel(panel);
      queue.IntoScratch([&] { parameters.LaunchCutting(); });
      parameters.LaunchCheckedMainLoop();
    }
  }
  const GemmPlan spare = SpareOf(plan);
  Parameters parameters(queue, job, spare, scratch);
  parameters.SetPanel(panel);
  parameters.LaunchCheckedMainLoop();
}

void LaunchInPieces(Queue& queue, const GemmJob& job, const GemmPlan& plan, Buffer scratch) {
  const GemmProblem& whole = job.problem;
  if (plan.panel.m == whole.m && plan.panel.n == whole.n) return LaunchPanels(queue, job, plan, scratch);
  for (Index column = 0; column < whole.n; column += plan.panel.n) {
    Product across = Transposed(job.product);
    Fusion terms_across = job.fusion != nullptr ? Transposed(*job.fusion) : Fusion();
    KeepRows(across, terms_across, column, std::min(plan.panel.n, whole.n - column));
    for (Index row = 0; row < whole.m; row += plan.panel.m) {
      Fusion terms = Transposed(terms_across);
      GemmJob part = {Transposed(across), job.fusion != nullptr ? &terms : nullptr, whole};
      KeepRows(part.product, terms, row, std::min(plan.panel.m, whole.m - row));
      part.problem.m = part.product.c.rows;
      part.problem.n = part.product.c.columns;
      LaunchPanels(queue, part, plan, scratch);
    }
  }
}

}  // namespace

void LaunchGemm(Queue& queue, const GemmJob& job, const GemmPlan& plan, Buffer scratch) {
  if (plan.method == GemmPlan::Method::kPieces) return LaunchInPieces(queue, job, plan, scratch);
  if (!plan.is_turned) return LaunchAsPlanned(queue, job, plan, scratch);
  const Fusion fusion = job.fusion != nullptr ? Transposed(*job.fusion) : Fusion();
  const GemmJob turned = {Transposed(job.product), job.fusion != nullptr ? &fusion : nullptr, Turned(job.problem)};
  LaunchAsPlanned(queue, turned, plan, scratch);
}

void LaunchOnTrial(Queue& queue, const GemmJob& job, const GemmPlan& plan, const KernelSpec& main_loop) {
  const bool cuts = plan.method == GemmPlan::Method::kPieces;
  const Scratch scratch = queue.Borrow(cuts ? PieceScratchBytes(job.problem, plan) : 0);
  Parameters parameters(queue, job, plan, scratch.buffer());
  if (cuts) {
    parameters.SetPanel(PieceArgumentsOf(job.problem, plan));
    parameters.LaunchCutting();
  }
  if (job.fusion != nullptr) parameters.LeaveActivationOut();
  parameters.LaunchMainLoop({main_loop, MainLoopLaunch(job.problem, plan, queue.device()).groups});
}

}  // namespace twinblast::TWINBLAST_BACKEND
