#include "planning/gemm/plan.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "planning/gemm/cost.hpp"
#include "planning/gemm/tiers/cpu.hpp"
#include "planning/gemm/tiny.hpp"

namespace twinblast {
namespace {

constexpr Index kScratchAlignment = 128;
constexpr Index kMaxInt = std::numeric_limits<int>::max();

Index CopiesOf(const GemmShape& shape, const GemmShape::Operand& operand) { return operand.repeated ? 1 : shape.batch; }

// Overlapping operands can describe more elements than an Index counts, so sizes that only meet a limit are doubles.
double Elements(Index rows, Index columns, Index copies) {
  return static_cast<double>(rows) * static_cast<double>(columns) * static_cast<double>(copies);
}

Index ScratchLimit(const GemmShape& shape, const DeviceInfo& device, const GemmLimits& limits) {
  const auto limit = static_cast<double>(std::min(limits.scratch_bytes, device.max_allocation_bytes));
  return static_cast<Index>(std::min(limit, OperandBytes(shape)));
}

// Appends `bytes` to the plan's scratch and returns their start, or nothing if that passes the limit.
std::optional<Index> Reserve(GemmPlan& plan, double bytes, Index limit) {
  const Index start = RoundUp(plan.scratch_bytes, kScratchAlignment);
  if (static_cast<double>(start) + bytes > static_cast<double>(limit)) return std::nullopt;
  plan.scratch_bytes = start + static_cast<Index>(bytes);
  return start;
}

// Plans an aligned copy of the operand. Returns false if there is no room.
bool PlanCopy(const GemmShape& shape, const GemmShape::Operand& operand, Index side, Index limit, GemmPlan& plan,
              GemmPlan::Copy& copy) {
  copy.transposed = !operand.along_k && NeedsAlongK(plan.tile.tier, shape.element);
  const bool along_k = operand.along_k || copy.transposed;
  const int size = SizeOf(shape.element);
  const Index length = along_k ? shape.k : side;
  const Index lines = along_k ? side : shape.k;
  // Long lines can afford to start on whole cache lines, which the copy engine reads faster.
  copy.ld = RoundUp(length, (length >= 1024 ? kScratchAlignment : kWideBytes) / size);
  const std::optional<Index> start = Reserve(plan, Elements(copy.ld, lines, CopiesOf(shape, operand)) * size, limit);
  copy.start = start.value_or(0);
  return start.has_value();
}

bool CanRun(const GemmShape& shape, const GemmTile& tile) {
  if (tile.is_shallow() && (shape.k > tile.k || shape.c_triangle || shape.a_block != 0)) return false;
  if (shape.a_block != 0 && (shape.a_block % tile.m != 0 || shape.a_block % tile.k != 0)) return false;
  if (shape.c_triangle && std::max(tile.m, tile.n) % std::min(tile.m, tile.n) != 0) return false;
  const auto [tiles_m, tiles_n] = TileGrid(shape, tile);
  if (Elements(tiles_m, tiles_n, shape.batch) > kMaxInt / 2.0) return false;
  // The copy engine takes one strided tensor, with 32-bit coordinates and no empty side.
  return tile.tier != Tier::kHopper ||
         (!shape.listed && shape.k > 0 && std::max({shape.m, shape.n, shape.k, shape.batch}) < kMaxInt / 2);
}

// Keeps the cheapest plan that it is shown.
class Search {
 public:
  Search(const GemmShape& shape, const DeviceInfo& device, Index scratch_limit)
      : shape_(shape), device_(device), scratch_limit_(scratch_limit) {}

  void TryTile(const GemmTile& tile) {
    if (tile.tier == Tier::kCpu || !Fits(tile, shape_.element, device_) || !CanRun(shape_, tile)) return;
    const bool copy_pays =
        OutrunsLoads(shape_.element) && tile.tier != Tier::kPortable && !shape_.listed && shape_.k > 0;
    // An operand may stay as it is, or be copied, or either.
    const auto allows = [&](const GemmShape::Operand& operand, bool copied) {
      const bool oriented = operand.along_k || !NeedsAlongK(tile.tier, shape_.element);
      const bool is_fast = operand.aligned && !(operand.staggered && tile.tier == Tier::kHopper);
      return copied ? copy_pays && !(oriented && is_fast) : oriented && (operand.aligned || tile.tier != Tier::kHopper);
    };
    for (const auto& [copies_a, copies_b] : {std::pair{false, false}, {true, false}, {false, true}, {true, true}}) {
      if (!allows(shape_.a, copies_a) || !allows(shape_.b, copies_b)) continue;
      GemmPlan plan;
      plan.tile = tile;
      if ((!copies_a || PlanCopy(shape_, shape_.a, shape_.m, scratch_limit_, plan, plan.a_copy)) &&
          (!copies_b || PlanCopy(shape_, shape_.b, shape_.n, scratch_limit_, plan, plan.b_copy))) {
        TrySplits(plan);
      }
    }
  }

  const std::optional<GemmPlan>& best() const { return best_; }

 private:
  // Splitting k gives idle compute units work: all of them once, or as many groups as they hold, or a fuller last wave.
  void TrySplits(const GemmPlan& plan) {
    constexpr Index kShortestSplit = 128;
    if (plan.tile.is_pinned()) return TrySplit(plan, shape_.a_block != 0 ? 1 : plan.tile.pin.splits);
    TrySplit(plan, 1);
    const Index tiles = TileCount(shape_, plan.tile) * shape_.batch;
    const Index slots = Index{device_.compute_units} * plan.tile.resident;
    if (shape_.a_block != 0 || shape_.k < 2 * kShortestSplit || tiles >= 4 * slots) return;
    for (const Index splits : {Index{2}, Index{3}, device_.compute_units / tiles, slots / tiles, 2 * slots / tiles}) {
      if (splits > 1) TrySplit(plan, std::min(splits, shape_.k / kShortestSplit));
    }
  }

