#include "planning/gemm/tiers/tensor_decoding.hpp"

#include <algorithm>

#include "planning/gemm/tiers/decoding.hpp"

namespace twinblast {
namespace {

constexpr int kWarpDepth = 256;
constexpr int kStripRows = 16;
constexpr int kTeamWarps = 4;
// The mma tier's loop decodes once for so many columns. Beyond, the hopper tier's is faster.
constexpr int kFewColumns = 32;

bool Suits(const GemmProblem& problem) {
  return IsQuantized(problem.a.type) && SizeOf(problem.b.type) == 2 && problem.b.k_major && problem.b.aligned &&
         problem.k > 0 && problem.k < Index{1} << 30;
}

// The layout is that of formats/staging.cl.
int RunBytes(const GemmProblem& problem, const GemmTile& tile) {
  const auto& format = RowOf(problem.a.type);
  return 16 * static_cast<int>(CeilDiv(tile.k / format.block * format.block_bytes + 15, 16) | 1);
}

int SumsBytes(const GemmTile& tile) { return tile.n * (tile.m + 4) * 4; }

// That of mma/decoding.cl.
int TeamBytes(const GemmProblem& problem, const GemmTile& tile) {
  constexpr int kDeskBytes = 1280;
  return SumsBytes(tile) + kTeamWarps * kDeskBytes +
         2 * kStripRows * (kTeamWarps * tile.n * 4 + RunBytes(problem, tile));
}

// That of hopper/decoding.cl.
int HopperPoolBytes(const GemmProblem& problem, const GemmTile& tile) {
  const int layer = tile.stages * tile.n * 128 + 2 * tile.m * RunBytes(problem, tile);
  return 1024 + tile.grid_k * (16 * tile.stages + std::max(layer, SumsBytes(tile)));
}

// As many as the registers hold, beside their slices of B. Large blocks keep more of their own.
int MostTeams(const GemmProblem& problem, int columns) {
  if (columns > 16) return 2;
  return columns > 8 && RowOf(problem.a.type).block > 32 ? 3 : 4;
}

// Each group reads all of its columns, so tiles are as tall as they can be and still fill whole waves.
int EvenRows(const GemmProblem& problem, const GemmTile& tile, const DeviceInfo& device) {
  const Index members = problem.is_grouped() ? std::min(problem.batch, problem.grouped_n) : problem.batch;
  const Index across = members * CeilDiv(problem.n, tile.n);
  const Index slots = RoundUp(CeilDiv(problem.m, tile.m) * across, device.compute_units);
  return static_cast<int>(RoundUp(CeilDiv(problem.m, slots / across), kStripRows));
}

GemmPlan DecodingPlan(const GemmProblem& problem, const GemmTile& tile) {
  GemmPlan plan;
  plan.method = GemmPlan::Method::kDecoding;
  plan.tile = tile;
  plan.split_k = problem.k;
  return plan;
}

KernelSpec DecodingSpec(const char* file, const char* entry, const GemmProblem& problem, const GemmTile& tile,
                        int layer_warps) {
  KernelSpec spec(file, entry, problem.b.type, 32 * layer_warps * tile.grid_k);
  DefineFormat(spec, problem.a, false).Define("B_TYPE", problem.b.type).Define("LAYERS", tile.grid_k);
  return spec.Define("TILE_M", tile.m).Define("TILE_N", tile.n).CapsRegisters().StartsEarly();
}

}  // namespace

std::optional<GemmPlan> PlanMmaDecoding(const GemmProblem& problem, const DeviceInfo& device, Index scratch_limit) {
  // With more, unpacking is faster.
  constexpr Index kMostColumns = 128;
  if (!Suits(problem) || problem.n > kMostColumns) return std::nullopt;
  GemmTile tile = {Tier::kMma, 256, problem.n <= 8 ? 8 : problem.n <= 16 ? 16 : kFewColumns, kTeamWarps * kWarpDepth};
  // A second team is worth more than rows.
  while (tile.m > 64 && 2 * TeamBytes(problem, tile) > device.pool_bytes) tile.m /= 2;
  tile.grid_k = std::min(MostTeams(problem, tile.n), device.pool_bytes / TeamBytes(problem, tile));
  if (tile.grid_k == 0 || !CanNumberTiles(problem, tile)) return std::nullopt;
  GemmPlan plan = DecodingPlan(problem, tile);
  plan.narrowing = tile.m - EvenRows(problem, tile, device);
  // Adding up the splits takes as long as a team does for so many strips.
  constexpr int kLeastStrips = 4;
  const Index worthwhile = problem.k / (Index{kLeastStrips} * tile.grid_k * tile.k);
  SplitDecoding(problem, std::min(device.compute_units / GroupCount(problem, plan), worthwhile), scratch_limit, plan);
  return plan;
}

KernelLaunch MmaDecodingLaunch(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) {
  const GemmTile& tile = plan.tile;
  KernelSpec spec = DecodingSpec("kernels/gemm/mma/decoding.cl", "MmaDecodingGemm", problem, tile, kTeamWarps);
  // More strips hold up B, which only a format of whole bytes can afford: it is bound by memory alone.
  const int prefetched = RunBytes(problem, tile) > tile.k ? 3 : 1;
  spec.Define("PREFETCHED_STRIPS", device.has_clusters ? prefetched : 0);
  return {spec.Pool(tile.grid_k * TeamBytes(problem, tile)), MostGroups(problem, plan)};
}

std::optional<GemmPlan> PlanHopperDecoding(const GemmProblem& problem, const DeviceInfo& device, Index scratch_limit) {
  // With more, unpacking costs less than what this loop loses beside the usual one.
  constexpr Index kMostColumns = 2048;
  if (!Suits(problem) || problem.n <= kFewColumns || problem.n > kMostColumns) return std::nullopt;
  // Decoding and tensor cores compete for the registers' ports, so a tile's rows add as much as so many columns.
  constexpr int kColumnsOfDecoding = 200;
  GemmTile tile = {Tier::kHopper, 128, 64, kWarpDepth};
  const auto cost = [&](int width) {
    const Index tiles = CeilDiv(problem.m, tile.m) * CeilDiv(problem.n, width) * problem.batch;
    return CeilDiv(tiles, device.compute_units) * (width + kColumnsOfDecoding);
  };
  for (int width = 96; width <= 256; width += 32) {
    if (cost(width) < cost(tile.n)) tile.n = width;
  }
  if (!CanNumberTiles(problem, tile)) return std::nullopt;
  for (tile.grid_k = tile.n <= 96 ? 2 : 1; tile.grid_k > 0; --tile.grid_k) {
    for (tile.stages = 8; tile.stages >= 4; tile.stages /= 2) {
      if (HopperPoolBytes(problem, tile) > device.pool_bytes) continue;
      GemmPlan plan = DecodingPlan(problem, tile);
      SplitDecoding(problem, device.compute_units / GroupCount(problem, plan), scratch_limit, plan);
      return plan;
    }
  }
  return std::nullopt;
}

KernelLaunch HopperDecodingLaunch(const GemmProblem& problem, const GemmPlan& plan) {
  const GemmTile& tile = plan.tile;
  KernelSpec spec =
      DecodingSpec("kernels/gemm/hopper/decoding.cl", "HopperDecodingGemm", problem, tile, tile.m / kStripRows);
  spec.Define("RING_STEPS", tile.stages).Pool(HopperPoolBytes(problem, tile));
  return {spec.ForSm90a(), MostGroups(problem, plan)};
}

}  // namespace twinblast
