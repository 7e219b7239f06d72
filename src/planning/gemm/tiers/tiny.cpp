#include "planning/gemm/tiers/tiny.hpp"

#include <algorithm>

namespace twinblast {
namespace {

constexpr Index kSmallestBatch = 64;
constexpr Index kLargestSide = 24;
constexpr int kColumns = 4;
constexpr int kStep = 4;
// The kernel divides no larger number.
constexpr Index kMostLines = 4000;

int GroupSizeOn(const DeviceInfo& device) { return std::min(128, PlainGroupSize(device)); }

// Enough for a square product in each work-item's row, and no more, so that many groups are resident.
int RoomForB(int depth, int size, const DeviceInfo& device) {
  return std::min(GroupSizeOn(device) * depth, kLeastLocalBytes / size);
}

}  // namespace

std::optional<GemmPlan> PlanTinyGemm(const GemmProblem& problem, const DeviceInfo& device) {
  const int size = ValueSizeOf(problem.element());
  if (problem.batch < kSmallestBatch || std::max({problem.m, problem.n, problem.k}) > kLargestSide || problem.k == 0 ||
      problem.d.is_triangle || problem.a_block != 0 || problem.is_grouped()) {
    return std::nullopt;
  }
  GemmPlan plan;
  plan.method = GemmPlan::Method::kTiny;
  plan.tile.n = kColumns;
  for (plan.tile.k = kStep; plan.tile.k < problem.k;) plan.tile.k *= 2;
  const Index rows = GroupSizeOn(device) / problem.m;
  const Index products = std::min({rows, RoomForB(plan.tile.k, size, device) / (problem.n * RoundUp(problem.k, kStep)),
                                   kMostLines / std::max(problem.n, problem.k)});
  if (products == 0) return std::nullopt;
  plan.tile.grid_m = static_cast<int>(products);
  plan.tile.grid_n = static_cast<int>(std::min(rows / products, CeilDiv(problem.n, kColumns)));
  return plan;
}

KernelLaunch TinyLaunch(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) {
  const int size = ValueSizeOf(problem.element());
  KernelSpec spec("kernels/gemm/portable/tiny.cl", "TinyGemm", problem.element(), GroupSizeOn(device));
  spec.Define("DEPTH", plan.tile.k)
      .Define("ACC_COLUMNS", kColumns)
      .Define("B_VALUES", RoomForB(plan.tile.k, size, device));
  spec.Define("LISTED", problem.is_listed).Define("ON_CPU", device.is_cpu).CapsRegisters().StartsEarly();
  return {spec, CeilDiv(problem.batch, plan.tile.grid_m)};
}

}  // namespace twinblast
