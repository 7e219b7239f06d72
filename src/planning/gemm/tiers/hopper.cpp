// The hopper tier: see kernels/gemm/hopper/.
#include <algorithm>
#include <limits>

#include "planning/gemm/cost.hpp"
#include "planning/gemm/kernels.hpp"
#include "planning/gemm/tier_rules.hpp"

namespace twinblast {
namespace {

// CUDA 12.3 brought tensormap.replace, and until 12.5 it took strides in units of 16 bytes.
constexpr int kFirstRelease = 12030;
constexpr int kFirstReleaseWithByteStrides = 12050;

// Of A, B, D and the preactivation.
constexpr int kTensorMapBytes = 4 * 128;

class Hopper final : public TierRules {
 public:
  constexpr Hopper()
      : TierRules({"hopper", "Hopper's warpgroup tensor instructions take this type", true, true, kTensorMapBytes}) {}

  bool RunsOn(const DeviceInfo& device) const override {
    return device.nvidia_sm == 90 && device.cuda_release >= kFirstRelease;
  }

  const char* BrokenRule(const GemmTile& tile, Element element) const override {
    if (tile.stages < 2) return "this tier has at least 2 stages";
    if (element != Element::kHalf) return "this tier has only the type H";
    const auto is_side = [](int side) { return side >= 64 && side <= 256 && side % 64 == 0; };
    if (!is_side(tile.m) || !is_side(tile.n) || tile.m * tile.n > 256 * 128 || tile.k != 64) {
      return "it must have sides of 64, 128, 192 or 256, at most 32768 elements, and a depth of 64";
    }
    const bool fits = tile.grid_m == 1 && tile.grid_k == 1 && tile.n == 64 * tile.grid_n;
    return fits ? nullptr : "its grid must be one row, with a warpgroup for each 64 columns";
  }

  // The consumer warpgroups, and a producer warp.
  int GroupSize(const GemmTile& tile) const override { return 128 * tile.grid_m * tile.grid_n * tile.grid_k + 32; }

  int LocalBytes(const GemmTile& tile, Element element) const override {
    constexpr int kAlignmentAndBarriers = 1024 + 128;
    const int slots = tile.n * std::min(tile.m, 128) * 2;
    return tile.stages * (tile.m + tile.n) * tile.k * SizeOf(element) + slots + kAlignmentAndBarriers;
  }

  // Each with as many stages as fit. The driver keeps 1 KB for each resident group.
  GemmTiles Candidates(const DeviceInfo& device, Element element, const GemmPlan& /*usual*/) const override {
    GemmTiles tiles;
    for (const int m : {64, 128, 192, 256}) {
      for (const int n : {64, 128, 192, 256}) {
        for (GemmTile tile = {Tier::kHopper, m, n, 64, 1, n / 64, 1, 12};
             tile.resident <= std::min(3, ResidentByRegisters(tile, element)); ++tile.resident) {
          while (tile.stages > 1 && (LocalBytes(tile, element) + 1024) * tile.resident > device.pool_bytes + 1024)
            --tile.stages;
          tiles.push_back(tile);
        }
      }
    }
    return tiles;
  }

  // TMA takes one strided tensor, with 32-bit coordinates and no empty side.
  bool Accepts(const GemmProblem& problem, const GemmTile& /*tile*/) const override {
    return !problem.is_listed && problem.k > 0 &&
           std::max({problem.m, problem.n, problem.k, problem.batch}) < std::numeric_limits<int>::max() / 2;
  }

  Loading LoadingOf(const GemmProblem::Input& input) const override {
    const bool turns = NeedsTransposing(input);
    return {input.aligned && !turns, turns || !input.aligned || input.staggered, turns};
  }

  double GroupNanoseconds(const GemmProblem& problem, const GemmPlan& plan, double /*together*/) const override {
    constexpr double kStaggeredBytesPerNanosecond = 128;
    return ArithmeticNanoseconds(plan) + StaggeredBytes(problem, plan) / kStaggeredBytesPerNanosecond;
  }

  // A tile's rate is that on a full device, where the cache holds small tiles back. With idle units a main loop is
  // faster once its stages are full. Loops that read a fresh copy are not known to gain.
  double SavedNanoseconds(const GemmProblem& problem, const GemmPlan& plan, double busy) const override {
    constexpr double kMostGain = 0.55;  // With half of the units idle. With a quarter there is none.
    constexpr double kTensorBytesPerNanosecond = 7000;
    const GemmTile& tile = plan.tile;
    if (plan.a_copy.ld != 0 || plan.b_copy.ld != 0) return 0;
    const double unhindered = tile.rate * (1 + kMostGain * std::clamp(3 - 4 * busy, 0.0, 1.0));
    const double rate =
        std::max(tile.rate, std::min(unhindered, kTensorBytesPerNanosecond / SizeOf(problem.element())));
    const auto depth = static_cast<double>(std::max<Index>(plan.split_k - Index{tile.stages} * tile.k, 0));
    return depth * tile.m * tile.n * (1 / tile.rate - 1 / rate);
  }

  KernelLaunch MainLoop(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) const override {
    const GemmTile& tile = plan.tile;
    KernelSpec spec("kernels/gemm/hopper/main_loop.cl", "HopperGemm", problem.element(), GroupSize(tile));
    spec.Define("STAGES", tile.stages).Define("ONLY_BOXES", StoresWideRuns(problem, plan));
    spec.Define("MAP_STRIDE_BYTES", device.cuda_release < kFirstReleaseWithByteStrides ? 16 : 1);
    KernelLaunch launch = TiledLaunch(spec.Pool(LocalBytes(tile, problem.element())).ForSm90a(), problem, plan);
    // Its groups are persistent. The fewest that finish in the same number of waves leave more power for the clock.
    launch.groups = CeilDiv(launch.groups, CeilDiv(launch.groups, Index{device.compute_units} * tile.resident));
    return launch;
  }
};

constexpr Hopper kRules;

}  // namespace

const TierRules& HopperRules() { return kRules; }

}  // namespace twinblast
