// The mma tier: see kernels/gemm/mma/.
#include <algorithm>

#include "planning/gemm/cost.hpp"
#include "planning/gemm/tier_rules.hpp"
#include "planning/gemm/tiers/direct.hpp"
#include "planning/gemm/tiers/tensor_decoding.hpp"

namespace twinblast {
namespace {

constexpr int kWarp = 32;

int Items(const GemmTile& tile) { return tile.grid_m * tile.grid_n * tile.grid_k * kWarp; }
int AccumulatorsEach(const GemmTile& tile) { return tile.m * tile.n * tile.grid_k / Items(tile); }

// What misaligned narrow elements add to the main loop. They pass through registers (kernels/gemm/mma/load.cl), which
// is bound by instructions, or by the loads in flight.
double ShiftNanoseconds(const GemmProblem& problem, const GemmPlan& plan, double together) {
  constexpr double kElementsPerNanosecond = 18;
  constexpr double kLatencyNanoseconds = 500;
  const GemmTile& tile = plan.tile;
  // Each line takes a chunk more than its length, which counts where lines are as short as a tile's side.
  const auto elements = [&](const GemmProblem::Input& input, const GemmPlan::Copy& copy, int side) {
    return ReadsAligned(input, copy) ? 0 : side + (input.k_major ? 0 : kWideBytes / SizeOf(input.type));
  };
  const double in_flight = together * Items(tile) * std::clamp(1024 / AccumulatorsEach(tile), 8, 32);
  return static_cast<double>(plan.split_k) *
         (elements(problem.a, plan.a_copy, tile.m) + elements(problem.b, plan.b_copy, tile.n)) /
         std::min(kElementsPerNanosecond, in_flight / kLatencyNanoseconds);
}

// Warps divide the tile until each has `least_area` or the least that it can take. The rest lie along k.
void AddCandidates(int m, int n, int warps, Element element, GemmTiles& tiles) {
  const int least_area = IsComplex(element) ? 256 : 512;
  GemmTile tile = {Tier::kMma, m, n};
  for (; warps > 1; warps /= 2) {
    const int rows = m / tile.grid_m;
    const int columns = n / tile.grid_n;
    if (rows * columns <= least_area) break;
    (rows > columns && rows > 16 ? tile.grid_m : tile.grid_n) *= 2;
  }
  tile.grid_k = warps;
  for (const auto& [stage_bytes, stages] : {std::pair{16 << 10, 4}, {32 << 10, 3}}) {
    tile.k = (IsNarrow(element) ? 32 : 8) * tile.grid_k;
    while (tile.k < 512 && (m + n) * tile.k * 2 * SizeOf(element) <= stage_bytes * 5 / 4) tile.k *= 2;
    tile.stages = stages;
    tiles.push_back(tile);
  }
}

// These cards of sm_75 have no tensor cores, and run their instructions slowly.
bool LacksTensorCores(const DeviceInfo& device) {
  constexpr std::array kParts = {"GTX", " MX", " T400", " T500", " T550", " T600", " T1000", " T1200", " T2000"};
  return device.nvidia_sm == 75 && std::any_of(kParts.begin(), kParts.end(),
                                               [&](auto part) { return device.name.find(part) != std::string::npos; });
}

class Mma final : public TierRules {
 public:
  constexpr Mma() : TierRules({"mma", "the tensor cores take this type", true, true, false}) {}

  bool RunsOn(const DeviceInfo& device) const override { return device.nvidia_sm >= 75 && !LacksTensorCores(device); }
  bool HasType(const DeviceInfo& device, Element element) const override {
    return device.nvidia_sm >= 80 || element == Element::kHalf;
  }
  const char* ShippedTable(const DeviceInfo& device) const override {
    return device.nvidia_sm == 90  ? "tuning/sm_90.json"
           : device.nvidia_sm < 80 ? "tuning/sm_75.json"
                                   : "tuning/sm_80.json";
  }

