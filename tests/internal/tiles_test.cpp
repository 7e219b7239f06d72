// Each tile of the shipped tables gives right products, whether or not the other tests' shapes would choose it.

#include <set>

#include "harness/gemm_trial.hpp"
#include "harness/handle.hpp"
#include "harness/only_tile.hpp"
#include "internal/devices.hpp"
#include "planning/gemm/plan.hpp"
#include "planning/gemm/tiers/hopper_cost.hpp"
#include "support/describe.hpp"

namespace twinblast::test {
namespace {

// The hopper tier's large tiles need a multiple of 8 rows, and some of them a beta of 0.
bool Takes(const GemmTile& tile, size_t m, double beta) {
  GemmProblem problem = PlainProblem(Element::kHalf, static_cast<Index>(m), 64, 64);
  problem.epilogue.reads_c = beta != 0;
  return tile.tier != Tier::kHopper || RulesOf(tile.tier).Accepts(problem, tile);
}

// NN and TT together read each operand along both of its sides. PoCL compiles slowly, so there the tiles take turns.
TIER_TEST("Every shipped tile is right", "SDCZH", "portable mma hopper") {
  const DeviceInfo device = support::Describe(setting.device);
  const Element element = ElementLettered(support::Letter(setting.type));
  size_t tried = 0;
  for (const GemmTile& tile : TilesOf(setting)) {
    CAPTURE(tile.m, tile.n, tile.k);
    const OnlyTile only(device, element, tile);
    ++tried;
    const size_t k = tile.is_shallow() ? tile.k - 3 : 9 * tile.k + 1;
    for (const Transpose transpose : {Transpose::kNo, Transpose::kYes}) {
      if (device.is_cpu && (tried % 2 == 0) == (transpose == Transpose::kNo)) continue;
      for (const Spacing spacing : {Spacing::kAligned, Spacing::kOdd}) {
        // The sides end within 16 bytes, and then on a multiple of them.
        for (const auto& [beta, rows, columns] : {std::tuple{0.0, 5, 3}, {0.5, 5, 3}, {0.0, 8, 8}}) {
          if (!Takes(tile, spacing == Spacing::kOdd ? 1 : rows, beta)) continue;
          GemmTrial gemm(setting, {2 * static_cast<size_t>(tile.m) + rows, static_cast<size_t>(tile.n) + columns, k,
                                   transpose, transpose, spacing});
          gemm.SetScalars(gemm.alphas[0], beta);
          gemm.Check();
          setting.RequireForcedTierRan();
        }
      }
    }
  }
  CHECK(tried > 0);
}

void CheckExactly(Setting& setting, const Product& product, double beta = 0) {
  GemmTrial gemm(setting, product);
  gemm.FillWithIntegers(setting.random);
  gemm.SetScalars(beta == 0 ? 1 : -1, beta);
  gemm.Run();
  gemm.RunReference();
  gemm.trial.VerifyExact();
  setting.RequireForcedTierRan();
}

// D's last row and column fall just short of a warp's edge, on it, and just past it.
TIER_TEST("Every mma tile is right with a real alpha and beta", "SDCZ", "mma") {
  const DeviceInfo device = support::Describe(setting.device);
  const Element element = ElementLettered(support::Letter(setting.type));
  size_t tried = 0;
  for (const GemmTile& tile : TilesOf(setting)) {
    const OnlyTile only(device, element, tile);
    for (const int beyond : {-1, 0, 1}) {
      const Transpose transpose = ++tried % 2 == 0 ? Transpose::kNo : Transpose::kConjugate;
      const size_t m = 2 * tile.m + beyond;
      const size_t n = 2 * tile.n - beyond;
      CAPTURE(tile.m, tile.n, tile.k, m, n, transpose);
      for (const double beta : {0, 2}) {
        CheckExactly(setting, {m, n, size_t{3} * tile.k, transpose, transpose, Spacing::kAligned}, beta);
      }
    }
  }
  CHECK(tried > 0);
}

// The steps give C's columns every period of alignment, and its rows end just before, at and after a tile's edge.
TIER_TEST("Every shallow tile writes columns that start and end anywhere", "SDCH", "portable") {
  const DeviceInfo device = support::Describe(setting.device);
  const Element element = ElementLettered(support::Letter(setting.type));
  size_t tried = 0;
  for (const GemmTile& tile : TilesOf(setting)) {
    if (!tile.is_shallow()) continue;
    const OnlyTile only(device, element, tile);
    for (const size_t step : {0, 1, 2, 4, 7}) {
      for (const size_t offset : {0, 1, 6}) {
        const size_t turn = tried++;
        const size_t m = turn % 7 == 6 ? 3 : tile.m - 2 + turn % 5;
        const size_t n = turn % 4 == 3 ? 5 : 8 * tile.n + 3;
        const size_t k = std::array<size_t, 4>{1, 8, 9, static_cast<size_t>(tile.k)}.at(turn / 2 % 4);
        CAPTURE(tile.m, tile.n, step, offset, m, n, k);
        Product product{m, n, k};
        product.batching = turn % 2 == 0 ? Shape::Batching::kStride : Shape::Batching::kOffsets;
        product.batches = 2;
        product.refine = [&](Role role, const Shape& shape) {
          return role == Role::kC ? shape.Ld((m + 7) / 8 * 8 + step).Offset(offset) : shape;
        };
        for (const double beta : {0, 2}) CheckExactly(setting, product, beta);
      }
    }
  }
  if (tried == 0) Skip("the device is too small for a shallow tile");
}

// Listed products are never copied first. Odd lines start at every place within 16 bytes, and lines of 3 elements put
// several within reach of the operand's end.
TIER_TEST("Every mma tile loads misaligned half where it lies", "H", "mma") {
  const DeviceInfo device = support::Describe(setting.device);
  for (const GemmTile& tile : TilesOf(setting)) {
    const OnlyTile only(device, Element::kHalf, tile);
    const size_t m = tile.m + 5;
    const size_t n = tile.n + 3;
    const size_t k = 2 * tile.k + 11;
    for (const Transpose transpose : {Transpose::kNo, Transpose::kYes}) {
      for (Product product : {Product{m, n, k}, Product{3, 3, k}, Product{m, n, 3}}) {
        product.a_transpose = product.b_transpose = transpose;
        product.batching = Shape::Batching::kOffsets;
        product.batches = 2;
        for (const Spacing spacing : {Spacing::kOdd, Spacing::kTight}) {
          CAPTURE(tile.m, tile.n, tile.k, product.m, product.k);
          product.spacing = spacing;
          CheckExactly(setting, product);
        }
      }
    }
  }
}

TIER_TEST("A persistent group of every hopper tile is right from one tile to the next", "H", "hopper") {
  const DeviceInfo device = support::Describe(setting.device);
  for (const GemmTile& tile : TilesOf(setting)) {
    CAPTURE(tile.m, tile.n, tile.grid_m);
    const OnlyTile only(device, Element::kHalf, tile);
    // Some groups have a tile more than their teams.
    const size_t columns_of_tiles = device.compute_units * tile.resident * (2 * tile.grid_m + 1) / 16;
    CheckExactly(setting, {size_t{8} * tile.m, columns_of_tiles * tile.n, 40});
    // With a beta C passes through the slots and the ring too. Its last rows end within a box, or within 16 bytes.
    for (const size_t less : {24, 27}) {
      const size_t m = size_t{8} * tile.m - less;
      if (Takes(tile, m, 0)) CheckExactly(setting, {m, columns_of_tiles * tile.n - 5, 136}, Takes(tile, m, 2) ? 2 : 0);
    }
    if (!Takes(tile, 8, 2)) continue;
    // With an alpha of 0 on the device, nothing goes through the ring.
    GemmTrial gemm(setting, {size_t{2} * tile.m, size_t{2} * tile.n, 136});
    gemm.SetScalars(0, 2);
    gemm.trial.Run(OnHandle<Types("H")>(setting, "Gemm", Way::kDeviceScalars,
                                        [&](auto& blas, auto& of) {
                                          return blas.Gemm(of.Factor(gemm.alphas[0]), of.Matrix(gemm.a),
                                                           of.Matrix(gemm.b), of.Factor(gemm.betas[0]),
                                                           of.Matrix(gemm.c));
                                        }),
                   {gemm.alphas[0], gemm.betas[0]});
    gemm.RunReference();
    gemm.trial.VerifyExact();
  }
}

// Which of the hopper tier's ways of sharing out the work a plan takes, besides whole tiles.
std::set<std::string> WaysOf(const GemmPlan& plan) {
  std::set<std::string> ways;
  if (plan.narrowing != 0) ways.insert("narrowed by " + std::to_string(plan.narrowing));
  if (plan.is_turned) ways.insert("turned");
  if (plan.cluster.m > 1) ways.insert("sharing B");
  if (plan.cluster.n > 1) ways.insert("sharing A");
  if (plan.cluster.m * plan.cluster.n > 2)
    ways.insert("sharing in " + std::to_string(plan.cluster.m) + " x " + std::to_string(plan.cluster.n));
  if (plan.cluster.k > 1) ways.insert(plan.cluster.k == 2 ? "halving k" : "splitting k further");
  return ways;
}

// Those, and how its launch is laid out.
std::set<std::string> TraitsOf(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) {
  if (plan.tile.tier != Tier::kHopper) return {};
  std::set<std::string> traits = WaysOf(plan);
  traits.insert(std::to_string(BestRing(AsPlanned(problem, plan), plan, device).stages) + " stages");
  if (plan.narrowing != 0 && !problem.epilogue.reads_c && problem.m > plan.rows() && problem.m % plan.rows() != 0)
    traits.insert("moving its last tile back");
  return traits;
}

// Random products are run only until each trait has been seen with each tile and orientation.
TIER_TEST("Every hopper tile is right when it is narrowed or turned or in a cluster", "H", "hopper") {
  const DeviceInfo device = support::Describe(setting.device);
  std::set<std::string> all_ways;
  std::set<std::string> all_traits;
  for (const GemmTile& tile : TilesOf(setting)) {
    const OnlyTile only(device, Element::kHalf, tile);
    for (const Transpose transpose : {Transpose::kNo, Transpose::kYes}) {
      std::set<std::string> seen;
      for (int round = 0; round < 400; ++round) {
        const size_t m = 8 * setting.random.Between(1, round % 2 == 0 ? 60 : 400);
        const size_t n = setting.random.Between(1, round % 3 == 0 ? 40 : 300'000 / m);
        const size_t k = setting.random.Between(1, std::min<size_t>(3000, 1'000'000 / std::max(m, n)));
        const bool transposes = transpose == Transpose::kYes;
        GemmProblem problem = Oriented(PlainProblem(Element::kHalf, m, n, k), transposes, !transposes);
        problem.epilogue.reads_c = round % 5 < 2;
        if (!Takes(tile, m, problem.epilogue.reads_c ? 2 : 0)) continue;
        const size_t before = seen.size();
        const GemmPlan plan = PlanGemm(problem, device, {tile}, {});
        seen.merge(TraitsOf(problem, plan, device));
        if (seen.size() == before) continue;
        all_ways.merge(WaysOf(plan));
        CAPTURE(tile.m, tile.n, m, n, k, transposes);
        Product product = {m, n, k, transpose, transpose};
        product.refine = [](Role /*role*/, const Shape& shape) {
          return shape.Ld(RoundUp(shape.LineLength(), 16)).Offset(0);
        };
        CheckExactly(setting, product, problem.epilogue.reads_c ? 2 : 0);
      }
      all_traits.merge(seen);
    }
  }
  CHECK(all_ways.size() >= (device.has_clusters ? 9 : 4));
  CHECK(all_traits.size() >= (device.has_clusters ? 17 : 12));
}

// Each width has a main loop of its own. One side is cut into a tile of that width for each compute unit. Unless the
// run is long, the tiles take the widths in turn.
TIER_TEST("Every hopper tile is right at each of its widths", "H", "hopper") {
  const DeviceInfo device = support::Describe(setting.device);
  int turn = 0;
  for (GemmTile tile : TilesOf(setting)) {
    tile.rate = 1;  // So that nothing but the products counts.
    const OnlyTile only(device, Element::kHalf, tile);
    for (int rows = LEAST_ROWS(tile.m, tile.n, 8); rows <= tile.m; rows += 8) {
      if (++turn % 5 != 0 && !IsLongRun()) continue;
      const bool turns = rows / 16 % 2 == 0;
      const size_t long_side = static_cast<size_t>(device.compute_units) * rows - (turns ? 3 : 0);
      const size_t m = turns ? tile.n : long_side;
      const size_t n = turns ? long_side : tile.n;
      CAPTURE(tile.m, tile.n, tile.grid_m, rows);
      const GemmProblem problem = Oriented(PlainProblem(Element::kHalf, m, n, 144), true, true);
      CHECK(PlanGemm(problem, device, {tile}, {}).rows() == rows);
      CheckExactly(setting, {m, n, 144, Transpose::kYes, Transpose::kNo, Spacing::kTight});
    }
  }
}

// A warpgroup stores 64 rows of D together, and the last may have as few as 8. What lies between columns must stay.
TIER_TEST("Every hopper tile stores a turned batch up to its edges", "H", "hopper") {
  const DeviceInfo device = support::Describe(setting.device);
  int turned = 0;
  for (const GemmTile& tile : TilesOf(setting)) {
    const OnlyTile only(device, Element::kHalf, tile);
    for (const size_t last : {8, 24, 40, 56}) {
      for (int round = 0; round < 200; ++round) {
        const size_t m = 64 * setting.random.Between(0, 12) + last;
        const size_t n = setting.random.Between(1, 500);
        if (!PlanGemm(Oriented(PlainProblem(Element::kHalf, m, n, 256, 3), false, true), device, {tile}, {}).is_turned)
          continue;
        CAPTURE(tile.m, tile.n, m, n);
        Product product = {m, n, 256};
        product.batching = Shape::Batching::kStride;
        product.batches = 3;
        product.refine = [](Role /*role*/, const Shape& shape) {
          return shape.Ld(RoundUp(shape.LineLength(), 16) + 16).Offset(0);
        };
        CheckExactly(setting, product);
        ++turned;
        break;
      }
    }
  }
  CHECK(turned >= 16);
}

// An odd step starts columns at every place in a run of four, and the last tile has a part of a run or little more.
TIER_TEST("Every hopper tile writes columns that start and end anywhere", "H", "hopper") {
  const DeviceInfo device = support::Describe(setting.device);
  for (const GemmTile& tile : TilesOf(setting)) {
    if (!Takes(tile, 1, 0)) continue;
    const OnlyTile only(device, Element::kHalf, tile);
    for (const size_t more : {0, 1, 2, 3, 4, 7}) {
      CAPTURE(tile.m, tile.n, more);
      Product product{tile.m + more, tile.n + more, 40};
      product.refine = [](Role role, const Shape& shape) {
        return role == Role::kC ? shape.Ld(shape.LineLength() | 1).Offset(1) : shape;
      };
      for (const double beta : {0, 2}) CheckExactly(setting, product, beta);
    }
  }
}

TIER_TEST("A product is right from the copy of a staggered operand", "H", "hopper") {
  GemmTrial gemm(setting, {8192, 512, 2056, Transpose::kYes, Transpose::kNo, Spacing::kTight});
  gemm.SetScalars(gemm.alphas[0], 0);
  const DeviceInfo device = support::Describe(setting.device);
  GemmProblem shape = Oriented(PlainProblem(Element::kHalf, 8192, 512, 2056), true, true);
  shape.a.staggered = shape.b.staggered = true;
  const GemmPlan plan = PlanGemm(shape, device, *GemmTilesFor(device, shape.element()), {});
  REQUIRE(std::max(plan.a_copy.ld, plan.b_copy.ld) == 2112);
  gemm.Check();
  setting.RequireForcedTierRan();
}

// The parts are added in runs where the rows allow it, and one by one where not.
TIER_TEST("A large C is right with k in three parts", "SZH", "portable mma hopper") {
  const DeviceInfo device = support::Describe(setting.device);
  const Element element = ElementLettered(support::Letter(setting.type));
  GemmTile tile = TilesOf(setting).at(0);
  for (const int m : {392, 391}) {
    tile.pin = {{m, 384, 1600, 1}, false, true, 3};
    REQUIRE(PlanGemm(Oriented(PlainProblem(element, m, 384, 1600), false, true), device, {tile}, {}).splits == 3);
    const OnlyTile only(device, element, tile);
    CheckExactly(setting, {static_cast<size_t>(m), 384, 1600});
  }
}

}  // namespace
}  // namespace twinblast::test
