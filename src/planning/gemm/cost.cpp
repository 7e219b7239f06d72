#include "planning/gemm/cost.hpp"

#include <algorithm>

#include "planning/compute_unit.hpp"
#include "planning/gemm/tier_rules.hpp"

namespace twinblast {
namespace {

constexpr double kStepNanoseconds = 2000;

// The share of a plan's data that is not in the cache, from the call before or from the launch before. An operand that
// several tiles read takes more room, since each half of the cache keeps what its own units have read.
double Misses(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) {
  constexpr double kFillWithAllCached = 0.743;
  constexpr double kFillWithNoneCached = 0.851;
  constexpr double kKeptTwice = 0.4;
  const double shared = (problem.n > plan.tile.n ? BytesOf(problem, problem.a, problem.m) : 0) +
                        (problem.m > plan.tile.m ? BytesOf(problem, problem.b, problem.n) : 0);
  const double bytes = OperandBytes(problem) + static_cast<double>(plan.scratch_bytes) + kKeptTwice * shared;
  const double fill = bytes / device.compute_units / MemoryShareOf(device).cache_bytes;
  return std::clamp((fill - kFillWithAllCached) / (kFillWithNoneCached - kFillWithAllCached), 0.0, 1.0);
}

// The least that a group's main loop waits for its loads, of which all but one stage are in flight.
double LatencyNanoseconds(const GemmPlan& plan, double misses) {
  constexpr double kHitNanoseconds = 480;
  constexpr double kMissNanoseconds = 990;
  if (!FactsOf(plan.tile.tier).uses_tensor_cores) return 0;
  const double trips = static_cast<double>(plan.depth()) / plan.tile.k / (plan.tile.stages - 1);
  return trips * (misses * kMissNanoseconds + (1 - misses) * kHitNanoseconds);
}

// The time of two things that run side by side. The shorter is not quite hidden.
double Overlapped(double first, double second) { return std::max(first, second) + std::min(first, second) / 8; }

}  // namespace

double NanosecondsPerByte(double misses, const DeviceInfo& device) {
  constexpr double kShareOfPeak = 0.847;
  return (misses / (kShareOfPeak * MemoryShareOf(device).bytes_per_nanosecond) +
          (1 - misses) / kCachedBytesPerNanosecondAndUnit) /
         device.compute_units;
}

double ArithmeticNanoseconds(const GemmPlan& plan) {
  return static_cast<double>(plan.split_k) * plan.tile.m * plan.tile.n / plan.tile.rate;
}

// Arithmetic hides such loads only if each of a unit's schedulers has a second warp.
double WithElementLoads(double loop, const GemmProblem& problem, const GemmPlan& plan, double together) {
  constexpr double kLoadsPerNanosecond = 8;
  constexpr double kItemsOfOneWarpEach = 128;
  const GemmTile& tile = plan.tile;
  const int lines =
      (ReadsAligned(problem.a, plan.a_copy) ? 0 : tile.m) + (ReadsAligned(problem.b, plan.b_copy) ? 0 : tile.n);
  if (lines == 0) return loop;
  const double loads = static_cast<double>(plan.split_k) * lines / kLoadsPerNanosecond;
  return together * GroupSize(tile) <= kItemsOfOneWarpEach ? loop + loads : std::max(1.1 * loop, loads);
}

double StaggeredBytes(const GemmProblem& problem, const GemmPlan& plan) {
  const auto bytes = [](const GemmProblem::Input& input, const GemmPlan::Copy& copy, int side) {
    const bool is_staggered = copy.ld != 0 ? IsStaggered(input.type, copy.ld) : input.aligned && input.staggered;
    return is_staggered && OutrunsLoads(input.type) ? side * SizeOf(input.type) : 0;
  };
  return static_cast<double>(plan.split_k) *
         (bytes(problem.a, plan.a_copy, plan.tile.m) + bytes(problem.b, plan.b_copy, plan.tile.n));
}

double StoredElements(const GemmProblem& problem, const GemmTile& tile) {
  return static_cast<double>(std::min<Index>(tile.m, problem.m) * std::min<Index>(tile.n, problem.n));
}

int LaunchCount(const GemmPlan& plan) {
  if (plan.method == GemmPlan::Method::kPieces) return plan.panel.launches;
  const auto is_plain = [](const GemmPlan::Copy& copy) { return copy.ld != 0 && !copy.transposed; };
  const int transpositions = (plan.a_copy.transposed ? 1 : 0) + (plan.b_copy.transposed ? 1 : 0);
  return transpositions + (is_plain(plan.a_copy) || is_plain(plan.b_copy) ? 1 : 0) + (plan.splits > 1 ? 2 : 1);
}

// The busiest compute unit decides. It runs its groups in waves of `resident`, and a last wave of few groups cannot
// keep it busy. No tile is faster than memory.
double WavesNanoseconds(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device, double misses) {
  const GemmTile& tile = plan.tile;
  const Index groups = CeilDiv(GroupCount(problem, plan), device.compute_units);
  const Index waves = CeilDiv(groups, tile.resident);
  const Index earlier = (waves - 1) * tile.resident;
  const double shares = static_cast<double>(earlier) + std::max(static_cast<double>(groups - earlier), tile.solo);
  const double together = static_cast<double>(groups) / static_cast<double>(waves);
  const double arithmetic = shares * RulesOf(tile.tier).GroupNanoseconds(problem, plan, together);
  const double loops = std::max(arithmetic, static_cast<double>(waves) * LatencyNanoseconds(plan, misses));
  return Overlapped(loops, OperandBytes(problem) * NanosecondsPerByte(misses, device)) +
         static_cast<double>(waves) * tile.setup;
}

double EstimateNanoseconds(const GemmProblem& given, const GemmPlan& plan, const DeviceInfo& device) {
  const GemmProblem problem = AsPlanned(given, plan);
  const double misses = Misses(problem, plan, device);
  const double per_byte = NanosecondsPerByte(misses, device);
  // Narrow operands are mostly a model's weights, which have left the cache by their next use.
  const double time =
      RulesOf(plan.tile.tier).Nanoseconds(problem, plan, device, IsNarrow(problem.element()) ? 1 : misses);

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
