// The portable tier: see kernels/gemm/portable/. A tile with one stage is shallow.
#include <algorithm>

#include "planning/compute_unit.hpp"
#include "planning/gemm/cost.hpp"
#include "planning/gemm/tier_rules.hpp"
#include "planning/gemm/tiers/decoding.hpp"
#include "planning/gemm/tiers/tiny.hpp"

namespace twinblast {
namespace {

constexpr int kShallowStep = 8;

int Items(const GemmTile& tile) { return tile.grid_m * tile.grid_n * tile.grid_k; }

const char* BrokenInShallow(const GemmTile& tile, Element element) {
  const int items = Items(tile);
  if (tile.k % kShallowStep != 0 || tile.k > 64) return "with one stage its depth must be a multiple of 8, up to 64";
  if (tile.m / tile.grid_m * SizeOf(element) < kWideBytes)
    return "with one stage a work-item's rows must fill 16 bytes";
  if (std::min(tile.m, tile.n) * kShallowStep < items)
    return "with one stage its sides must be at least an eighth of its group";
  // A work-item's registers hold its share of both operands, and then its accumulators.
  const int values = std::max((tile.m + tile.n) * tile.k, tile.m * tile.n) / items;
  return values * ValueSizeOf(element) <= kMostKeptBytes ? nullptr : "it needs more registers than a work-item has";
}

// What storing elements one by one adds to a group. A work-item holds runs of neighbours, and each element of a run
// sends the same sectors to the cache again.
double StoreNanoseconds(const GemmProblem& problem, const GemmTile& tile) {
  if (IsNarrow(problem.element()) || (problem.d.aligned && !problem.d.is_triangle)) return 0;
  const int size = SizeOf(problem.element());
  const int run = std::min(tile.m / tile.grid_m, kWideBytes / size);
  return (run - 1) * StoredElements(problem, tile) * size / kCachedBytesPerNanosecondAndUnit;
}

class Portable final : public TierRules {
 public:
  constexpr Portable() : TierRules({"portable", "no faster tier runs this type here", true, false, false}) {}

  bool RunsOn(const DeviceInfo& /*device*/) const override { return true; }
  const char* ShippedTable(const DeviceInfo& /*device*/) const override { return "tuning/portable.json"; }

  const char* BrokenRule(const GemmTile& tile, Element element) const override {
    if (const char* rule = BrokenPowersOfTwo(tile, tile.is_shallow())) return rule;
    const int items = Items(tile);
    if (tile.grid_k != 1 || tile.stages > 2) return "this tier has 1 or 2 stages, and no grid along k";
    if (tile.grid_m > tile.m || tile.grid_n > tile.n || items < 16 || items > 256) {
      return "its grid must have 16 to 256 work-items, and no side longer than the tile's";
    }
    if (tile.is_shallow()) return BrokenInShallow(tile, element);
    if (tile.k > 32 || tile.k * SizeOf(element) < kWideBytes) return "its depth must be from 16 bytes to 32 elements";
    // A work-item's registers hold its accumulators, and its share of each operand's next tile.
    const bool fits = tile.m * tile.n / items * ValueSizeOf(element) <= kMostKeptBytes &&
                      std::max(tile.m, tile.n) * tile.k * SizeOf(element) / items <= 128;
    return fits ? nullptr : "it needs more registers than a work-item has";
  }

  int GroupSize(const GemmTile& tile) const override { return Items(tile); }

  // The layout is outer_product.cl's.
  int LocalBytes(const GemmTile& tile, Element element) const override {
    return tile.stages * tile.k * ((tile.m + tile.n) * ValueSizeOf(element) + 2 * kWideBytes);
  }

  int RegisterBytes(const GemmTile& tile, Element element) const override {
    const int staged = tile.is_shallow() ? 0 : std::max(tile.m, tile.n) * tile.k * SizeOf(element) / Items(tile);
    return TierRules::RegisterBytes(tile, element) + 2 * staged;
  }

  GemmTile Shrunk(GemmTile tile, Element element, int accumulator_bytes) const override {
    const int most = accumulator_bytes / ValueSizeOf(element) * Items(tile);
    while (tile.m * tile.n > most) (tile.m / tile.grid_m > tile.n / tile.grid_n ? tile.m : tile.n) /= 2;
    while (tile.is_shallow() && (tile.m + tile.n) * tile.k > most) tile.k -= kShallowStep;
    return tile;
  }