  const char* BrokenRule(const GemmTile& tile, Element element) const override {
    if (tile.stages < 2) return "this tier has at least 2 stages";
    if (const char* rule = BrokenPowersOfTwo(tile, false)) return rule;
    const bool narrow = IsNarrow(element);
    if (Items(tile) > 16 * kWarp) return "its grid must have at most 16 warps";
    if (tile.m < 16 * tile.grid_m || tile.n < (narrow ? 16 : 8) * tile.grid_n ||
        tile.k < (narrow ? 32 : 8) * tile.grid_k) {
      return "a warp's share must be at least 16 x 8 x 8, and in half 16 x 16 x 32";
    }
    const int accumulator_bytes = narrow ? 4 : IsComplex(element) ? 16 : 8;
    return AccumulatorsEach(tile) * accumulator_bytes <= 512 ? nullptr : "it needs more registers than a warp has";
  }

  int GroupSize(const GemmTile& tile) const override { return Items(tile); }

  // The stages, or the accumulators that layers of warps exchange.
  int LocalBytes(const GemmTile& tile, Element element) const override {
    return std::max(tile.stages * (tile.m + tile.n) * tile.k * SizeOf(element),
                    (tile.grid_k - 1) * tile.m * tile.n * ValueSizeOf(element));
  }

  int RegisterBytes(const GemmTile& tile, Element element) const override {
    const int lines = tile.m / tile.grid_m + tile.n / tile.grid_n;
    return (IsComplex(element) ? 2 : 1) * ((IsNarrow(element) ? 4 : 8) * AccumulatorsEach(tile) + 2 * lines);
  }

  GemmTiles Candidates(const DeviceInfo& /*device*/, Element element, const GemmPlan& /*usual*/) const override {
    GemmTiles tiles;
    for (const auto& [m, n] : PlausibleSides()) {
      for (const int warps : {4, 8}) AddCandidates(m, n, warps, element, tiles);
    }
    return tiles;
  }

  std::optional<GemmPlan> OwnPlan(const GemmProblem& problem, const DeviceInfo& device, const GemmTiles& tiles,
                                  Index scratch_limit) const override {
    if (!HasType(device, problem.b.type)) return std::nullopt;
    if (problem.is_encoded) return PlanMmaDecoding(problem, device, scratch_limit);
    const auto is_own = [](const GemmTile& tile) { return tile.tier == Tier::kMma; };
    return std::any_of(tiles.begin(), tiles.end(), is_own) ? PlanDirectGemm(problem) : std::nullopt;
  }

  Loading LoadingOf(const GemmProblem::Input& input) const override {
    const bool turns = NeedsTransposing(input);
    return {!turns, OutrunsLoads(input.type) && (turns || !input.aligned), turns};
  }

  double GroupNanoseconds(const GemmProblem& problem, const GemmPlan& plan, double together) const override {
    constexpr double kStaggeredBytesPerNanosecond = 90;
    constexpr double kNarrowStoresPerNanosecond = 4;
    const double loop = ArithmeticNanoseconds(plan) + StaggeredBytes(problem, plan) / kStaggeredBytesPerNanosecond;
    if (!IsNarrow(problem.element())) return WithElementLoads(loop, problem, plan, together);
    return loop + ShiftNanoseconds(problem, plan, together) +
           StoredElements(problem, plan.tile) / kNarrowStoresPerNanosecond;
  }

  KernelLaunch MainLoop(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) const override {
    if (plan.method == GemmPlan::Method::kDecoding) return MmaDecodingLaunch(problem, plan, device);
    if (plan.method == GemmPlan::Method::kDirect) return DirectLaunch(problem, plan);
    const GemmTile& tile = plan.tile;
    const Element element = problem.element();
    KernelSpec spec("kernels/gemm/mma/main_loop.cl", "MmaGemm", element, Items(tile));
    spec.Define("STAGES", tile.stages).Define("GRID_K", tile.grid_k).Pool(LocalBytes(tile, element));
    spec.Define("A_ALIGNED", ReadsAligned(problem.a, plan.a_copy));
    spec.Define("B_ALIGNED", ReadsAligned(problem.b, plan.b_copy));
    const auto is_whole = [&](const GemmProblem::Input& input, Index side) {
      return input.aligned && (input.k_major ? problem.k : side) * SizeOf(element) % kWideBytes == 0;
    };
    spec.Define("WHOLE_CHUNKS",
                !OutrunsLoads(element) && is_whole(problem.a, problem.m) && is_whole(problem.b, problem.n));
    if (plan.method == GemmPlan::Method::kSpare) spec.Define("SPARE", 1);
    return TiledLaunch(spec, problem, plan);
  }
};

constexpr Mma kRules;

}  // namespace

const TierRules& MmaRules() { return kRules; }

}  // namespace twinblast
