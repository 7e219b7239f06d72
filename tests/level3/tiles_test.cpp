// Each shipped tile covers a triangle of C and skips the diagonal blocks of A, whether or not small shapes choose it.

#include "harness/only_tile.hpp"
#include "level3/problem.hpp"
#include "planning/level3_plan.hpp"
#include "support/describe.hpp"

namespace twinblast::test {
namespace {

TIER_TEST("Every shipped tile takes triangles", "SDCZH", "portable mma hopper") {
  const DeviceInfo device = support::Describe(setting.device);
  if (device.is_cpu && setting.type != Type::kS) return Skip("a CPU compiles slowly, so it tries one type's tiles");
  const Element element = ElementLettered(support::Letter(setting.type));
  GemmProblem triangular = PlainProblem(element, 523, 523, 133);
  triangular.d.is_triangle = true;
  const int block = PlanBlocks(BlockOperation::kMultiply, element, 523, device).block;
  size_t tried = 0;
  for (const GemmTile& tile : TilesOf(setting)) {
    if (tile.tier == Tier::kHopper && !HopperRules().Accepts(triangular, tile)) continue;
    // A triangle is covered by squares of whole tiles, and never by shallow ones.
    if (tile.is_shallow() || std::max(tile.m, tile.n) % std::min(tile.m, tile.n) != 0) continue;
    CAPTURE(tile.m, tile.n, tile.k);
    const OnlyTile only(device, element, tile);
    for (const Kind kind : {Kind::kTrmm, IsComplex(setting.type) ? Kind::kHer2k : Kind::kSyr2k, Kind::kSyrk}) {
      for (const Triangle triangle : kTriangles) {
        ProblemTrial(setting, {kind, 523, 133, Spacing::kAligned, Layout::kColMajor, Side::kLeft, triangle}).Check();
      }
      // These leave diagonal blocks out of their products, and so take only tiles that divide a block.
      const bool has_blocks = kind == Kind::kTrmm || (kind == Kind::kSyr2k && IsNarrow(element));
      if (has_blocks && (block % tile.m != 0 || block % tile.k != 0)) setting.ExcuseProducts();
    }
    // This tier writes in aligned runs, which the diagonal and an odd step both cut.
    for (const Triangle triangle : kTriangles) {
      if (tile.tier != Tier::kHopper) break;
      ProblemTrial(setting, {Kind::kSyrk, 523, 133, Spacing::kOdd, Layout::kColMajor, Side::kLeft, triangle}).Check();
    }
    setting.RequireForcedTierRan();
    ++tried;
  }
  CHECK(tried > 0);
}

}  // namespace
}  // namespace twinblast::test
