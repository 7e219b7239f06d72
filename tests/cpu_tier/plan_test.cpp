// The plans of the cpu tier, which need no device.

#include "harness/harness.hpp"
#include "internal/devices.hpp"
#include "planning/gemm/kernels.hpp"

namespace twinblast::test {
namespace {

constexpr Index kNoLimit = std::numeric_limits<Index>::max();

DeviceInfo Cpu(int cores) {
  DeviceInfo device = SmallDevice();
  device.is_cpu = true;
  device.compute_units = cores;
  device.vector_bytes = 32;
  device.local_bytes = 512 << 10;
  return device;
}

GemmProblem Floats(Index m, Index n, Index k) { return PlainProblem(Element::kFloat, m, n, k); }

GemmPlan Plan(const GemmProblem& problem, const DeviceInfo& device, Index scratch_bytes) {
  return PlanGemm(problem, device, ShippedTiles(device, problem.element()), {Tier::kCpu, nullptr, scratch_bytes});
}

TEST_CASE("The cpu tier gives every core work whatever the shape") {
  for (const int cores : {1, 2, 6, 64}) {
    for (const GemmProblem& shape : {Floats(1024, 1024, 1024), Floats(1, 4096, 4096), Floats(20, 9000, 500),
                                     Floats(64, 64, 1 << 20), Floats(1, 1, 1 << 28)}) {
      CAPTURE(cores, shape.m, shape.n, shape.k);
      const Index groups = MainLoopLaunch(shape, Plan(shape, Cpu(cores), kNoLimit), Cpu(cores)).groups;
      CHECK(groups >= 0.8 * RoundUp(groups, cores));
    }
  }
}

TEST_CASE("The cpu tier needs scratch only to split k and does without") {
  CHECK(Plan(Floats(4096, 4096, 4096), Cpu(64), kNoLimit).scratch_bytes == 0);
  CHECK(Plan(Floats(400, 1100000, 400), Cpu(64), kNoLimit).scratch_bytes == 0);
  const GemmProblem long_k = Floats(16, 16, 1 << 24);
  CHECK(Plan(long_k, Cpu(64), kNoLimit).splits > 1);
  CHECK(Plan(long_k, Cpu(64), 0).splits == 1);
  CHECK(Plan(long_k, Cpu(64), 0).scratch_bytes == 0);
}

TEST_CASE("The cpu tier is not planned for a GPU") {
  CHECK(Plan(Floats(64, 64, 64), SmallDevice(), kNoLimit).tile.tier != Tier::kCpu);
}

}  // namespace
}  // namespace twinblast::test
