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
};

Load LoadOf(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) {
  const Index groups = GroupCount(problem, plan);
  const auto turns = static_cast<double>(CeilDiv(groups, device.compute_units));
  return {static_cast<double>(std::min<Index>(plan.rows(), problem.m)),
          static_cast<double>(std::min<Index>(plan.tile.n, problem.n)),
          static_cast<double>(groups) / turns / device.compute_units, turns};
}

// What a line costs the cache, as a share of one that a single group reads. `sharers` groups load it at once, and
// `readers` clusters do so in all. The cache merges the requests of many.
double CostOfLine(int sharers, Index readers) {
  constexpr double kCostOfSharedLine = 0.59;
  constexpr double kCostOfMergedLine = 0.45;
  constexpr double kUnmergedReaders = 5;
  const double unmerged = std::min(kUnmergedReaders / static_cast<double>(readers), 1.0);
  const double shared = sharers == 1 ? 1 : sharers == 2 ? kCostOfSharedLine : kCostOfSharedLine * kCostOfSharedLine;
  return shared * (kCostOfMergedLine + (1 - kCostOfMergedLine) * unmerged);
}

// One step along k: the lines that a unit takes, and the times of the tensor cores and of the cache.
struct Step {
  double lines, products, cache;
};

Step StepOf(const GemmProblem& problem, const GemmPlan& plan, const Load& load) {
  constexpr double kCostOfRowLeftOut = 0.27;
  // Lines of 128 bytes, as the cache gives them to all units.
  constexpr double kCachesNanosecondsPerLine = 2.45;
  constexpr double kCostOfSkewedLine = 1.7;
  constexpr double kCostOfSharedSkewedLine = 1.23;
  const GemmTile& tile = plan.tile;
  // FP8's loop has only the full width.
  const double products =
      (plan.rows() + (problem.is_float8() ? 1 : kCostOfRowLeftOut) * plan.narrowing) * tile.n * tile.k / tile.rate;
  // Where rows are contiguous they come in boxes of 64, which in a narrowed tile straddle the cache's lines.
  const double skew = plan.narrowing == 0 ? 1 : plan.cluster.n > 1 ? kCostOfSharedSkewedLine : kCostOfSkewedLine;
  const double a_lines =
      problem.a.k_major || plan.a_copy.transposed ? load.rows : std::ceil(load.rows / 64) * 64 * skew;
  const GemmTile span = plan.Span();
  const double fetched = a_lines * CostOfLine(plan.cluster.n, CeilDiv(problem.n, span.n)) +
                         load.columns * CostOfLine(plan.cluster.m, CeilDiv(problem.m, span.m));
  return {a_lines + load.columns, products, kCachesNanosecondsPerLine * fetched * load.busy};
}

double StepNanoseconds(const GemmProblem& problem, const GemmPlan& plan, const Load& load, double misses) {
  // A full device is held back by its power.
  constexpr double kGainWhenIdle = 0.11;
  constexpr double kUnitsNanosecondsPerLine = 0.29;
  constexpr double kLoopNanoseconds = 66;
  // A stage is full once its first line has come from memory, and then all the others. The table's stages rank plans
  // better than those of their rings.
  constexpr double kMissNanoseconds = 800;
  constexpr double kFillNanosecondsPerLine = 1;
  const GemmTile& tile = plan.tile;
  const Step step = StepOf(problem, plan, load);
  const double fill = kMissNanoseconds * (1 + misses) / 2 + kFillNanosecondsPerLine * step.lines;
  return Narrowest({step.products * (1 - kGainWhenIdle * (1 - load.busy * load.columns / tile.n)),
                    kUnitsNanosecondsPerLine * step.lines, step.cache, kLoopNanoseconds / tile.resident,
                    fill / ((tile.stages - 1) * tile.resident)});
}

