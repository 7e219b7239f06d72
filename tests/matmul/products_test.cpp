// The fused product on every tier, against its formula. Each epilogue is a kernel to compile, so a CPU draws few.

#include "harness/in_pieces.hpp"
#include "harness/only_tile.hpp"
#include "matmul/case.hpp"
#include "planning/gemm/recent_plans.hpp"
#include "planning/gemm/tiers/hopper_ring.hpp"
#include "support/describe.hpp"

namespace twinblast::test {
namespace {

bool IsSlow(const Setting& setting) { return setting.device.facts().is_cpu && !IsLongRun(); }

// The types of A and D that a case of the type H, S or D covers.
std::vector<std::pair<Element, Element>> TypesOf(const Setting& setting) {
  if (setting.type == Type::kD) return {{Element::kDouble, Element::kDouble}};
  if (setting.type == Type::kS) return {{Element::kFloat, Element::kFloat}, {Element::kFloat, Element::kBFloat}};
  if (setting.HasOnlyHalf()) return {{Element::kHalf, Element::kHalf}, {Element::kHalf, Element::kFloat}};
  return {{Element::kHalf, Element::kHalf}, {Element::kInt8, Element::kFloat}, {Element::kBFloat, Element::kBFloat},
          {Element::kInt8, Element::kHalf}, {Element::kHalf, Element::kFloat}, {Element::kBFloat, Element::kHalf}};
}

MatmulCase WithEveryTerm(MatmulCase given) {
  given.activation = Activation::kGelu;
  given.bias = BiasKind::kRows;
  given.scale_a = given.scale_b = ScaleKind::kVector;
  given.addend = Addend::kApart;
  given.preactivation = true;
  return given;
}

TIER_TEST("Matmul has every term in every type", "SDH", kAllTiers) {
  auto types = TypesOf(setting);
  if (IsSlow(setting)) types.resize(std::min<size_t>(types.size(), setting.tier == "cpu" ? 3 : 2));
  for (const auto& [factor, output] : types) {
    CheckMatmul(setting, WithEveryTerm({factor, output, 144, 83, 320, 1, 1, true}));
    CheckMatmul(setting, WithEveryTerm({factor, output, 141, 83, 317, 2, 1, true, false, false, 3}));
    setting.RequireForcedTierRan();
  }
}

TIER_TEST("Matmul is right with random shapes and epilogues", "SDH", kAllTiers) {
  // General, split along k, thin on either side, tiny in a batch, shallow, and with an empty sum.
  const std::vector<std::array<size_t, 4>> sizes = {{272, 136, 192, 1}, {24, 16, 9000, 2}, {5, 300, 130, 1},
                                                    {264, 1, 96, 1},    {8, 6, 5, 70},     {1032, 700, 5, 1},
                                                    {40, 24, 0, 1}};
  const auto flip = [&] { return setting.random.Between(0, 1) == 1; };
  const bool takes_turns = IsSlow(setting);
  for (size_t round = 0; round < (IsLongRun() ? 8 : 1) * sizes.size(); ++round) {
    if (takes_turns && (round + static_cast<size_t>(setting.type)) % 2 == 0) continue;
    const auto [factor, output] = AnyOf(setting, TypesOf(setting));
    const auto [m, n, k, batch] = sizes[round % sizes.size()];
    MatmulCase given = {factor, output, m, n, k, batch, 1, flip(), flip(), flip(), flip() ? 0U : 1U};
    given.tf32 = flip();
    CheckMatmul(setting, AnyEpilogue(setting, given));
  }
}

TIER_TEST("Matmul takes batches of different kinds in one call", "H", kAllTiers) {
  constexpr std::array kKinds = {Members::kNested,        Members::kSingle,  Members::kHostOffsets,
                                 Members::kDeviceOffsets, Members::kStrided, Members::kNestedDeviceOffsets};
  MatmulCase given = WithEveryTerm({Element::kHalf, Element::kHalf, 72, 40, 48, 3, 2});
  given.a = given.d = given.vectors = Members::kNested;
  for (const Members b : {Members::kNested, Members::kSingle}) {
    given.b = b;
    CheckMatmul(setting, given);
    setting.RequireForcedTierRan();
  }
  for (size_t turn = 0; turn < kKinds.size(); ++turn) {
    const auto kind = [&](size_t step) { return kKinds.at((turn + step) % kKinds.size()); };
    given.a = kind(0);
    given.b = kind(2);
    given.d = kind(3) == Members::kSingle ? Members::kNested : kind(3);
    given.vectors = kind(1);
    CheckMatmul(setting, given);
  }
}

TIER_TEST("Matmul finishes a split product once", "SH", kAllTiers) {
  const DeviceInfo device = support::Describe(setting.device);
  for (const auto& [factor, output] : {TypesOf(setting)[0], TypesOf(setting)[1]}) {
    const GemmTiles tiles = *GemmTilesFor(device, factor);
    const auto found = std::find_if(tiles.begin(), tiles.end(), [&, element = factor](const GemmTile& tile) {
      return TierName(tile.tier) == setting.tier && tile.is_ranked() && Fits(tile, element, device);
    });
    std::optional<OnlyTile> only;
    if (found != tiles.end()) {
      GemmTile tile = *found;
      tile.pin = {{16, 16, 16384, 1}, true, true, 5};
      only.emplace(device, factor, tile);
    }
    CheckMatmul(setting, WithEveryTerm({factor, output, 16, 16, 16384, 1, 1, true}));
    setting.RequireForcedTierRan();
  }
}

// Rows and columns change places in the kernel.
TIER_TEST("A turned product has its bias and scales where they belong", "H", "hopper") {
  const DeviceInfo device = support::Describe(setting.device);
  GemmProblem problem = PlainProblem(Element::kHalf, 0, 0, 1024);
  problem.b.k_major = problem.epilogue.is_fused = true;
  const auto is_turned = [&] { return RecentPlan(problem, device, {Tier::kHopper}).is_turned; };
  for (int round = 0; round < 1000 && (round == 0 || !is_turned()); ++round) {
    problem.m = 16 * setting.random.Between(1, 200);
    problem.n = setting.random.Between(1, 200);
  }
  REQUIRE(is_turned());
  for (const BiasKind bias : {BiasKind::kRows, BiasKind::kColumns}) {
    MatmulCase given = {Element::kHalf, Element::kHalf, static_cast<size_t>(problem.m), static_cast<size_t>(problem.n),
                        1024};
    given.activation = Activation::kGelu;
    given.bias = bias;
    (bias == BiasKind::kRows ? given.scale_b : given.scale_a) = ScaleKind::kVector;
    CheckMatmul(setting, given);
    setting.RequireForcedTierRan();
  }
}

PIECES_TEST("Matmul has every term in pieces") {
  if (IsComplex(setting.type)) return Skip("Matmul is real");
  for (const Element output : {Element::kFloat, Element::kBFloat}) {
    CheckMatmul(setting, WithEveryTerm({Element::kFloat, output, 500, 383, 320, 1, 1, true}));
    CheckMatmul(setting, AnyEpilogue(setting, {Element::kFloat, output, 384, 380, 300, 2, 1, false, true, true, 3}));
    setting.RequireForcedTierRan();
  }
}

TIER_TEST("Matmul is right in batches of small products", "SDH", "mma") {
  for (const auto& [factor, output] : TypesOf(setting)) {
    for (const size_t side : {11, 27})
      CheckMatmul(setting, AnyEpilogue(setting, {factor, output, side, side + 2, 21, 70}));
  }
}

bool IsLargeHopperTile(const GemmTile& tile) {
  return tile.tier == Tier::kHopper && IS_LARGE(tile.grid_m, tile.m, tile.n);
}

// Only that with two teams takes an epilogue, and only aligned operands. Its second block of columns ends early.
TIER_TEST("The large hopper tile has every term", "H", "hopper") {
  const DeviceInfo device = support::Describe(setting.device);
  for (const auto& [factor, output] : {TypesOf(setting)[0], TypesOf(setting)[1]}) {
    const GemmTiles tiles = *GemmTilesFor(device, factor);
    const auto found = std::find_if(tiles.begin(), tiles.end(),
                                    [](const GemmTile& tile) { return IsLargeHopperTile(tile) && tile.grid_m == 2; });
    REQUIRE(found != tiles.end());
    const OnlyTile only(device, factor, *found);
    // Some groups have a tile for each team.
    const size_t n = static_cast<size_t>(device.compute_units + 4) * found->n - 37;
    MatmulCase given = WithEveryTerm({factor, output, 168, n, 80, 1, 1, true});
    if (output != factor) given.bias = BiasKind::kColumns;
    CheckMatmul(setting, given);
    setting.RequireForcedTierRan();
  }
}

TIER_TEST("Every tile on tensor cores takes an epilogue", "SDH", "mma hopper") {
  const DeviceInfo device = support::Describe(setting.device);
  const Element element = TypesOf(setting)[0].first;
  size_t tried = 0;
  for (const GemmTile& tile : TilesOf(setting)) {
    if (IsLargeHopperTile(tile)) continue;
    CAPTURE(tile.m, tile.n, tile.k);
    const OnlyTile only(device, element, tile);
    // A persistent group has several tiles.
    const size_t columns = tile.tier == Tier::kHopper ? device.compute_units * tile.resident / 2 : 2;
    MatmulCase given = {element, element, 3 * static_cast<size_t>(tile.m) - 24, columns * tile.n - 5, 72};
    CheckMatmul(setting, tried++ % 2 == 0 ? WithEveryTerm(given) : AnyEpilogue(setting, given));
    setting.RequireForcedTierRan();
  }
  CHECK(tried > 0);
}

}  // namespace
}  // namespace twinblast::test
