#include "planning/gemm/tiers/tensor_decoding.hpp"

#include <algorithm>

#include "planning/gemm/tiers/decoding.hpp"

namespace twinblast {
namespace {

constexpr int kRunDepth = 256;
// The mma tier's loop is bound by memory up to here, and the hopper tier's is faster beyond.
constexpr Index kFewColumns = 16;

bool Suits(const GemmProblem& problem) {
  return IsQuantized(problem.a.type) && SizeOf(problem.b.type) == 2 && problem.b.k_major && problem.b.aligned &&
         problem.k > 0 && problem.k < Index{1} << 30;
}

// The layout is that of formats/staging.cl.
int RunsBytes(const GemmProblem& problem, const GemmTile& tile) {
  const auto& format = RowOf(problem.a.type);
  return tile.m * 16 * static_cast<int>(CeilDiv(tile.k / format.block * format.block_bytes + 15, 16) | 1);
}

int SumsBytes(const GemmTile& tile) { return tile.grid_k * tile.n * (tile.m + 4) * 4; }

int MmaPoolBytes(const GemmProblem& problem, const GemmTile& tile) {
  return std::max(tile.stages * (RunsBytes(problem, tile) + tile.n * (2 * tile.k + 16)), SumsBytes(tile));
}

// That of hopper/decoding.cl, which has two places for runs.
int HopperPoolBytes(const GemmProblem& problem, const GemmTile& tile) {
  const auto layer = static_cast<int>((tile.stages + 2) * tile.n * 128 + RoundUp(2 * RunsBytes(problem, tile), 1024));
  return std::max(1024 + tile.grid_k * layer, SumsBytes(tile));
}

GemmPlan DecodingPlan(const GemmProblem& problem, const GemmTile& tile) {
  GemmPlan plan;
  plan.method = GemmPlan::Method::kDecoding;
  plan.tile = tile;
  plan.split_k = problem.k;
  return plan;
}

std::optional<GemmPlan> Finished(const GemmProblem& problem, GemmPlan plan, const DeviceInfo& device,
                                 Index scratch_limit) {
  if (!CanNumberTiles(problem, plan.tile)) return std::nullopt;
  SplitDecoding(problem, Index{device.compute_units} * plan.tile.resident / GroupCount(problem, plan), scratch_limit,
                plan);
  return plan;
}

KernelSpec DecodingSpec(const char* file, const char* entry, const GemmProblem& problem, const GemmTile& tile) {
  KernelSpec spec(file, entry, problem.b.type, 2 * tile.m * tile.grid_k);
  DefineFormat(spec, problem.a, false).Define("B_TYPE", problem.b.type);
  return spec.Define("TILE_M", tile.m).Define("TILE_N", tile.n).CapsRegisters().StartsEarly();
}

}  // namespace

std::optional<GemmPlan> PlanMmaDecoding(const GemmProblem& problem, const DeviceInfo& device, Index scratch_limit) {
  // With more, unpacking is faster.
  constexpr Index kMostColumns = 128;
  if (!Suits(problem) || problem.n > kMostColumns) return std::nullopt;
  // Small groups share the device out more evenly, but each reads all of B.
  GemmTile tile = {
      Tier::kMma, problem.n <= 2 ? 32 : 64, problem.n <= 8 ? 8 : problem.n <= kFewColumns ? 16 : 32, 0, 1, 1, 2, 2};
  tile.resident = 128 / tile.m;
  for (; tile.grid_k > 0; tile.grid_k /= 2) {
    tile.k = kRunDepth * tile.grid_k;
    if (MmaPoolBytes(problem, tile) <= device.pool_bytes)
      return Finished(problem, DecodingPlan(problem, tile), device, scratch_limit);
  }
  return std::nullopt;
}

KernelLaunch MmaDecodingLaunch(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) {
  const GemmTile& tile = plan.tile;
  KernelSpec spec = DecodingSpec("kernels/gemm/mma/decoding.cl", "MmaDecodingGemm", problem, tile);
  spec.Define("LAYERS", tile.grid_k).Define("STAGES", tile.stages);
  spec.Define("PREFETCHED_BYTES", device.has_clusters ? 512 : 0);
  return {spec.Pool(MmaPoolBytes(problem, tile)).Resident(tile.resident), MostGroups(problem, plan)};
}

std::optional<GemmPlan> PlanHopperDecoding(const GemmProblem& problem, const DeviceInfo& device, Index scratch_limit) {
  // With more, unpacking costs less than what this loop loses beside the usual one.
  constexpr Index kMostColumns = 2048;
  if (!Suits(problem) || problem.n <= kFewColumns || problem.n > kMostColumns) return std::nullopt;
  // Decoding a tile's rows takes as long as multiplying so many columns, and a part of that is never hidden.
  const auto cost = [&](int width) {
    const Index tiles = CeilDiv(problem.m, 128) * CeilDiv(problem.n, width) * problem.batch;
    return CeilDiv(tiles, device.compute_units) * (std::max(width, 96) + 24);
  };
  GemmTile tile = {Tier::kHopper, 128, 32, kRunDepth};
  for (int width = 64; width <= 256; width += 32) {
    if (cost(width) < cost(tile.n) || (cost(width) == cost(tile.n) && tile.n < problem.n)) tile.n = width;
  }
  tile.grid_k = tile.n <= 64 ? 2 : 1;
  // Its stages are the steps that are loaded ahead. With more than four, a run would take the place of one in use.
  for (tile.stages = 4; tile.stages >= 2; --tile.stages) {
    if (HopperPoolBytes(problem, tile) <= device.pool_bytes)
      return Finished(problem, DecodingPlan(problem, tile), device, scratch_limit);
  }
  return std::nullopt;
}

KernelLaunch HopperDecodingLaunch(const GemmProblem& problem, const GemmPlan& plan) {
  const GemmTile& tile = plan.tile;
  KernelSpec spec = DecodingSpec("kernels/gemm/hopper/decoding.cl", "HopperDecodingGemm", problem, tile);
  spec.Define("AHEAD", tile.stages).Define("LAYERS", tile.grid_k);
  return {spec.Pool(HopperPoolBytes(problem, tile)).ForSm90a(), MostGroups(problem, plan)};
}

}  // namespace twinblast
