// The choices that need no device.

#include "harness/harness.hpp"
#include "planning/level3_plan.hpp"

namespace twinblast::test {
namespace {

TEST_CASE("Diagonal blocks fit a small device") {
  DeviceInfo device;
  device.max_group_size = 64;
  device.local_bytes = 16384;
  for (const Element element : kElements) {
    for (const Index side : {1, 32, 33, 5000}) {
      const BlockPlan plan = PlanBlocks(BlockOperation::kMultiply, element, side, device);
      CHECK(plan.spec.group_size() <= device.max_group_size);
      CHECK(plan.local_bytes <= device.local_bytes);
      CHECK(plan.block >= std::min<Index>(side, 64));
    }
  }
}

TEST_CASE("Panels keep to their limit and are whole tiles") {
  CHECK(PanelWidth(1000, 1000) == 1000);
  CHECK(PanelWidth(4100, 4092) == 2304);
  CHECK(PanelWidth(1000, 100) == 64);
  CHECK(PanelWidth(1000, 0) == 1);
}

}  // namespace
}  // namespace twinblast::test
