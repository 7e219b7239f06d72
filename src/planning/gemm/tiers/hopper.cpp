// The hopper tier: see kernels/gemm/hopper/.
#include <algorithm>
#include <array>
#include <limits>

#include "planning/gemm/kernels.hpp"
#include "planning/gemm/tier_rules.hpp"
#include "planning/gemm/tiers/hopper_cost.hpp"
#include "planning/gemm/tiers/hopper_ring.hpp"
#include "planning/gemm/tiers/pieces.hpp"
#include "planning/gemm/tiers/tensor_decoding.hpp"

namespace twinblast {
namespace {

// CUDA 12.3 brought tensormap.replace, and until 12.5 it took strides in units of 16 bytes.
constexpr int kFirstRelease = 12030;
constexpr int kFirstReleaseWithByteStrides = 12050;

// The sides and the grid of those tiles whose registers add up: see kernels/gemm/hopper/start.cl.
constexpr std::array<std::array<int, 4>, 3> kLargeShapes = {{{192, 128, 2, 1}, {192, 192, 1, 3}, {192, 256, 1, 2}}};

bool IsLarge(const GemmTile& tile) { return IS_LARGE(tile.grid_m, tile.m, tile.n); }

// A tile may leave out a multiple of so many rows, or with 0 none. Contiguous rows should start on a sector.
int NarrowingStep(const GemmProblem& problem, const GemmPlan& plan) {
  if (!StoresWideRuns(problem, plan)) return 0;
  return problem.a.k_major && !IsInteger(problem.element()) && !problem.is_grouped() ? 8 : 16;
}

// For kernels/gemm/hopper/maps.cl.
void DefineMaps(KernelSpec& spec, const DeviceInfo& device) {
  spec.Define("HOST_MAPS", device.has_host_maps);
  spec.Define("MAP_STRIDE_BYTES", !device.has_host_maps && device.cuda_release < kFirstReleaseWithByteStrides ? 16 : 1);
}

// A cluster lies within one of the device's eight sections. Those have even numbers of units, and some are left over.
// Seven of them can be MIG's instances, so on every chip those have an eighth of the units.
int UnitsInClusters(int size, const DeviceInfo& device) {
  if (size == 8) return 7 * (device.compute_units / 8 / size * size);
  return device.compute_units - (size == 4 ? 12 : 8 * (size - 2 + size % 2));
}

// The parts of the sums must fit the ring. They go to single warps, which cannot store a turned tile.
bool CanSplitK(const GemmProblem& problem, const GemmPlan& plan) {
  if (problem.is_turned) return false;
  const GemmTile& tile = plan.tile;
  const int size = plan.cluster.k;
  const Index inbox_bytes = CeilDiv(tile.n / 16, size) * (size - 1) * tile.m * 64;
  return tile.grid_m == 1 && !IsLarge(tile) && problem.k >= 4 * tile.k * size &&
         inbox_bytes <= tile.stages * (tile.m + tile.n) * 128;
}

bool CanShare(const GemmProblem& problem, const GemmPlan& plan) {
  const auto [m, n, k] = plan.cluster;
  const bool has_much_of_b = m == 1 || (problem.m > Index{plan.rows()} * (m - 1) && problem.n >= 64);
  const bool has_much_of_a = n == 1 || (problem.n > Index{plan.tile.n} * (n - 1) && problem.m >= 64);
  return has_much_of_a && has_much_of_b;
}

// Only pairs that share an operand are persistent. Other clusters must all run at once.
bool SuitsCluster(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) {
  const GemmPlan::Cluster& cluster = plan.cluster;
  const bool is_pair = cluster.k == 1 && cluster.size() == 2;
  // Pairs along n would overhang a grouped product's ranges. Those along m gain only where B is half of a stage.
  if (problem.is_grouped() && (!is_pair || cluster.m == 1 || plan.tile.m > plan.tile.n)) return false;
  if (cluster.k > 1 ? !CanSplitK(problem, plan) : !CanShare(problem, plan)) return false;
  return is_pair || (plan.tile.grid_m == 1 && GroupCount(problem, plan) <= UnitsInClusters(cluster.size(), device));
}

constexpr std::array<GemmPlan::Cluster, 11> kClusters = {{{2, 1, 1},
                                                          {1, 2, 1},
                                                          {2, 2, 1},
                                                          {4, 1, 1},
                                                          {1, 4, 1},
                                                          {4, 2, 1},
                                                          {2, 4, 1},
                                                          {1, 1, 2},
                                                          {1, 1, 3},
                                                          {1, 1, 4},
                                                          {1, 1, 6}}};

// Kernels have 32-bit coordinates, and TMA no empty side.
bool HasSmallSizes(const GemmProblem& problem) {
  const Index most = std::max({problem.m, problem.n, problem.k, problem.batch, problem.grouped_n});
  return problem.k > 0 && most < std::numeric_limits<int>::max() / 2;
}

// It takes one strided tensor.
bool SuitsTma(const GemmProblem& problem) { return !problem.is_listed && HasSmallSizes(problem); }

// It has registers only for boxes, and with one team nothing would hide a long epilogue.
bool SuitsLargeTile(const GemmProblem& problem, const GemmTile& tile) {
  const bool is_plain = !problem.epilogue.reads_c && !problem.epilogue.is_fused;
  return !problem.is_grouped() && StoresWideRuns(problem, {}) && (tile.grid_m > 1 || is_plain);
}

class Hopper final : public TierRules {
 public:
  constexpr Hopper()
      : TierRules({"hopper", "Hopper's warpgroup tensor instructions take this type", true, true, true}) {}

