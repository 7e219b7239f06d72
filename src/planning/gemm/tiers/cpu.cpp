// The cpu tier: see kernels/gemm/cpu/.
//
// Operands are packed into local memory, block by block, so only split-K needs scratch. Shapes and orientations are
// run-time arguments: a device compiles two kernels for each type. A tile of its table gives the rows, columns and
// depth that are packed at a time.
#include <algorithm>
#include <limits>

#include "planning/gemm/kernels.hpp"
#include "planning/gemm/tier_rules.hpp"
#include "planning/gemm/tiers/decoding.hpp"

namespace twinblast {
namespace {

constexpr int kMostLocalBytes = 512 << 10;
constexpr Index kMostPartialBytes = Index{16} << 20;
constexpr int kThin = 8;

// How a device's registers and local memory are divided. CPU drivers offer about as much local memory as the second
// cache holds, or less.
struct Blocking {
  // `wanted` is as GemmPlan::blocks, or zeros.
  Blocking(const GemmProblem& problem, const DeviceInfo& device, const std::array<int, 3>& wanted) {
    const Element element = problem.element();
    // Between blocks of k the accumulators wait in D, unless that cannot hold them or would have been activated.
    carries = IsNarrow(element) || problem.epilogue.is_fused;
    const auto [wanted_rows, wanted_columns, wanted_depth] = wanted;
    const int vector_bytes = device.vector_bytes >= 64 ? 64 : device.vector_bytes >= 32 ? 32 : 16;
    const int bytes = std::min(device.local_bytes, kMostLocalBytes);
    parts = IsComplex(element) ? 2 : 1;
    const int real_bytes = ValueSizeOf(element) / parts;
    lanes = vector_bytes / real_bytes;
    panel_rows = 2 * lanes / parts;
    // Two vectors of sums for each, which leaves four of 16 registers free. AVX-512 has 32.
    strip_reals = wanted_columns != 0 ? wanted_columns * parts : vector_bytes == 64 ? 12 : 6;
    depth = std::min(wanted_depth != 0 ? wanted_depth : 256, bytes / 16 / vector_bytes * 2);
    depth = std::min(depth, bytes / 8 * 3 / (strip_reals * real_bytes) / 16 * 16);
    panels = bytes / (carries ? 4 : 2) / (depth * 2 * vector_bytes);
    if (wanted_rows != 0) panels = std::clamp(wanted_rows / panel_rows, 1, panels);
    strips = std::clamp(bytes / 8 / (depth * strip_reals * real_bytes), 1, 8);
    carried_columns = bytes / 2 / (panels * 2 * vector_bytes) / strip_reals * strip_reals;
    pool_vectors = std::min(bytes / 2, 64 << 10) / vector_bytes;
  }

  bool carries;
  int parts;
  int lanes;
  int panel_rows;
  int strip_reals;
  int depth;
  int panels;
  int strips;
  int carried_columns;
  int pool_vectors;  // In each of the thin kernel's two arrays.
};

// The sizes that a kernel takes for one side of a tile.
struct Side {
  Index length;
  Index multiple;
  Index most;

  Index Fewest() const { return CeilDiv(length, most); }
  int Cut(Index pieces) const { return static_cast<int>(RoundUp(CeilDiv(length, pieces), multiple)); }
};

// Steps through the powers of two below `last`, then `last`, then past it.
Index NextUpTo(Index count, Index last) { return count == last ? last + 1 : std::min(2 * count, last); }

// Keeps the cut of m, n and k that finishes first. Times are rough, in cycles.
class Search {
 public:
  Search(const GemmProblem& problem, const DeviceInfo& device, const Blocking& blocking, Index scratch_limit)
      : problem_(problem),
        blocking_(blocking),
        scratch_limit_(std::min(scratch_limit, kMostPartialBytes)),
        // In a triangle each core needs a long and a short row of tiles.
        workers_(Index{device.compute_units} * (problem.d.is_triangle || problem.a_block != 0 ? 2 : 1)) {}

