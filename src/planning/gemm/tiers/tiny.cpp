#include "planning/gemm/tiers/tiny.hpp"

#include <algorithm>

namespace twinblast {
namespace {

constexpr Index kLargestSide = 24;
// The kernel is compiled for one size, which only a real batch is worth.
constexpr Index kSmallestBatch = 64;
constexpr Index kGroupSize = 128;
constexpr Index kGroupBytes = 16384;
// A work-item holds its share of both operands in registers on their way in.
constexpr Index kItemBytes = 192;

Index ItemsPerProduct(const GemmProblem& problem, int columns) { return problem.m * CeilDiv(problem.n, columns); }

int TinyGroupSize(const GemmProblem& problem, const GemmPlan& plan) {
  const Index computing = plan.tile.grid_m * ItemsPerProduct(problem, plan.tile.n);
  const Index loading =
      plan.tile.grid_m * (problem.m + problem.n) * problem.k * ValueSizeOf(problem.element()) / kItemBytes;
  return static_cast<int>(RoundUp(std::max(computing, loading), 32));
}

}  // namespace

std::optional<GemmPlan> PlanTinyGemm(const GemmProblem& problem, const DeviceInfo& device) {
  if (problem.batch < kSmallestBatch || std::max({problem.m, problem.n, problem.k}) > kLargestSide || problem.k == 0 ||
      problem.d.is_triangle || problem.a_block != 0) {
    return std::nullopt;
  }
  const int size = ValueSizeOf(problem.element());
  GemmPlan plan;
  plan.method = GemmPlan::Method::kTiny;
  plan.tile.n = static_cast<int>(CeilDiv(problem.n, CeilDiv(problem.n, std::max(32 / size, 4))));
  const Index bytes = (problem.m * (problem.k + 1) + RoundUp(problem.n, plan.tile.n) * problem.k) * size;
  const Index group_size = std::min<Index>(kGroupSize, device.max_group_size);
  const Index group_bytes = std::min({kGroupBytes, Index{device.local_bytes}, group_size * kItemBytes});
  plan.tile.grid_m = static_cast<int>(
      std::max<Index>(std::min(group_size / ItemsPerProduct(problem, plan.tile.n), group_bytes / bytes), 1));
  if (TinyGroupSize(problem, plan) > device.max_group_size || bytes > device.local_bytes) return std::nullopt;
  return plan;
}

KernelLaunch TinyLaunch(const GemmProblem& problem, const GemmPlan& plan) {
  KernelSpec spec("kernels/gemm/portable/tiny.cl", "TinyGemm", problem.element(), TinyGroupSize(problem, plan));
  spec.Define("SIZE_M", problem.m).Define("SIZE_N", problem.n).Define("SIZE_K", problem.k);
  spec.Define("ACC_COLUMNS", plan.tile.n).Define("PRODUCTS", plan.tile.grid_m);
  const auto chunk = [&](const GemmProblem::Input& input, Index side) {
    const int wide = kWideBytes / SizeOf(input.type);
    return input.aligned && (input.k_major ? problem.k : side) % wide == 0 ? wide : 1;
  };
  spec.Define("A_CHUNK", chunk(problem.a, problem.m)).Define("B_CHUNK", chunk(problem.b, problem.n));
  spec.Define("LISTED", problem.is_listed);
  spec.Define("A_K_MAJOR", problem.a.k_major).Define("B_K_MAJOR", problem.b.k_major).StartsEarly();
  return {spec, CeilDiv(problem.batch, plan.tile.grid_m)};
}

}  // namespace twinblast
