#include "planning/gemm/tiers/hopper_cost.hpp"

#include <algorithm>
#include <cmath>

#include "planning/gemm/cost.hpp"
#include "planning/gemm/kernels.hpp"

namespace twinblast {
namespace {

// The time of things that run side by side: the longest, and more where another is nearly as long.
double Slowest(std::initializer_list<double> times) {
  double sum = 0;
  for (const double time : times) sum += time * time * time * time;
  return std::sqrt(std::sqrt(sum));
}

// The same for the parts of a pipeline, which hide each other better.
double Narrowest(std::initializer_list<double> times) {
  double sum = 0;
  for (const double time : times) sum += (time * time * time * time) * (time * time * time * time);
  return std::sqrt(std::sqrt(std::sqrt(sum)));
}

// What a tile has of D, and the share of the units that have a tile.
struct Load {
  double rows, columns, busy;
  double turns;  // The tiles of the busiest unit.
  double mates;  // The busy units of the busiest pair. Groups go to different pairs first.
};

Load LoadOf(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) {
  const Index groups = GroupCount(problem, plan);
  const auto turns = static_cast<double>(CeilDiv(groups, device.compute_units));
  return {static_cast<double>(std::min<Index>(plan.rows(), problem.m)),
          static_cast<double>(std::min<Index>(plan.tile.n, problem.n)),
          static_cast<double>(groups) / turns / device.compute_units, turns,
          2 * groups > device.compute_units ? 2.0 : 1.0};
}

// What a line costs the cache, as a share of one that a group outside any cluster reads. `sharers` groups load it at
// once, and `readers` clusters do so in all. Where a few clusters ask for a line that each leaves unshared, it is dear.
// The likely cause is that they lie apart, where single groups would be neighbours whose requests are merged.
double CostOfLine(int sharers, Index readers, const GemmPlan::Cluster& cluster) {
  constexpr double kCostInTwo = 0.885;
  constexpr double kCostInFour = 0.524;
  constexpr double kCostOfReadingApart = 0.524;
  constexpr double kFewReaders = 5.11;
  if (sharers > 1) return sharers == 2 ? kCostInTwo : kCostInFour;
  return cluster.size() == 1 ? 1 : 1 + kCostOfReadingApart * std::min(kFewReaders / static_cast<double>(readers), 1.0);
}

// One step along k.
struct Step {
  // The lines that a unit takes, those that it asks for itself, and its share of those that come from memory.
  double lines, own_lines, cold_lines;
  // The times of the tensor cores and of the cache.
  double products, cache;
};

// FP8's loop has only the full width.
double ProductsNanoseconds(const GemmProblem& problem, const GemmPlan& plan) {
  return (problem.is_float8() ? plan.tile.m : plan.rows()) * plan.tile.n * plan.tile.k / plan.tile.rate;
}

// A full device is held back by its power.
constexpr double kGainWhenIdle = 0.17;

Step StepOf(const GemmProblem& problem, const GemmPlan& plan, const Load& load) {
  // Lines of 128 bytes, as the cache gives them to all units.
  constexpr double kCachesNanosecondsPerLine = 1.35;
  // From tile to tile, neighbours outside clusters fall out of step.
  constexpr double kCostOfDrifting = 0.0742;
  constexpr double kCostOfSkewedLine = 1.42;
  constexpr double kCostOfSharedSkewedLine = 1.35;
  // Where rows are contiguous they come in boxes of 64, which in a narrowed tile straddle the cache's lines.
  const double skew = plan.narrowing == 0 ? 1 : plan.cluster.n > 1 ? kCostOfSharedSkewedLine : kCostOfSkewedLine;
  const double a_lines =
      problem.a.k_major || plan.a_copy.transposed ? load.rows : std::ceil(load.rows / 64) * 64 * skew;
  const GemmTile span = plan.Span();
  const Index readers_of_a = CeilDiv(problem.n, span.n);
  const Index readers_of_b = CeilDiv(problem.m, span.m);
  const double fetched = a_lines * CostOfLine(plan.cluster.n, readers_of_a, plan.cluster) +
                         load.columns * CostOfLine(plan.cluster.m, readers_of_b, plan.cluster);
  const double cold_lines = load.rows / static_cast<double>(readers_of_a * plan.cluster.n) +
                            load.columns / static_cast<double>(readers_of_b * plan.cluster.m);
  const double drift = load.turns > 1 && plan.cluster.size() == 1 ? kCostOfDrifting : 0;
  return {a_lines + load.columns, a_lines / plan.cluster.n + load.columns / plan.cluster.m, cold_lines,
          ProductsNanoseconds(problem, plan), kCachesNanosecondsPerLine * fetched * (1 + drift) * load.busy};
}

double StepNanoseconds(const GemmProblem& problem, const GemmPlan& plan, const Load& load, double misses) {
  // Two units share a way to memory, so a few more groups than there are pairs are slower than a few less.
  constexpr double kPairsNanosecondsPerLine = 0.433;
  constexpr double kPairsNanosecondsPerColdLine = 1.31;
  constexpr double kLoopNanoseconds = 99.5;
  // A stage is full once its first line has come from memory, and then all the others. The table's stages rank plans
  // better than those of their rings.
  constexpr double kMissNanoseconds = 690;
  constexpr double kFillNanosecondsPerLine = 0.174;
  const GemmTile& tile = plan.tile;
  const Step step = StepOf(problem, plan, load);
  const double fill = kMissNanoseconds * (1 + misses) / 2 + kFillNanosecondsPerLine * step.lines;
  return Narrowest({step.products * (1 - kGainWhenIdle * (1 - load.busy * load.columns / tile.n)),
                    kPairsNanosecondsPerLine * load.mates * step.own_lines,
                    kPairsNanosecondsPerColdLine * load.mates * misses * step.cold_lines, step.cache,
                    kLoopNanoseconds / tile.resident, fill / ((tile.stages - 1) * tile.resident)});
}

double EpilogueNanoseconds(const GemmProblem& problem, const GemmPlan& plan, const Load& load) {
  // Each element of 16 bits costs the first, and the others times as much again.
  constexpr double kStoreNanoseconds = 0.0166;
  constexpr double kCostOfReading = 2.8;
  constexpr double kCostOfFusion = 4.5;
  constexpr double kCostOfTurning = 0.327;
  constexpr double kCostOfLanes = 2;
  // A warpgroup with two blocks waits for C four times.
  constexpr double kCostOfReadingBlocks = 2.85;
  double cost = SizeOf(MainLoopOutput(problem, plan)) / 2.0;
  if (!IsUnfinished(problem, plan)) {
    cost += (problem.epilogue.reads_c ? cost * kCostOfReading : 0) + (problem.epilogue.is_fused ? kCostOfFusion : 0);
  }
  cost += (plan.is_turned ? kCostOfTurning : 0) + (StoresWideRuns(problem, plan) ? 0 : kCostOfLanes);
  if (problem.epilogue.reads_c && BlocksOf(plan.tile) > 1) cost *= kCostOfReadingBlocks;
  return kStoreNanoseconds * cost * load.rows * load.columns / plan.cluster.k;
}

// Groups that need not build their maps start before the launch before has ended: once a group of that has left, or
// even beside it.
constexpr double kGainOfStartingEarly = 700;
constexpr double kGainOfStartingBeside = 1030;

// What the launch pays once.
double FixedNanoseconds(const GemmProblem& problem, const GemmPlan& plan, const Load& load, const DeviceInfo& device) {
  constexpr double kSharerNanoseconds = 26.3;
  constexpr double kSplitNanoseconds = 88.4;
  constexpr double kNanosecondsPerSentValue = 0.116;
  const int parts = plan.cluster.k;
  const double sent = plan.rows() * load.columns * (parts - 1) / parts;
  const double gain =
      GroupsThatFit(plan.tile, problem.element(), device) > 1 ? kGainOfStartingBeside : kGainOfStartingEarly;
  return (device.has_host_maps ? -std::min(gain, plan.tile.setup) : 0) +
         (plan.cluster.m * plan.cluster.n - 1) * kSharerNanoseconds +
         (parts > 1 ? kSplitNanoseconds + kNanosecondsPerSentValue * sent : 0);
}

}  // namespace

// Cold operands are a microsecond away, so more stages help. But where the cache or memory is the bound, those that
// this does not need cost up to a sixth. The likely cause is that groups drift apart, and fewer of their requests are
// merged.
HopperRing BestRing(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) {
  constexpr double kCachesLatencyNanoseconds = 950;
  constexpr double kMemorysLatencyNanoseconds = 1600;
  constexpr double kLeastShare = 0.9;
  // One is read, and one is handed back a step late.
  constexpr int kStagesInUse = 2;
  constexpr int kFewest = 5;
  const Load load = LoadOf(problem, plan, device);
  const Step step = StepOf(problem, plan, load);
  HopperRing ring = LongestRing(problem, plan, device);
  const auto shorten = [&](double latency, double time, int fewest) {
    if (time <= kLeastShare * step.products) return;
    ring.stages = std::min(ring.stages, std::max(static_cast<int>(std::ceil(latency / time)) + kStagesInUse, fewest));
  };
  // Small tiles wait for memory more than for the cache.
  shorten(kCachesLatencyNanoseconds, step.cache, plan.tile.n == 64 ? std::max(plan.tile.stages, kFewest) : kFewest);
  const double bytes = kLineBytes * step.cold_lines * load.busy * device.compute_units;
  shorten(kMemorysLatencyNanoseconds, bytes * NanosecondsPerByte(1, device), kFewest);
  return ring;
}

double LeastHopperNanoseconds(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) {
  const auto turns = static_cast<double>(CeilDiv(GroupCount(problem, plan), device.compute_units));
  const double steps = turns * static_cast<double>(plan.depth()) / plan.tile.k;
  return steps * ProductsNanoseconds(problem, plan) * (1 - kGainWhenIdle) + plan.tile.setup - kGainOfStartingBeside;
}

double HopperNanoseconds(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device, double misses) {
  constexpr double kStaggeredBytesPerNanosecond = 128;
  // Groups that start beside those of the launch before may come to share a unit while another stands idle.
  // Clusters are spread more evenly.
  constexpr double kCostOfCrowdingInClusters = 0.317;
  constexpr double kCostOfCrowding = 0.76;
  const GemmTile& tile = plan.tile;
  const Load load = LoadOf(problem, plan, device);
  const double turns = load.turns;
  const bool is_crowded =
      device.has_host_maps && tile.resident == 1 && GroupsThatFit(tile, problem.element(), device) > 1;
  const double crowding = !is_crowded ? 0 : plan.cluster.size() > 1 ? kCostOfCrowdingInClusters : kCostOfCrowding;
  const double step = StepNanoseconds(problem, plan, load, misses) * (1 + crowding * load.busy);
  const double loop = static_cast<double>(plan.depth()) / tile.k * step +
                      StaggeredBytes(problem, plan) / plan.cluster.k / kStaggeredBytesPerNanosecond;
  const double epilogue = EpilogueNanoseconds(problem, plan, load);
  // The loaders run ahead of a later tile.
  constexpr double kShareOfLaterSetups = 0.292;
  double tiles = turns * (loop + epilogue) + (turns - 1) * kShareOfLaterSetups * tile.setup;
  // A second team or group multiplies while the first does all else.
  if (tile.grid_m * tile.resident > 1 && turns > 1)
    tiles = turns * std::max(loop, (loop + epilogue + tile.setup) / 2) + epilogue;
  const double read =
      problem.epilogue.reads_c ? Elements(problem.m, problem.n, problem.batch) * SizeOf(problem.d.type) : 0;
  const double memory = (OperandBytes(problem) + read) * NanosecondsPerByte(misses, device);
  const double launch = Slowest({tiles, memory}) + tile.setup + FixedNanoseconds(problem, plan, load, device);
  constexpr double kShortestNanoseconds = 1800;
  return Slowest({launch, kShortestNanoseconds});
}

}  // namespace twinblast