  std::optional<GemmPlan> Run(const Side& rows, const Side& columns) {
    constexpr Index kShortestSplit = 512;
    const Index fewest = rows.Fewest() * columns.Fewest();
    if (1.0 * rows.Fewest() * columns.Fewest() * problem_.batch > std::numeric_limits<int>::max() / 4.0) {
      return std::nullopt;
    }
    Try(rows.Cut(rows.Fewest()), columns.Cut(columns.Fewest()), 1);
    if (fewest * problem_.batch >= 8 * workers_) return best_;

    const Index share = CeilDiv(workers_, problem_.batch);
    for (Index splits = 1; splits <= share; splits = NextUpTo(splits, share)) {
      if (splits > 1 && (problem_.a_block != 0 || problem_.is_grouped() || problem_.k < splits * kShortestSplit)) break;
      const Index tiles = CeilDiv(share, splits);
      for (Index cuts = 1; cuts <= tiles; cuts = NextUpTo(cuts, tiles)) {
        const Index across = columns.Fewest() * cuts;
        const Index down = RoundUp(rows.Fewest() * across, tiles) / across;
        Try(rows.Cut(down), columns.Cut(across), splits);
      }
    }
    return best_;
  }

 private:
  void Try(int m, int n, Index splits) {
    GemmPlan plan;
    plan.tile.tier = Tier::kCpu;
    plan.tile.m = m;
    plan.tile.n = n;
    plan.tile.k = blocking_.depth;
    plan.blocks = {blocking_.panels * blocking_.panel_rows, blocking_.strip_reals / blocking_.parts, blocking_.depth};
    if (!CanNumberTiles(problem_, plan.tile)) return;
    plan.splits = splits;
    plan.split_k = CeilDiv(problem_.k, splits);
    const double partials = splits == 1 ? 0 : 1.0 * problem_.m * problem_.n * problem_.batch * splits;
    if (partials * ValueSizeOf(problem_.element()) > scratch_limit_) return;
    plan.scratch_bytes = static_cast<Index>(partials) * ValueSizeOf(problem_.element());

    constexpr double kPackingCycles = 6;  // A vector.
    constexpr double kPartialCycles = 30;
    constexpr double kLaunchCycles = 50'000;
    const double vectors =
        blocking_.parts * (m * (n * blocking_.parts / 2.0) + (m + n) * kPackingCycles) / blocking_.lanes;
    const Index waves = CeilDiv(TileCount(problem_, plan.tile) * problem_.batch * splits, workers_);
    const double cycles = vectors * static_cast<double>(plan.split_k + 1) * waves +
                          partials * kPartialCycles / workers_ + (splits > 1 ? kLaunchCycles : 0);
    plan.nanoseconds = cycles / 3;
    if (!best_ || plan.nanoseconds < best_->nanoseconds) best_ = plan;
  }