  bool RunsOn(const DeviceInfo& device) const override {
    return device.nvidia_sm == 90 && device.cuda_release >= kFirstRelease;
  }

  const char* BrokenRule(const GemmTile& tile, Element element) const override {
    if (tile.stages < 2) return "this tier has at least 2 stages";
    if (element != Element::kHalf) return "this tier has only the type H";
    const auto is_side = [](int side) { return side >= 64 && side <= 256 && side % 64 == 0; };
    if (!is_side(tile.m) || !is_side(tile.n) || tile.k != 64) {
      return "it must have sides of 64, 128, 192 or 256, and a depth of 64";
    }
    if (tile.grid_m > 2 || tile.grid_k != 1) return "its grid must be one or two rows";
    if (!IsLarge(tile)) {
      if (tile.grid_m == 2 && tile.n > 128) return "two teams would lack the registers";
      return tile.n == 64 * tile.grid_n ? nullptr : "its grid must have a warpgroup for each 64 columns";
    }
    const std::array shape = {tile.m, tile.n, tile.grid_m, tile.grid_n};
    if (std::count(kLargeShapes.begin(), kLargeShapes.end(), shape) == 0) {
      return "a group has at most 32768 elements, but for 192 x 128 on a grid of [2, 1], 192 x 192 on [1, 3] and "
             "192 x 256 on [1, 2]";
    }
    return tile.stages > 2 && tile.resident == 1 ? nullptr
                                                 : "so large a tile has at least 3 stages, and is resident alone";
  }

  int GroupSize(const GemmTile& tile) const override {
    return 128 * tile.grid_m * tile.grid_n + (IsLarge(tile) ? 128 : 32 * kLoaders);
  }

  int LocalBytes(const GemmTile& tile, Element element) const override {
    return PoolBytes(LeastRoomBytes(tile, element));
  }

  int RegisterBytes(const GemmTile& tile, Element /*element*/) const override { return 2 * tile.m * BlocksOf(tile); }

  // Each with as many stages as fit.
  GemmTiles Candidates(const DeviceInfo& device, Element element, const GemmPlan& /*usual*/) const override {
    GemmTiles tiles;
    for (const int m : {64, 128, 192, 256}) {
      for (const int n : {64, 128, 192, 256}) {
        for (const auto& [teams, resident] : {std::pair{1, 1}, {2, 1}, {1, 2}, {1, 3}}) {
          GemmTile tile = {Tier::kHopper, m, n, 64, teams, n / 64, 1, 12, resident};
          while (tile.stages > 1 && GroupsThatFit(tile, element, device) < resident) --tile.stages;
          if (resident <= ResidentByRegisters(tile, element)) tiles.push_back(tile);
        }
      }
    }
    return tiles;
  }

  std::optional<GemmPlan> OwnPlan(const GemmProblem& problem, const DeviceInfo& device, const GemmTiles& /*tiles*/,
                                  Index scratch_limit) const override {
    return SuitsTma(problem) ? PlanHopperDecoding(problem, device, scratch_limit) : std::nullopt;
  }

  std::optional<GemmPlan> PlanInPieces(const GemmProblem& problem, const DeviceInfo& device,
                                       Index scratch_limit) const override {
    return HasSmallSizes(problem) ? PlanPieces(problem, device, scratch_limit) : std::nullopt;
  }

  // A lane has two of a tile's columns, but too many of its rows to read a scale for each.
  bool TakesEncoded(const GemmProblem& problem) const override {
    return problem.is_float8() && problem.a.lines_per_scale != 1;
  }

