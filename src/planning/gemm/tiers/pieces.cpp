#include "planning/gemm/tiers/pieces.hpp"

#include <algorithm>

#include "planning/gemm/cost.hpp"

namespace twinblast {
namespace {

// With a shorter k, plain float sums would have the smaller error on some data.
constexpr Index kLeastDepth = 256;
// Larger panels would gain next to nothing.
constexpr Index kMostScratchBytes = Index{1} << 30;
constexpr Index kTileSumsBytes = Index{kBlockLines} * kBlockLines * 4;

int BlockBytes(const GemmProblem& problem) {
  return problem.pieces * kPlaneBytes + (problem.pieces == 2 ? kLineScalesBytes : 0);
}

// That of pieces/main_loop.cl.
int PoolBytes(const GemmProblem& problem) { return 12 * (kPlaneBytes + (problem.pieces == 2 ? 1024 : 0)) + 1024; }

Index Copies(const GemmProblem& problem, const GemmProblem::Input& input) { return input.repeated ? 1 : problem.batch; }

Index Strips(const GemmProblem& problem, const GemmTile& tile) {
  return CeilDiv(problem.m, tile.m) * Copies(problem, problem.a) +
         CeilDiv(problem.n, tile.n) * Copies(problem, problem.b);
}

Index RangesBytes(const GemmProblem& problem, const GemmTile& tile) {
  return RoundUp(Strips(problem, tile) * CeilDiv(problem.k, tile.k) * 4, 1024);
}

Index SumsBytes(const GemmProblem& problem, const GemmTile& tile) {
  return TileCount(problem, tile) * problem.batch * kTileSumsBytes;
}

Index TotalsBytes(const GemmProblem& problem, const GemmTile& tile) {
  return problem.k > Index{kStretchBlocks} * tile.k ? SumsBytes(problem, tile) : 0;
}

// The depth of the fewest panels that fit, or 0. Those of whole stretches leave no sums.
Index PanelDepth(const GemmProblem& part, const GemmTile& tile, Index limit) {
  const Index blocks = CeilDiv(part.k, tile.k);
  if (Elements(Strips(part, tile), blocks, 4) > static_cast<double>(limit)) return 0;
  const auto fitting = [&](Index sums_bytes) {
    return (limit - RangesBytes(part, tile) - TotalsBytes(part, tile) - sums_bytes) /
           (Strips(part, tile) * BlockBytes(part));
  };
  if (fitting(0) >= blocks) return blocks * tile.k;
  const Index granule = fitting(0) >= kStretchBlocks ? kStretchBlocks : 1;
  const Index most = fitting(granule == 1 ? SumsBytes(part, tile) : 0) / granule * granule;
  return most > 0 ? RoundUp(CeilDiv(blocks, CeilDiv(blocks, most)), granule) * tile.k : 0;
}

// For one part of D.
double PartNanoseconds(const GemmProblem& part, const GemmPlan& plan, const DeviceInfo& device) {
  // A full device is held back by its power.
  constexpr double kGainWhenIdle = 0.2;
  constexpr double kEpilogueNanoseconds = 3000;
  constexpr double kKeepingNanoseconds = 1500;
  constexpr double kPanelNanoseconds = 7000;
  constexpr double kSpareNanosecondsPerWave = 1500;
  const double block_nanoseconds = part.pieces == 3 ? 2250 : 1250;
  const GemmTile& tile = plan.tile;
  const auto blocks = static_cast<double>(CeilDiv(part.k, tile.k));
  const auto panels = static_cast<double>(CeilDiv(part.k, plan.panel.k));
  const Index tiles = TileCount(part, tile) * part.batch;
  const auto waves = static_cast<double>(CeilDiv(tiles, device.compute_units));
  const double idle = 1 - static_cast<double>(tiles) / waves / device.compute_units;
  const double each = blocks * block_nanoseconds * (1 - kGainWhenIdle * idle) + (panels - 1) * kKeepingNanoseconds +
                      kEpilogueNanoseconds + kSpareNanosecondsPerWave;
  const double cut = static_cast<double>(Strips(part, tile)) * blocks * (2 * kPlaneBytes + BlockBytes(part));
  return waves * each + cut * NanosecondsPerByte(1, device) + panels * kPanelNanoseconds;
}

}  // namespace

// With little room, D is computed in parts. Neither those nor the panels change a bit of the result.
std::optional<GemmPlan> PlanPieces(const GemmProblem& problem, const DeviceInfo& device, Index scratch_limit) {
  if (problem.element() != Element::kFloat && problem.element() != Element::kComplexFloat) return std::nullopt;
  GemmPlan plan;
  plan.method = GemmPlan::Method::kPieces;
  const int reals = IsComplex(problem.element()) ? 2 : 1;
  const GemmTile& tile = plan.tile = {Tier::kHopper, kBlockLines / reals, kBlockLines, kBlockDepth / reals};
  plan.split_k = RoundUp(problem.k, tile.k);
  if (problem.is_encoded || problem.is_grouped() || problem.k < kLeastDepth || problem.a_block % kBlockLines != 0 ||
      PoolBytes(problem) > device.pool_bytes || !CanNumberTiles(problem, tile)) {
    return std::nullopt;
  }

  const bool is_whole = problem.d.is_triangle || problem.a_block != 0;
  const auto sides = [&](Index side, int granule) {
    std::vector<Index> all;
    for (Index count = CeilDiv(side, granule), parts = 1; parts <= (is_whole ? 1 : count); parts += CeilDiv(parts, 3)) {
      all.push_back(std::min(CeilDiv(count, parts) * granule, side));
    }
    return all;
  };
  std::optional<GemmPlan> best;
  GemmProblem part = problem;
  const std::vector<Index> widths = sides(problem.n, tile.n);
  for (const Index m : sides(problem.m, tile.m)) {
    for (const Index n : widths) {
      part.m = m;
      part.n = n;
      plan.panel = {m, n, PanelDepth(part, tile, std::min(scratch_limit, kMostScratchBytes))};
      if (plan.panel.k == 0) continue;
      const double parts = Elements(CeilDiv(problem.m, m), CeilDiv(problem.n, n), 1);
      plan.panel.launches =
          static_cast<int>(std::min(parts * Elements(2 * CeilDiv(part.k, plan.panel.k) + 1, 1, 1), 1e5));
      plan.nanoseconds = parts * PartNanoseconds(part, plan, device);
      plan.scratch_bytes = PieceScratchBytes(part, plan);
      if (!best || CallNanoseconds(plan, device) < CallNanoseconds(*best, device)) best = plan;
    }
  }
  return best;
}

PieceArguments PieceArgumentsOf(const GemmProblem& problem, const GemmPlan& plan) {
  const GemmTile& tile = plan.tile;
  const auto small = [](Index count) { return static_cast<int>(count); };
  const Index sums_start = RangesBytes(problem, tile) + TotalsBytes(problem, tile);
  const bool leaves_sums = plan.panel.k < problem.k && plan.panel.k / tile.k % kStretchBlocks != 0;
  return {RangesBytes(problem, tile),
          sums_start,
          sums_start + (leaves_sums ? SumsBytes(problem, tile) : 0),
          small(CeilDiv(problem.m, tile.m)),
          small(CeilDiv(problem.n, tile.n)),
          small(Copies(problem, problem.a)),
          small(Copies(problem, problem.b)),
          small(CeilDiv(problem.k, tile.k)),
          0,
          small(plan.panel.k / tile.k),
          0};
}

Index PieceScratchBytes(const GemmProblem& problem, const GemmPlan& plan) {
  const PieceArguments pieces = PieceArgumentsOf(problem, plan);
  return pieces.panel_start + Strips(problem, plan.tile) * pieces.panel_blocks * BlockBytes(problem);
}

KernelSpec CutSpec(const GemmProblem& problem) {
  KernelSpec spec("kernels/gemm/pieces/cut.cl", "CutPieces", problem.element(), 256);
  spec.Define("PIECES", problem.pieces).Resident(4).CapsRegisters().StartsEarly();
  return problem.has_two_levels ? spec.Define("TWO_LEVELS", 1) : spec;
}

KernelLaunch PiecesLaunch(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) {
  KernelSpec spec("kernels/gemm/pieces/main_loop.cl", "PieceGemm", problem.element(), 9 * 32);
  spec.Define("PIECES", problem.pieces).Define("FACTOR_TYPE", problem.pieces == 3 ? Element::kBFloat : Element::kHalf);
  spec.Define("TILE_M", plan.tile.m).Define("TILE_N", plan.tile.n);
  spec.Pool(PoolBytes(problem)).ForSm90a().CapsRegisters().StartsEarly();
  const Index tiles = GroupCount(problem, plan);
  return {spec, CeilDiv(tiles, CeilDiv(tiles, device.compute_units))};
}

}  // namespace twinblast
