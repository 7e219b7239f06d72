#include "planning/gemm/tiers/direct.hpp"

#include <algorithm>

namespace twinblast {

std::optional<GemmPlan> PlanDirectGemm(const GemmProblem& problem) {
  constexpr Index kSmallestBatch = 64;
  constexpr Index kLargestBatch = Index{1} << 27;
  const Element element = problem.element();
  const int size = SizeOf(element);
  const auto [least, most] = std::minmax(problem.m, problem.n);
  // Smaller products would leave most of a tile empty. Larger ones gain by local memory, the sooner the better they are
  // aligned and the wider their elements.
  const bool is_aligned = problem.a.aligned && problem.b.aligned;
  const Index largest_misaligned = size == 2 ? 50 : element == Element::kDouble ? 32 : 64;
  const Index largest = size == kWideBytes ? 24 : is_aligned ? 32 : largest_misaligned;
  if (problem.batch < kSmallestBatch || problem.batch > kLargestBatch || least <= 8 ||
      std::max(most, problem.k) > largest || problem.d.is_triangle || problem.a_block != 0 ||
      element == Element::kTf32 || problem.is_grouped()) {
    return std::nullopt;
  }
  // Double has too few registers for the large tile.
  const bool is_small = (IsComplex(element) ? most : least) <= 16 || element == Element::kDouble;
  GemmPlan plan;
  plan.method = GemmPlan::Method::kDirect;
  plan.tile.tier = Tier::kMma;
  // Two warps that each wait for memory once are then faster than one that waits twice.
  const bool is_halved = size == 2 && least > 24 && std::max(most, problem.k) <= 32;
  plan.tile.m = is_small ? 16 : 32;
  plan.tile.n = is_small || is_halved || IsComplex(element) ? 16 : 32;
  plan.tile.k = IsInteger(element) || is_halved ? 32 : IsComplex(element) && !is_small ? 8 : 16;
  plan.split_k = RoundUp(std::max<Index>(problem.k, 1), plan.tile.k);
  return plan;
}

KernelLaunch DirectLaunch(const GemmProblem& problem, const GemmPlan& plan) {
  constexpr int kWarps = 4;
  const GemmTile& tile = plan.tile;
  KernelSpec spec("kernels/gemm/mma/direct.cl", "DirectGemm", problem.element(), 32 * kWarps);
  spec.Define("TILE_M", tile.m).Define("TILE_N", tile.n).Define("TILE_K", tile.k).Define("LISTED", problem.is_listed);
  spec.Resident(tile.m * tile.n * std::max(SizeOf(problem.element()), 4) <= 2048 ? 5 : 4).CapsRegisters().StartsEarly();
  return {spec, CeilDiv(TileCount(problem, tile) * problem.batch, kWarps)};
}

}  // namespace twinblast