  // FP8 has two sets of accumulators.
  bool Accepts(const GemmProblem& problem, const GemmTile& tile) const override {
    if (problem.is_float8() && (tile.grid_m * tile.resident > 1 || std::max(tile.m, tile.n) > 128)) return false;
    if (problem.is_grouped() && (tile.grid_m > 1 || !StoresWideRuns(problem, {}))) return false;
    return SuitsTma(problem) && (!IsLarge(tile) || SuitsLargeTile(problem, tile));
  }

  bool StoresTurned(const GemmProblem& problem) const override {
    return SizeOf(problem.d.type) == 2 && !problem.epilogue.reads_c && !problem.epilogue.stores_preactivation &&
           problem.a_block == 0 && !problem.is_grouped() && StoresWideRuns(problem, {});
  }

  Loading LoadingOf(const GemmProblem::Input& input) const override {
    const bool turns = NeedsTransposing(input);
    return {input.aligned && !turns, turns || !input.aligned || input.staggered, turns};
  }

  void Vary(const GemmProblem& problem, const GemmPlan& given, const DeviceInfo& device, const double& best,
            const std::function<void(const GemmPlan&)>& offer) const override {
    // Where clusters can split k, scratch serves only so many parts that the tiles need no fitting.
    if (problem.d.is_triangle || problem.a_block != 0 || (device.has_clusters && given.splits > 1)) return;
    GemmPlan plan = given;
    const int step = NarrowingStep(problem, plan);
    // A tile has one of A's scales for blocks.
    const bool narrows = step != 0 && problem.a.lines_per_scale == 0;
    const int most = narrows ? plan.tile.m - LEAST_ROWS(plan.tile.m, plan.tile.n, step) : 0;
    for (plan.narrowing = 0; plan.narrowing <= most; plan.narrowing += std::max(step, 1)) {
      plan.cluster = {};
      const bool is_too_wide = plan.narrowing != 0 && plan.narrowing < most &&
                               CeilDiv(problem.m, plan.rows() - step) == CeilDiv(problem.m, plan.rows());
      if (is_too_wide) continue;
      const Index groups = GroupCount(problem, plan);
      const bool may_win = LeastHopperNanoseconds(problem, plan, device) < best;
      if (may_win && plan.narrowing != 0) offer(plan);
      if (!device.has_clusters) continue;
      for (const GemmPlan::Cluster& cluster : kClusters) {
        plan.cluster = cluster;
        const bool is_worth_trying = cluster.k == 1 ? may_win : groups * cluster.k <= device.compute_units;
        if (is_worth_trying && SuitsCluster(problem, plan, device)) offer(plan);
      }
    }
  }

  double Nanoseconds(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device,
                     double misses) const override {
    return HopperNanoseconds(problem, plan, device, misses);
  }

  KernelLaunch MainLoop(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) const override {
    if (plan.method == GemmPlan::Method::kDecoding) {
      KernelLaunch launch = HopperDecodingLaunch(problem, plan);
      DefineMaps(launch.spec, device);
      return launch;
    }
    if (plan.method == GemmPlan::Method::kPieces) return PiecesLaunch(problem, plan, device);
    const GemmTile& tile = plan.tile;
    KernelSpec spec("kernels/gemm/hopper/main_loop.cl", "HopperGemm", problem.element(), GroupSize(tile));
    const int room_bytes = RoomBytes(tile, problem.element(), device);
    spec.Define("ROOM_BYTES", room_bytes).Define("NARROWING_STEP", NarrowingStep(problem, plan));
    spec.Define("SLOTS", SlotCount(tile, problem.element())).Define("BLOCKS", BlocksOf(tile));
    DefineMaps(spec.Define("CLUSTERS", device.has_clusters), device);
    if (problem.is_float8()) {
      spec.Define("B_TYPE", problem.b.type)
          .Define("BLOCK_SCALES", problem.a.lines_per_scale + problem.b.lines_per_scale != 0);
    }
    KernelLaunch launch = TiledLaunch(spec.Pool(PoolBytes(room_bytes)).ForSm90a(), problem, plan);
    // Where there is local memory for it, a group of the next launch starts beside this one's.
    if (tile.resident == 1 && GroupsThatFit(tile, problem.element(), device) > 1) launch.spec.Resident(2);
    // Its groups are persistent. The fewest that finish in the same number of waves leave more power for the clock.
    const Index items = launch.groups / launch.cluster;
    const Index slots = std::max(device.compute_units * tile.resident / launch.cluster, 1);
    const Index clusters = problem.is_grouped() ? std::min(items, slots) : CeilDiv(items, CeilDiv(items, slots));
    if (plan.cluster.k == 1) launch.groups = clusters * launch.cluster;
    return launch;
  }
};

constexpr Hopper kRules;

}  // namespace

const TierRules& HopperRules() { return kRules; }

}  // namespace twinblast
