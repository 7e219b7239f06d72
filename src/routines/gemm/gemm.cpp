#include "routines/gemm/gemm.hpp"

#include "core/log.hpp"
#include "core/statistics.hpp"
#include "planning/gemm/kernels.hpp"
#include "planning/gemm/recent_plans.hpp"
#include "planning/gemm/tier_rules.hpp"
#include "planning/tuning/overrides.hpp"
#include "routines/gemm/launch.hpp"
#include "routines/gemm/overlap.hpp"
#include "routines/matvec/matvec.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

GemmLimits LimitsOf(const Queue& queue) { return {ForcedTier(), queue.refusals(), queue.room()}; }

void Launch(Queue& queue, const GemmJob& job, const GemmPlan& plan, Buffer scratch) {
  const GemmProblem& problem = job.problem;
  const GemmTile& tile = plan.tile;
  if (LogLevel() > 0) {
    Log("%c%s %jd x %jd x %jd, batch %jd: tier %s, tile %d x %d x %d, %jd splits, %jd bytes of scratch",
        LetterOf(problem.element()), problem.epilogue.is_fused ? "matmul" : "gemm", problem.m, problem.n, problem.k,
        problem.batch, TierName(tile.tier), tile.m, tile.n, tile.k, plan.splits, plan.scratch_bytes);
  }
  SetLastGemmTier(tile.tier);
  gemms_on_tier.at(static_cast<std::size_t>(tile.tier)).fetch_add(1, std::memory_order_relaxed);
  LaunchGemm(queue, job, plan, scratch);
}

// Keeps the job's floats as they are, unless rounding them to TF32 makes it faster.
void WeighTf32(const DeviceInfo& device, const GemmLimits& limits, GemmJob& job) {
  GemmProblem exact = job.problem;
  exact.a.type = exact.b.type = Element::kFloat;
  const GemmPlan rounded = RecentPlan(job.problem, device, limits);
  const bool gains = FactsOf(rounded.tile.tier).uses_tensor_cores &&
                     (limits.forced || rounded.nanoseconds < RecentPlan(exact, device, limits).nanoseconds);
  if (!gains) job.problem = exact;
}

// A GPU's tiles would be all but empty for a C of one column. Returns whether the matvec family took the product.
bool RunsAsMatvec(Queue& queue, const Product& product) {
  const auto& [alpha, a, b, beta, c, batch, math, scalars] = product;
  const bool is_plain = c.below != 0 && c.above != 0 && !b.conjugate && a.columns > 0 && scalars == nullptr;
  if (!is_plain || a.element != c.element || queue.device().is_cpu || ForcedTier()) return false;
  // TMA reads a matrix faster than loads do.
  if (IsNarrow(a.element) && HasTier(queue.device(), Tier::kHopper)) {
    const GemmPlan plan = RecentPlan(MakeJob(product).problem, queue.device(), LimitsOf(queue));
    if (TakesTensorMaps(plan) && plan.scratch_bytes == 0) return false;
  }
  Matvec(queue, alpha, a, FirstColumn(b), beta, FirstColumn(c), batch);
  return true;
}

}  // namespace

bool TakesTensorCores(const Queue& queue, const GemmProblem& problem) {
  const GemmLimits limits = LimitsOf(queue);
  const Tier tier = RecentPlan(problem, queue.device(), limits).tile.tier;
  return FactsOf(tier).uses_tensor_cores && limits.forced.value_or(tier) == tier;
}

void RunJob(Queue& queue, GemmJob job) {
  GemmLimits limits = LimitsOf(queue);
  if (job.product.math == MathMode::kTf32) WeighTf32(queue.device(), limits, job);
  GemmPlan plan = PlanOverriddenGemm(job.problem, queue.device(), limits);
  Scratch scratch;
  try {
    scratch = queue.Borrow(plan.scratch_bytes);
  } catch (const Error& error) {
    if (!IsLackOfScratch(error)) throw;
    limits.scratch_bytes = 0;
    plan = PlanOverriddenGemm(job.problem, queue.device(), limits);
  }
  Launch(queue, job, plan, scratch.buffer());
}

void Gemm(Queue& queue, const Product& given) {
  OverlapGuard guard(queue);
  const Product product = ReadFirst(guard, given);
  if (product.c.rows == 1 || product.c.columns == 1) {
    if (RunsAsMatvec(queue, product.c.columns == 1 ? product : Transposed(product))) return;
  }
  RunJob(queue, MakeJob(product));
}

void Gemm(Queue& queue, const Product& product, const Workspace& offered) {
  OverlapGuard guard(queue);
  const GemmJob job = MakeJob(ReadFirst(guard, product));
  const Workspace workspace = Beside(product, offered);
  GemmLimits limits = LimitsOf(queue);
  limits.scratch_bytes = workspace.buffer.Misalignment() % kWideBytes == 0 ? workspace.bytes : 0;
  Launch(queue, job, PlanOverriddenGemm(job.problem, queue.device(), limits), workspace.buffer);
}

Index GemmWorkspaceBytes(const DeviceInfo& device, const Product& product) {
  return PlanOverriddenGemm(MakeJob(product).problem, device, {ForcedTier()}).scratch_bytes;
}

void GemmOffDiagonal(Queue& queue, const Matrix& a, int block, const Matrix& b, Buffer sums) {
  GemmJob job = MakeJob(
      {Scalar(a.element, 1), a, b, Scalar(a.element, 0), DenseMatrix(a.element, sums, a.rows, b.columns, a.rows)});
  job.problem.a_block = static_cast<std::int16_t>(block);
  RunJob(queue, job);
}

}  // namespace twinblast::TWINBLAST_BACKEND