  const GemmProblem& problem_;
  const Blocking& blocking_;
  Index scratch_limit_;
  Index workers_;
  std::optional<GemmPlan> best_;
};

// With little to sum, the thin kernel's plain stores would cost more than packing does.
bool IsThin(const GemmProblem& problem) {
  return std::min(problem.m, problem.n) <= kThin && problem.k >= 32 && !problem.d.is_triangle && problem.a_block == 0 &&
         !problem.is_grouped();
}

std::optional<GemmPlan> PlanCpuGemm(const GemmProblem& problem, const DeviceInfo& device, Index scratch_limit,
                                    const std::array<int, 3>& blocks) {
  if (device.local_bytes < kLeastLocalBytes) return std::nullopt;
  const Blocking blocking(problem, device, blocks);
  Search search(problem, device, blocking, scratch_limit);
  if (IsThin(problem)) {
    const Index lines = std::min(problem.m, problem.n);
    const Index elements = blocking.lanes / blocking.parts;
    const auto side = [&](Index length) {
      if (length <= kThin) return Side{length, length, length};
      return Side{length, elements, blocking.pool_vectors / (lines * blocking.parts) * elements};
    };
    return search.Run(side(problem.m), side(problem.n));
  }
  const Index strip_columns = blocking.strip_reals / blocking.parts;
  const Index most_columns = blocking.carries ? blocking.carried_columns : 512 * strip_columns;
  return search.Run({problem.m, blocking.panel_rows, Index{blocking.panels} * blocking.panel_rows},
                    {problem.n, strip_columns, most_columns});
}

KernelLaunch CpuLaunch(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) {
  const Blocking blocking(problem, device, plan.blocks);
  const Index groups = MostGroups(problem, plan);
  if (IsThin(problem)) {
    KernelSpec spec("kernels/gemm/cpu/thin.cl", "CpuThinGemm", problem.element(), 1);
    spec.Define("LANES", blocking.lanes).Define("THIN", kThin).Define("POOL_VECTORS", blocking.pool_vectors);
    return {spec, groups};
  }
  KernelSpec spec("kernels/gemm/cpu/main_loop.cl", "CpuGemm", problem.element(), 1);
  spec.Define("LANES", blocking.lanes).Define("STRIP_REALS", blocking.strip_reals).Define("DEPTH", blocking.depth);
  spec.Define("PANELS", blocking.panels).Define("STRIPS", blocking.strips);
  spec.Define("CARRIED_COLUMNS", blocking.carried_columns);
  return {spec, groups};
}

class Cpu final : public TierRules {
 public:
  constexpr Cpu() : TierRules({"cpu", "the device is a CPU", false, false, false}) {}

  bool RunsOn(const DeviceInfo& device) const override { return device.is_cpu; }
  const char* ShippedTable(const DeviceInfo& /*device*/) const override { return "tuning/cpu.json"; }

  const char* BrokenRule(const GemmTile& tile, Element element) const override {
    const int reals = tile.n * (IsComplex(element) ? 2 : 1);
    if (reals < 4 || reals > 14 || reals % 2 != 0) return "its columns must be an even number of reals, from 4 to 14";
    return tile.k % 16 != 0 ? "its depth must be a multiple of 16" : nullptr;
  }

  int GroupSize(const GemmTile& /*tile*/) const override { return 1; }
  // Its blocks shrink to the device.
  int LocalBytes(const GemmTile& /*tile*/, Element /*element*/) const override { return 0; }

  GemmTiles Candidates(const DeviceInfo& /*device*/, Element element, const GemmPlan& usual) const override {
    const auto [rows, columns, depth] = usual.blocks;
    const int step = IsComplex(element) ? 1 : 2;
    GemmTiles tiles;
    for (const int n : {columns, columns + step, columns - step, columns - 2 * step}) {
      for (const int k : {depth, depth * 3 / 2, depth * 2, depth * 3 / 4, depth / 2}) {
        for (const int share : {1, 2}) tiles.push_back({Tier::kCpu, std::min(rows * depth / k / share, 4096), n, k});
      }
    }
    return tiles;
  }

  std::optional<GemmPlan> OwnPlan(const GemmProblem& problem, const DeviceInfo& device, const GemmTiles& tiles,
                                  Index scratch_limit) const override {
    if (problem.is_encoded) return PlanDecoding(Tier::kCpu, problem, device, scratch_limit);
    std::array<int, 3> blocks{};
    for (const GemmTile& tile : tiles) {
      if (tile.tier == Tier::kCpu) blocks = {tile.m, tile.n, tile.k};
    }
    return PlanCpuGemm(problem, device, scratch_limit, blocks);
  }

  KernelLaunch MainLoop(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) const override {
    return problem.is_encoded ? DecodingLaunch(problem, plan, device) : CpuLaunch(problem, plan, device);
  }
};

constexpr Cpu kRules;

}  // namespace

const TierRules& CpuRules() { return kRules; }

}  // namespace twinblast
