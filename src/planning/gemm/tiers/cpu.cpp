#include "planning/gemm/tiers/cpu.hpp"

#include <algorithm>
#include <limits>

namespace twinblast {
namespace {

constexpr int kMostLocalBytes = 512 << 10;
constexpr Index kMostPartialBytes = Index{16} << 20;
constexpr int kThin = 8;

// How a device's registers and local memory are divided. CPU drivers offer about as much local memory as the second
// cache holds, or less.
struct Blocking {
  // `wanted` is as GemmPlan::cpu_blocks, or zeros.
  Blocking(Element element, const DeviceInfo& device, const std::array<int, 3>& wanted) {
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
    panels = bytes / (IsNarrow(element) ? 4 : 2) / (depth * 2 * vector_bytes);
    if (wanted_rows != 0) panels = std::clamp(wanted_rows / panel_rows, 1, panels);
    strips = std::clamp(bytes / 8 / (depth * strip_reals * real_bytes), 1, 8);
    carried_columns = bytes / 2 / (panels * 2 * vector_bytes) / strip_reals * strip_reals;
    pool_vectors = std::min(bytes / 2, 64 << 10) / vector_bytes;
  }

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
  Search(const GemmShape& shape, const DeviceInfo& device, const Blocking& blocking, Index scratch_limit)
      : shape_(shape),
        blocking_(blocking),
        scratch_limit_(std::min(scratch_limit, kMostPartialBytes)),
        // In a triangle each core needs a long and a short row of tiles.
        workers_(Index{device.compute_units} * (shape.c_triangle || shape.a_block != 0 ? 2 : 1)) {}

  std::optional<GemmPlan> Run(const Side& rows, const Side& columns) {
    constexpr Index kShortestSplit = 512;
    const Index fewest = rows.Fewest() * columns.Fewest();
    if (1.0 * rows.Fewest() * columns.Fewest() * shape_.batch > std::numeric_limits<int>::max() / 4.0) {
      return std::nullopt;
    }
    Try(rows.Cut(rows.Fewest()), columns.Cut(columns.Fewest()), 1);
    if (fewest * shape_.batch >= 8 * workers_) return best_;

    const Index share = CeilDiv(workers_, shape_.batch);
    for (Index splits = 1; splits <= share; splits = NextUpTo(splits, share)) {
      if (splits > 1 && (shape_.a_block != 0 || shape_.k < splits * kShortestSplit)) break;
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
    plan.cpu_blocks = {blocking_.panels * blocking_.panel_rows, blocking_.strip_reals / blocking_.parts,
                       blocking_.depth};
    plan.splits = splits;
    plan.split_k = CeilDiv(shape_.k, splits);
    const double partials = splits == 1 ? 0 : 1.0 * shape_.m * shape_.n * shape_.batch * splits;
    if (partials * ValueSizeOf(shape_.element) > scratch_limit_) return;
    plan.scratch_bytes = static_cast<Index>(partials) * ValueSizeOf(shape_.element);

    constexpr double kPackingCycles = 6;  // A vector.
    constexpr double kPartialCycles = 30;
    constexpr double kLaunchCycles = 50'000;
    const double vectors =
        blocking_.parts * (m * (n * blocking_.parts / 2.0) + (m + n) * kPackingCycles) / blocking_.lanes;
    const Index rounds = CeilDiv(TileCount(shape_, plan.tile) * shape_.batch * splits, workers_);
    const double cycles = vectors * static_cast<double>(plan.split_k + 1) * rounds +
                          partials * kPartialCycles / workers_ + (splits > 1 ? kLaunchCycles : 0);
    plan.nanoseconds = cycles / 3;
    if (!best_ || plan.nanoseconds < best_->nanoseconds) best_ = plan;
  }

  const GemmShape& shape_;
  const Blocking& blocking_;
  Index scratch_limit_;
  Index workers_;
  std::optional<GemmPlan> best_;
};

// With little to sum, the thin kernel's plain stores would cost more than packing does.
bool IsThin(const GemmShape& shape) {
  return std::min(shape.m, shape.n) <= kThin && shape.k >= 32 && !shape.c_triangle && shape.a_block == 0;
}

}  // namespace

std::optional<GemmPlan> PlanCpuGemm(const GemmShape& shape, const DeviceInfo& device, Index scratch_limit,
                                    const std::optional<GemmTile>& blocks) {
  if (!device.is_cpu || device.local_bytes < kLeastLocalBytes) return std::nullopt;
  const Blocking blocking(shape.element, device,
                          blocks ? std::array{blocks->m, blocks->n, blocks->k} : std::array<int, 3>{});
  Search search(shape, device, blocking, scratch_limit);
  if (IsThin(shape)) {
    const Index lines = std::min(shape.m, shape.n);
    const Index elements = blocking.lanes / blocking.parts;
    const auto side = [&](Index length) {
      if (length <= kThin) return Side{length, length, length};
      return Side{length, elements, blocking.pool_vectors / (lines * blocking.parts) * elements};
    };
    return search.Run(side(shape.m), side(shape.n));
  }
  const Index strip_columns = blocking.strip_reals / blocking.parts;
  const Index most_columns = IsNarrow(shape.element) ? blocking.carried_columns : 512 * strip_columns;
  return search.Run({shape.m, blocking.panel_rows, Index{blocking.panels} * blocking.panel_rows},
                    {shape.n, strip_columns, most_columns});
}

KernelLaunch CpuLaunch(const GemmShape& shape, const GemmPlan& plan, const DeviceInfo& device) {
  const Blocking blocking(shape.element, device, plan.cpu_blocks);
  const Index groups = TileCount(shape, plan.tile) * plan.splits * shape.batch;
  if (IsThin(shape)) {
    KernelSpec spec("kernels/gemm/cpu_thin.cl", "CpuThinGemm", shape.element, 1);
    spec.Define("LANES", blocking.lanes).Define("THIN", kThin).Define("POOL_VECTORS", blocking.pool_vectors);
    return {spec, groups};
  }
  KernelSpec spec("kernels/gemm/cpu.cl", "CpuGemm", shape.element, 1);
  spec.Define("LANES", blocking.lanes).Define("STRIP_REALS", blocking.strip_reals).Define("DEPTH", blocking.depth);
  spec.Define("PANELS", blocking.panels).Define("STRIPS", blocking.strips);
  spec.Define("CARRIED_COLUMNS", blocking.carried_columns);
  return {spec, groups};
}

}  // namespace twinblast