  GemmTiles Candidates(const DeviceInfo& /*device*/, Element element, const GemmPlan& /*usual*/) const override {
    GemmTiles tiles;
    for (const auto& [m, n] : PlausibleSides()) {
      for (const auto& [grid_m, grid_n] : {std::pair{8, 8}, {16, 8}, {16, 16}, {32, 4}, {4, 32}}) {
        if (m * n < 8 * grid_m * grid_n || m / grid_m > 4 * n / grid_n || n / grid_n > 4 * m / grid_m) continue;
        for (const int k : {8, 16}) tiles.push_back({Tier::kPortable, m, n, k, grid_m, grid_n});
      }
      AddShallow(m, n, element, tiles);
    }
    return tiles;
  }

  std::optional<GemmPlan> OwnPlan(const GemmProblem& problem, const DeviceInfo& device, const GemmTiles& /*tiles*/,
                                  Index scratch_limit) const override {
    return problem.is_encoded ? PlanDecoding(Tier::kPortable, problem, device, scratch_limit)
                              : PlanTinyGemm(problem, device);
  }

  // A shallow work-item stores whole runs of D, and reads only what is aligned as D is.
  bool Accepts(const GemmProblem& problem, const GemmTile& tile) const override {
    return !tile.is_shallow() || (problem.k <= tile.k && !problem.d.is_triangle && problem.a_block == 0 &&
                                  !problem.is_grouped() && tile.m / tile.grid_m * SizeOf(problem.d.type) >= kWideBytes);
  }

  // Shallow tiles need more rows and columns for a misaligned D.
  std::array<Index, 2> TileGrid(const GemmProblem& problem, const GemmTile& tile) const override {
    if (!tile.is_shallow()) return TierRules::TileGrid(problem, tile);
    const Index early_rows = problem.d.aligned ? 0 : kWideBytes / SizeOf(problem.d.type) - 1;
    const Index period = problem.d.period;
    return {CeilDiv(problem.m + early_rows, tile.m), period * CeilDiv(problem.n, period * tile.n)};
  }

  // A shallow tile sums no more than k, and is no slower for misaligned operands.
  double GroupNanoseconds(const GemmProblem& problem, const GemmPlan& plan, double together) const override {
    constexpr double kStepsOfEpilogue = 3;
    const GemmTile& tile = plan.tile;
    if (tile.is_shallow()) return (static_cast<double>(problem.k) + kStepsOfEpilogue) * tile.m * tile.n / tile.rate;
    return TierRules::GroupNanoseconds(problem, plan, together) + StoreNanoseconds(problem, tile);
  }

  KernelLaunch MainLoop(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) const override {
    if (plan.method == GemmPlan::Method::kTiny) return TinyLaunch(problem, plan, device);
    if (plan.method == GemmPlan::Method::kDecoding) return DecodingLaunch(problem, plan, device);
    const auto [file, entry] = plan.tile.is_shallow() ? std::pair("kernels/gemm/portable/shallow.cl", "ShallowGemm")
                                                      : std::pair("kernels/gemm/portable/main_loop.cl", "PortableGemm");
    return TiledLaunch(KernelSpec(file, entry, problem.element(), Items(plan.tile)).Define("ON_CPU", device.is_cpu),
                       problem, plan);
  }

 private:
  // A work-item takes one run of rows. The depth is what fits the local memory that OpenCL promises.
  void AddShallow(int m, int n, Element element, GemmTiles& tiles) const {
    constexpr int kGroupSize = 128;
    constexpr int kLocalBytes = 32 << 10;
    const int grid_m = m * SizeOf(element) / kWideBytes;
    if (grid_m < 16 || grid_m > 64 || m * n < 16 * kGroupSize || m * n > 64 * kGroupSize) return;
    GemmTile tile = {Tier::kPortable, m, n, 48, grid_m, kGroupSize / grid_m, 1, 1};
    while (tile.k > kShallowStep && LocalBytes(tile, element) > kLocalBytes) tile.k -= kShallowStep;
    tiles.push_back(tile);
  }
};

constexpr Portable kRules;

}  // namespace

const TierRules& PortableRules() { return kRules; }

}  // namespace twinblast
