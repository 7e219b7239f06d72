#include "planning/gemm/cost.hpp"

#include <algorithm>

namespace twinblast {
namespace {

// An H100's figures. Only their ratios to the tiles' rates matter, and those are alike on other GPUs.
constexpr double kStepNanoseconds = 2000;
constexpr double kCachedBytesPerNanosecondAndUnit = 46;

// The share of a plan's data that is not in the cache, from the call before or from the launch before. An operand that
// several tiles read takes more room, since each half of the cache keeps what its own units have read.
double Misses(const GemmShape& shape, const GemmPlan& plan, const DeviceInfo& device) {
  constexpr double kAllCachedBytesPerUnit = 295e3;
  constexpr double kNoneCachedBytesPerUnit = 338e3;
  constexpr double kKeptTwice = 0.4;
  const double shared = (shape.n > plan.tile.n ? BytesOf(shape, shape.a, shape.m) : 0) +
                        (shape.m > plan.tile.m ? BytesOf(shape, shape.b, shape.n) : 0);
  const double bytes = OperandBytes(shape) + static_cast<double>(plan.scratch_bytes) + kKeptTwice * shared;
  const double excess = bytes / device.compute_units - kAllCachedBytesPerUnit;
  return std::clamp(excess / (kNoneCachedBytesPerUnit - kAllCachedBytesPerUnit), 0.0, 1.0);
}

double NanosecondsPerByte(double misses, const DeviceInfo& device) {
  constexpr double kUncachedBytesPerNanosecondAndUnit = 21.5;
  return (misses / kUncachedBytesPerNanosecondAndUnit + (1 - misses) / kCachedBytesPerNanosecondAndUnit) /
         device.compute_units;
}

// The least that a group's main loop waits for its loads, of which all but one stage are in flight.
double LatencyNanoseconds(const GemmPlan& plan, double misses) {
  constexpr double kHitNanoseconds = 480;
  constexpr double kMissNanoseconds = 990;
  if (plan.tile.tier < Tier::kMma) return 0;
  const double trips = static_cast<double>(plan.split_k) / plan.tile.k / (plan.tile.stages - 1);
  return trips * (misses * kMissNanoseconds + (1 - misses) * kHitNanoseconds);
}

// What lines that start within a sector add to one unit of k.
double StaggerNanoseconds(const GemmShape& shape, const GemmPlan& plan) {
  if (!OutrunsLoads(shape.element) || plan.tile.tier < Tier::kMma) return 0;
  const auto is_staggered = [&](const GemmShape::Operand& operand, const GemmPlan::Copy& copy) {
    return copy.ld != 0 ? IsStaggered(shape.element, copy.ld) : operand.aligned && operand.staggered;
  };
  const int lines =
      (is_staggered(shape.a, plan.a_copy) ? plan.tile.m : 0) + (is_staggered(shape.b, plan.b_copy) ? plan.tile.n : 0);
  const double bytes_per_nanosecond = plan.tile.tier == Tier::kHopper ? 128 : 90;
  return lines * SizeOf(shape.element) / bytes_per_nanosecond;
}

// The misaligned narrow elements that pass through a unit's registers in a nanosecond: see kernels/gemm/mma_load.cl.
// That is bound by instructions, or by the loads in flight.
double ShiftedRate(const GemmTile& tile, double together) {
  constexpr double kElementsPerNanosecond = 18;
  constexpr double kLatencyNanoseconds = 500;
  const int sums = tile.m * tile.n * tile.grid_k / GroupSize(tile);
  const double in_flight = together * GroupSize(tile) * std::clamp(1024 / sums, 8, 32);
  return std::min(kElementsPerNanosecond, in_flight / kLatencyNanoseconds);
}

// A tile's rate is that on a full device, where the cache holds the hopper tier's small tiles back. This is what a main
// loop saves, once its stages are full, while few units are `busy`. Loops that read a fresh copy are not known to gain.
double SavedNanoseconds(const GemmShape& shape, const GemmPlan& plan, double busy) {
  constexpr double kMostGain = 0.55;  // With half of the units idle. With a quarter there is none.
  constexpr double kTensorBytesPerNanosecond = 7000;
  const GemmTile& tile = plan.tile;
  if (tile.tier != Tier::kHopper || plan.a_copy.ld != 0 || plan.b_copy.ld != 0) return 0;
  const double unhindered = tile.rate * (1 + kMostGain * std::clamp(3 - 4 * busy, 0.0, 1.0));
  const double rate = std::max(tile.rate, std::min(unhindered, kTensorBytesPerNanosecond / SizeOf(shape.element)));
  const auto depth = static_cast<double>(std::max<Index>(plan.split_k - Index{tile.stages} * tile.k, 0));
  return depth * tile.m * tile.n * (1 / tile.rate - 1 / rate);
}

// A shallow tile sums no more than k, and is no slower for misaligned operands.
double ShallowNanoseconds(const GemmShape& shape, const GemmTile& tile) {
  constexpr double kStepsOfEpilogue = 3;
  return (static_cast<double>(shape.k) + kStepsOfEpilogue) * tile.m * tile.n / tile.rate;
}

// A unit's time for one group's main loop, of which `together` run at once on average.
double LoopNanoseconds(const GemmShape& shape, const GemmPlan& plan, double together) {
  const GemmTile& tile = plan.tile;
  if (tile.is_shallow()) return ShallowNanoseconds(shape, tile);
  const auto depth = static_cast<double>(plan.split_k);
  const double share = depth * tile.m * tile.n / tile.rate + depth * StaggerNanoseconds(shape, plan);
  const int lines =
      (ReadsAligned(shape.a, plan.a_copy) ? 0 : tile.m) + (ReadsAligned(shape.b, plan.b_copy) ? 0 : tile.n);
  if (lines == 0) return share;
  if (IsNarrow(shape.element) && tile.tier == Tier::kMma) {
    // Each line takes a chunk more than its length, which counts where lines are as short as a tile's side.
    const auto excess = [&](const GemmShape::Operand& operand, const GemmPlan::Copy& copy) {
      return ReadsAligned(operand, copy) || operand.along_k ? 0 : kWideBytes / SizeOf(shape.element);
    };
    const int elements = lines + excess(shape.a, plan.a_copy) + excess(shape.b, plan.b_copy);
    return share + depth * elements / ShiftedRate(tile, together);
  }
  // Other elements are copied one by one. Arithmetic hides that only if each of a unit's schedulers has a second warp.
  constexpr double kCopiesPerNanosecond = 8;
  constexpr double kItemsOfOneWarpEach = 128;
  const double copies = depth * lines / kCopiesPerNanosecond;
  return together * GroupSize(tile) <= kItemsOfOneWarpEach ? share + copies : std::max(1.1 * share, copies);
}

// What storing elements one by one adds to a group. In a shallow product that takes longer than summing them.
double StoreNanoseconds(const GemmShape& shape, const GemmTile& tile) {
  constexpr double kNarrowElementsPerNanosecond = 4;
  const auto elements = static_cast<double>(std::min<Index>(tile.m, shape.m) * std::min<Index>(tile.n, shape.n));
  if (IsNarrow(shape.element)) return tile.tier == Tier::kMma ? elements / kNarrowElementsPerNanosecond : 0;
  if (tile.tier != Tier::kPortable || tile.is_shallow() || (shape.c_aligned && !shape.c_triangle)) return 0;
  // A work-item holds runs of neighbours, and each element of a run sends the same sectors to the cache again.
  const int size = SizeOf(shape.element);
  const int run = std::min(tile.m / tile.grid_m, kWideBytes / size);
  return (run - 1) * elements * size / kCachedBytesPerNanosecondAndUnit;
}

// The time of two things that run side by side. The shorter is not quite hidden.
double Overlapped(double first, double second) { return std::max(first, second) + std::min(first, second) / 8; }

}  // namespace

int LaunchCount(const GemmPlan& plan) {
  const auto is_plain = [](const GemmPlan::Copy& copy) { return copy.ld != 0 && !copy.transposed; };
  const int transpositions = (plan.a_copy.transposed ? 1 : 0) + (plan.b_copy.transposed ? 1 : 0);
  return transpositions + (is_plain(plan.a_copy) || is_plain(plan.b_copy) ? 1 : 0) + (plan.splits > 1 ? 2 : 1);
}

double EstimateNanoseconds(const GemmShape& shape, const GemmPlan& plan, const DeviceInfo& device) {
  const GemmTile& tile = plan.tile;
  // The busiest compute unit decides. It runs its groups in rounds of `resident`, and a last round of few groups cannot
  // keep it busy.
  const Index all_groups = TileCount(shape, tile) * shape.batch * plan.splits;
  const Index groups = CeilDiv(all_groups, device.compute_units);
  const Index rounds = CeilDiv(groups, tile.resident);
  const Index earlier = (rounds - 1) * tile.resident;
  const double shares = static_cast<double>(earlier) + std::max(static_cast<double>(groups - earlier), tile.solo);
  const double together = static_cast<double>(groups) / static_cast<double>(rounds);
  const double arithmetic = shares * (LoopNanoseconds(shape, plan, together) + StoreNanoseconds(shape, tile)) -
                            SavedNanoseconds(shape, plan, static_cast<double>(all_groups) / device.compute_units);

  // No tile is faster than memory.
  const double misses = Misses(shape, plan, device);
  const double per_byte = NanosecondsPerByte(misses, device);
  const double loops = std::max(arithmetic, static_cast<double>(rounds) * LatencyNanoseconds(plan, misses));
  const double time = Overlapped(loops, OperandBytes(shape) * per_byte) + static_cast<double>(rounds) * tile.setup;

  // Whatever goes through scratch is a step of its own, even where two copies share a launch. Partial sums are written
  // during the main loop.
  const int steps = (plan.splits > 1 ? 1 : 0) + (plan.a_copy.ld != 0 ? 1 : 0) + (plan.b_copy.ld != 0 ? 1 : 0);
  constexpr double kPassesOfCopies = 2.7;
  constexpr double kPassesOfPartials = 1.4;
  const auto copies = static_cast<double>(plan.splits > 1 ? plan.partials_start : plan.scratch_bytes);
  const double partials = static_cast<double>(plan.scratch_bytes) - copies;
  return time + steps * kStepNanoseconds + (kPassesOfCopies * copies + kPassesOfPartials * partials) * per_byte;
}

double CallNanoseconds(const GemmPlan& plan, const DeviceInfo& device) {
  const int launches = LaunchCount(plan);
  return Overlapped(plan.nanoseconds + launches * device.gap_nanoseconds, launches * device.enqueue_nanoseconds);
}

}  // namespace twinblast
