#include "planning/gemm_cost.hpp"

#include <algorithm>

namespace twinblast {
namespace {

// An H100's figures. Only their ratios to the tiles' rates matter, and those are alike on other GPUs.
constexpr double kLaunchNanoseconds = 3500;
constexpr double kBytesPerNanosecondAndUnit = 20;

// The hopper tier's groups first describe their operands to the copy engine.
constexpr double kHopperStartNanoseconds = 2500;

// What lines that start within a sector add to one unit of k.
double StaggerNanoseconds(const GemmShape& shape, const GemmPlan& plan) {
  constexpr double kStaggeredBytesPerNanosecond = 128;
  if (!OutrunsLoads(shape.element) || plan.tile.tier < Tier::kMma) return 0;
  const auto is_staggered = [&](const GemmShape::Operand& operand, const GemmPlan::Copy& copy) {
    return copy.ld != 0 ? IsStaggered(shape.element, copy.ld) : operand.aligned && operand.staggered;
  };
  const int lines =
      (is_staggered(shape.a, plan.a_copy) ? plan.tile.m : 0) + (is_staggered(shape.b, plan.b_copy) ? plan.tile.n : 0);
  return lines * SizeOf(shape.element) / kStaggeredBytesPerNanosecond;
}

// The misaligned narrow elements that pass through a unit's registers in a nanosecond: see kernels/gemm/mma_load.cl.
// That is bound by instructions, or by the loads in flight.
double ShiftedRate(const GemmTile& tile, double together) {
  constexpr double kElementsPerNanosecond = 24;
  constexpr double kLatencyNanoseconds = 600;
  const int sums = tile.m * tile.n * tile.grid_k / GroupSize(tile);
  const double in_flight = together * GroupSize(tile) * std::clamp(1024 / sums, 8, 32);
  return std::min(kElementsPerNanosecond, in_flight / kLatencyNanoseconds);
}

// A unit's time for one group, of which `together` run at once on average.
double Share(const GemmShape& shape, const GemmPlan& plan, double together) {
  const GemmTile& tile = plan.tile;
  const auto depth = static_cast<double>(plan.split_k);
  const double share = depth * tile.m * tile.n / tile.rate + depth * StaggerNanoseconds(shape, plan);
  const int lines =
      (ReadsAligned(shape.a, plan.a_copy) ? 0 : tile.m) + (ReadsAligned(shape.b, plan.b_copy) ? 0 : tile.n);
  if (lines == 0) return share;
  if (IsNarrow(shape.element) && tile.tier == Tier::kMma) return share + depth * lines / ShiftedRate(tile, together);
  // Other elements are copied one by one. Arithmetic hides that only if each of a unit's schedulers has a second warp.
  constexpr double kCopiesPerNanosecond = 8;
  constexpr double kItemsOfOneWarpEach = 128;
  const double copies = depth * lines / kCopiesPerNanosecond;
  return together * GroupSize(tile) <= kItemsOfOneWarpEach ? share + copies : std::max(1.1 * share, copies);
}

// The time of two things that run side by side. The shorter is not quite hidden.
double Overlapped(double first, double second) { return std::max(first, second) + std::min(first, second) / 8; }

}  // namespace

int LaunchCount(const GemmPlan& plan) {
  return 1 + (plan.splits > 1 ? 1 : 0) + (plan.a_copy.ld != 0 ? 1 : 0) + (plan.b_copy.ld != 0 ? 1 : 0);
}

double EstimateNanoseconds(const GemmShape& shape, const GemmPlan& plan, const DeviceInfo& device) {
  const GemmTile& tile = plan.tile;
  // The busiest compute unit decides. It runs its groups in rounds of `resident`, and a last round of few groups cannot
  // keep it busy.
  const Index groups = CeilDiv(TileCount(shape, tile) * shape.batch * plan.splits, device.compute_units);
  const Index rounds = CeilDiv(groups, tile.resident);
  const Index earlier = (rounds - 1) * tile.resident;
  const double shares = static_cast<double>(earlier) + std::max(static_cast<double>(groups - earlier), tile.solo);
  const double arithmetic = shares * Share(shape, plan, static_cast<double>(groups) / static_cast<double>(rounds));

  // No tile is faster than memory.
  const double bandwidth = kBytesPerNanosecondAndUnit * device.compute_units;
  double time = Overlapped(arithmetic, OperandBytes(shape) / bandwidth);
  time += static_cast<double>(rounds) * tile.setup + (tile.tier == Tier::kHopper ? kHopperStartNanoseconds : 0);

  // Whatever goes through scratch is written and read, by launches of its own.
  time += (LaunchCount(plan) - 1) * kLaunchNanoseconds;
  return time + 2 * static_cast<double>(plan.scratch_bytes) / bandwidth;
}

double CallNanoseconds(const GemmPlan& plan, const DeviceInfo& device) {
  return Overlapped(plan.nanoseconds, LaunchCount(plan) * device.enqueue_nanoseconds);
}

}  // namespace twinblast
