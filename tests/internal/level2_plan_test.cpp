// The planner of matrix-vector products, which needs no device.

#include "planning/level2_plan.hpp"

#include "harness/harness.hpp"
#include "internal/devices.hpp"

namespace twinblast::test {
namespace {

MatvecPlan PlanWhole(Element element, Index rows, Index columns, bool of_columns, Index batch = 1) {
  const StoredShape shape = {
      element, {0, rows, 0, rows, columns, rows - 1, columns - 1}, rows * SizeOf(element) % kWideBytes == 0};
  return PlanMatvec(shape, !of_columns, of_columns, batch, NvidiaDevice(90));
}

bool Gathers(const MatvecPlan& plan) { return plan.kernel.entry() == std::string("GatherElements"); }

TEST_CASE("A matrix of a few megabytes takes one launch and has work for many units") {
  support::Random random(5);
  for (int round = 0; round < 500; ++round) {
    const Element element = kElements.at(random.Between(0, 4));
    const auto outputs = static_cast<Index>(random.Between(64, 1000));
    const auto terms = static_cast<Index>(random.Between(500, 4000));
    CAPTURE(element, outputs, terms);
    for (const MatvecPlan& plan :
         {PlanWhole(element, outputs, terms, false), PlanWhole(element, terms, outputs, true)}) {
      REQUIRE(plan.splits == 1);
      REQUIRE(plan.groups >= 32);
    }
  }
}

TEST_CASE("Tiles take large matrices and long walks and great batches") {
  for (const bool of_columns : {false, true}) {
    CHECK(Gathers(PlanWhole(Element::kHalf, 691, 1613, of_columns)));
    CHECK(!Gathers(PlanWhole(Element::kFloat, 16384, 16384, of_columns)));
    CHECK(!Gathers(PlanWhole(Element::kFloat, 64, 64, of_columns, 4000)));
  }
  CHECK(!Gathers(PlanWhole(Element::kDouble, 100, 30'000, false)));
  CHECK(!Gathers(PlanWhole(Element::kFloat, 100, 16'000, true)));
  CHECK(PlanWhole(Element::kFloat, 24, 100'001, false).splits > 1);
  CHECK(PlanWhole(Element::kFloat, 100'001, 24, true).splits > 1);
}

TEST_CASE("Aligned rows are cut into strips of one sector where that spares a launch") {
  const MatvecPlan plan = PlanWhole(Element::kHalf, 1168, 3664, false);
  CHECK(!Gathers(plan));
  CHECK(plan.width == 16);
  CHECK(plan.splits == 1);
}

}  // namespace
}  // namespace twinblast::test
