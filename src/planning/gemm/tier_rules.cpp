#include "planning/gemm/tier_rules.hpp"

#include "planning/gemm/cost.hpp"

namespace twinblast {

const TierRules& RulesOf(Tier tier) {
#define TWINBLAST_FUNCTION(name) name##Rules,
  constexpr std::array kRules = {TWINBLAST_TIERS(TWINBLAST_FUNCTION)};
  return kRules.at(static_cast<std::size_t>(tier))();
}

int TierRules::RegisterBytes(const GemmTile& tile, Element element) const {
  return tile.m * tile.n * tile.grid_k / GroupSize(tile) * ValueSizeOf(element);
}

std::array<Index, 2> TierRules::TileGrid(const GemmProblem& problem, const GemmTile& tile) const {
  return {CeilDiv(problem.m, tile.m), CeilDiv(problem.n, tile.n)};
}

double TierRules::Nanoseconds(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device,
                              double misses) const {
  return WavesNanoseconds(problem, plan, device, misses);
}

double TierRules::GroupNanoseconds(const GemmProblem& problem, const GemmPlan& plan, double together) const {
  return WithElementLoads(ArithmeticNanoseconds(plan), problem, plan, together);
}

const char* TierRules::BrokenPowersOfTwo(const GemmTile& tile, bool any_depth) {
  if (!IsPowerOfTwoWithin(tile.m, 8, 256) || !IsPowerOfTwoWithin(tile.n, 8, 256) ||
      !(any_depth || IsPowerOfTwoWithin(tile.k, 4, 512))) {
    return "its sides must be powers of two from 8 to 256, and its depth one from 4 to 512";
  }
  for (const int side : {tile.grid_m, tile.grid_n, tile.grid_k}) {
    if (!IsPowerOfTwoWithin(side, 1, 256)) return "its grid's sides must be powers of two up to 256";
  }
  return nullptr;
}

// The cost model could never prefer the others: each lacks either reuse or groups.
std::vector<std::array<int, 2>> TierRules::PlausibleSides() {
  std::vector<std::array<int, 2>> sides;
  for (int m = 8; m <= 256; m *= 2) {
    for (int n = 8; n <= 256; n *= 2) {
      if (m * n >= 128 && m * n <= 256 * 128 && (m <= 8 * n || n == 8) && n <= 8 * m) sides.push_back({m, n});
    }
  }
  return sides;
}

KernelLaunch TierRules::TiledLaunch(KernelSpec spec, const GemmProblem& problem, const GemmPlan& plan) {
  const GemmTile& tile = plan.tile;
  spec.Define("TILE_M", tile.m).Define("TILE_N", tile.n).Define("TILE_K", tile.k);
  spec.Define("GRID_M", tile.grid_m).Define("GRID_N", tile.grid_n).Resident(tile.resident).CapsRegisters();
  spec.Define("A_K_MAJOR", problem.a.k_major || plan.a_copy.transposed);
  spec.Define("B_K_MAJOR", problem.b.k_major || plan.b_copy.transposed).StartsEarly();
  return {spec, MostGroups(problem, plan), plan.cluster.size()};
}

}  // namespace twinblast
