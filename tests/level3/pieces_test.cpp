// The routines whose products the hopper tier cuts into pieces.

#include "core/statistics.hpp"
#include "harness/in_pieces.hpp"
#include "level3/problem.hpp"
#include "planning/gemm/tier.hpp"

namespace twinblast::test {
namespace {

PIECES_TEST("Level 3 is right in pieces") {
  const auto& products = gemms_on_tier.at(static_cast<size_t>(Tier::kHopper));
  for (const Kind kind : KindsOf(setting.type)) {
    const std::vector<Problem> all = WithAllOptions({kind, 707, 650});
    for (const Triangle triangle : kTriangles) {
      Problem problem = AnyOf(setting, all);
      problem.triangle = triangle;
      const Index before = products;
      ProblemTrial(setting, problem).Check();
      CAPTURE(kind);
      CHECK(products > before);
    }
  }
}

PIECES_TEST("A triangle in pieces may start and end in any stretch of k") {
  for (const Triangle triangle : kTriangles) {
    Problem problem = {Kind::kTrmm, 4400, 130};
    problem.triangle = triangle;
    const Index before = gemms_on_tier.at(static_cast<size_t>(Tier::kHopper));
    ProblemTrial(setting, problem).Check();
    CHECK(gemms_on_tier.at(static_cast<size_t>(Tier::kHopper)) > before);
  }
}

}  // namespace
}  // namespace twinblast::test