  void TrySplit(GemmPlan plan, Index splits) {
    plan.split_k = RoundUp(std::max<Index>(CeilDiv(shape_.k, splits), 1), plan.tile.k);
    plan.splits = std::max<Index>(CeilDiv(shape_.k, plan.split_k), 1);
    if (plan.splits > 1) {
      if (Elements(TileCount(shape_, plan.tile), shape_.batch, plan.splits) > kMaxInt / 2.0) return;
      const double bytes = Elements(shape_.m, shape_.n, shape_.batch * plan.splits) * ValueSizeOf(shape_.element);
      const std::optional<Index> start = Reserve(plan, bytes, scratch_limit_);
      if (!start) return;
      plan.partials_start = *start;
    }
    plan.nanoseconds = EstimateNanoseconds(shape_, plan, device_);
    if (!best_ || CallNanoseconds(plan, device_) < CallNanoseconds(*best_, device_)) best_ = plan;
  }

  const GemmShape& shape_;
  const DeviceInfo& device_;
  Index scratch_limit_;
  std::optional<GemmPlan> best_;
};

bool IsPinnedTo(const GemmShape& shape, const GemmTile& tile) {
  const auto& [m, n, k, batch] = tile.pin.size;
  return m == shape.m && n == shape.n && k == shape.k && batch == shape.batch && !shape.c_triangle &&
         tile.pin.a_along_k == shape.a.along_k && tile.pin.b_along_k == shape.b.along_k;
}

// The best plan in the tier `only`, or in any tier.
std::optional<GemmPlan> PlanWithin(std::optional<Tier> only, const GemmShape& shape, const DeviceInfo& device,
                                   const GemmTiles& tiles, const GemmLimits& limits) {
  const auto allowed = [&](Tier tier) {
    return only.value_or(tier) == tier && !limits.failed.test(static_cast<std::size_t>(tier));
  };
  const Index scratch_limit = ScratchLimit(shape, device, limits);
  Search search(shape, device, scratch_limit);
  std::optional<GemmTile> cpu_blocks;
  for (const GemmTile& tile : tiles) {
    if (allowed(tile.tier) && IsPinnedTo(shape, tile)) search.TryTile(tile);
    if (tile.tier == Tier::kCpu) cpu_blocks = tile;
  }
  if (search.best()) return search.best();
  if (allowed(Tier::kCpu)) {
    if (std::optional<GemmPlan> plan = PlanCpuGemm(shape, device, scratch_limit, cpu_blocks)) return plan;
  }
  if (allowed(Tier::kPortable)) {
    if (std::optional<GemmPlan> plan = PlanTinyGemm(shape, device)) return plan;
  }
  for (const GemmTile& tile : tiles) {
    if (allowed(tile.tier) && !tile.is_pinned()) search.TryTile(tile);
  }
  return search.best();
}

}  // namespace

GemmPlan PlanGemm(const GemmShape& shape, const DeviceInfo& device, const GemmTiles& tiles, const GemmLimits& limits) {
  std::optional<GemmPlan> plan = PlanWithin(limits.forced, shape, device, tiles, limits);
  if (!plan && limits.forced) plan = PlanWithin(std::nullopt, shape, device, tiles, limits);
  if (!plan) {
    Fail(StatusCode::kOpenCLOutOfResources,
         "no kernel runs %ld products of %ld x %ld x %ld on a device with groups of %d and %d bytes of local memory",
         shape.batch, shape.m, shape.n, shape.k, device.max_group_size, device.local_bytes);
  }
  return *plan;
}

double BytesOf(const GemmShape& shape, const GemmShape::Operand& operand, Index side) {
  return Elements(side, shape.k, CopiesOf(shape, operand)) * SizeOf(shape.element);
}

double OperandBytes(const GemmShape& shape) {
  return BytesOf(shape, shape.a, shape.m) + BytesOf(shape, shape.b, shape.n) +
         Elements(shape.m, shape.n, shape.batch) * SizeOf(shape.element);
}

std::array<Index, 2> TileGrid(const GemmShape& shape, const GemmTile& tile) {
  if (!tile.is_shallow()) return {CeilDiv(shape.m, tile.m), CeilDiv(shape.n, tile.n)};
  const int output_size = shape.value_output ? ValueSizeOf(shape.element) : SizeOf(shape.element);
  const Index early_rows = shape.c_aligned ? 0 : kWideBytes / output_size - 1;
  return {CeilDiv(shape.m + early_rows, tile.m), shape.c_period * CeilDiv(shape.n, Index{shape.c_period} * tile.n)};
}

Index TileCount(const GemmShape& shape, const GemmTile& tile) {
  const auto [tiles_m, tiles_n] = TileGrid(shape, tile);
  if (!shape.c_triangle || tile.tier == Tier::kCpu) return tiles_m * tiles_n;
  const auto [narrow, wide] = std::minmax(tile.m, tile.n);
  const Index squares = CeilDiv(shape.m, wide);
  return squares * (squares + 1) / 2 * (wide / narrow);
}

}  // namespace twinblast