double EpilogueNanoseconds(const GemmProblem& problem, const GemmPlan& plan, const Load& load) {
  // Each element of 16 bits costs the first, and the others times as much again.
  constexpr double kStoreNanoseconds = 0.0166;
  constexpr double kCostOfReading = 2.8;
  constexpr double kCostOfFusion = 4.5;
  constexpr double kCostOfTurning = 1;
  constexpr double kCostOfLanes = 2;
  double cost = SizeOf(MainLoopOutput(problem, plan)) / 2.0;
  if (!IsUnfinished(problem, plan)) {
    cost += (problem.epilogue.reads_c ? cost * kCostOfReading : 0) + (problem.epilogue.is_fused ? kCostOfFusion : 0);
  }
  cost += (plan.is_turned ? kCostOfTurning : 0) + (StoresWideRuns(problem, plan) ? 0 : kCostOfLanes);
  return kStoreNanoseconds * cost * load.rows * load.columns / plan.cluster.k;
}

// What the launch pays once.
double FixedNanoseconds(const GemmProblem& problem, const GemmPlan& plan, const Load& load, const DeviceInfo& device) {
  // Beside the other tiers, groups build their own maps, or else start before the launch before has ended.
  constexpr double kOwnMapsNanoseconds = 1000;
  constexpr double kGainOfStartingBeside = 840;
  constexpr double kGainOfStartingEarly = 130;
  constexpr double kSharerNanoseconds = 94;
  constexpr double kSplitNanoseconds = 150;
  constexpr double kNanosecondsPerSentValue = 0.24;
  const int parts = plan.cluster.k;
  const double sent = plan.rows() * load.columns * (parts - 1) / parts;
  const double gain =
      GroupsThatFit(plan.tile, problem.element(), device) > 1 ? kGainOfStartingBeside : kGainOfStartingEarly;
  return (device.has_host_maps ? -std::min(gain, plan.tile.setup) : kOwnMapsNanoseconds) +
         (plan.cluster.m * plan.cluster.n - 1) * kSharerNanoseconds +
         (parts > 1 ? kSplitNanoseconds + kNanosecondsPerSentValue * sent : 0);
}

}  // namespace

// Cold operands are a microsecond away, so more stages help. But where the cache is the bound, those that this does not
// need cost up to a tenth. The likely cause is that groups drift apart, and the cache merges fewer of their requests.
HopperRing BestRing(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) {
  constexpr double kLatencyNanoseconds = 950;
  constexpr double kLeastShareOfCache = 0.9;
  // One is read, and one is handed back a step late.
  constexpr int kStagesInUse = 2;
  // Tiles of one warpgroup wait for memory more than for the cache.
  const int fewest = plan.tile.grid_n == 1 ? plan.tile.stages : std::min(plan.tile.stages, 5);
  HopperRing ring = LongestRing(problem, plan, device);
  const Step step = StepOf(problem, plan, LoadOf(problem, plan, device));
  if (step.cache > kLeastShareOfCache * step.products) {
    const int needed = static_cast<int>(std::ceil(kLatencyNanoseconds / step.cache)) + kStagesInUse;
    ring.stages = std::min(ring.stages, std::max(needed, fewest));
  }
  return ring;
}

double HopperNanoseconds(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device, double misses) {
  constexpr double kStaggeredBytesPerNanosecond = 128;
  // Groups that start beside those of the launch before may come to share a unit while another stands idle.
  // Clusters are spread more evenly.
  constexpr double kCostOfCrowdingInClusters = 0.18;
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
  // A second team or group multiplies during the epilogues of the first. One that has no tile is only in the way.
  constexpr double kCostOfIdleTeam = 1.04;
  double tiles = turns * (loop + epilogue);
  if (tile.grid_m * tile.resident > 1) {
    tiles = turns > 1 ? turns * std::max(loop, (loop + epilogue) / 2) + epilogue : kCostOfIdleTeam * tiles;
  }
  const double read =
      problem.epilogue.reads_c ? Elements(problem.m, problem.n, problem.batch) * SizeOf(problem.d.type) : 0;
  const double memory = (OperandBytes(problem) + read) * NanosecondsPerByte(misses, device);
  const double launch = Slowest({tiles + std::ceil(turns / tile.resident) * tile.setup, memory}) +
                        FixedNanoseconds(problem, plan, load, device);
  constexpr double kShortestNanoseconds = 1800;
  return Slowest({launch, kShortestNanoseconds});
}

}  // namespace twinblast
