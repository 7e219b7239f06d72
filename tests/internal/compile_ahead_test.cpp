// Compiling a call's kernels together, with stand-ins for the call and the compiler.

#include "core/compile/compile_ahead.hpp"

#include <atomic>
#include <chrono>
#include <thread>

#include "core/error.hpp"
#include "harness/harness.hpp"

namespace twinblast::test {
namespace {

KernelSpec Numbered(int number) { return {"kernels/map/gpu.cl", "Map", Element::kFloat, number}; }

TEST_CASE("Foresight lists each kernel once up to an error and restores the stage") {
  const Rehearsal* stage = nullptr;
  const auto body = [&] {
    for (const int number : {2, 1, 2}) stage->visit(Numbered(number));
    Fail(StatusCode::kInvalidValue, "the call is refused");
  };
  const std::vector<KernelSpec> kernels = ForeseeKernels(body, stage);
  CHECK(stage == nullptr);
  REQUIRE(kernels.size() == 2);
  CHECK(kernels[0].group_size() + kernels[1].group_size() == 3);
}

TEST_CASE("Every kernel is compiled once though some fail") {
  std::array<std::atomic<int>, 40> counts{};
  std::vector<KernelSpec> kernels;
  kernels.reserve(counts.size());
  for (int number = 0; number < Int(counts.size()); ++number) kernels.push_back(Numbered(number));
  CompileTogether(kernels, [&](const KernelSpec& spec) {
    ++counts.at(spec.group_size());
    if (spec.group_size() % 3 == 0) Fail(StatusCode::kOpenCLBuildProgramFailure, "it does not build");
  });
  CHECK(std::count(counts.begin(), counts.end(), 1) == Int(counts.size()));
}

TEST_CASE("Kernels are compiled at the same time where there are cores for that") {
  const int expected = std::thread::hardware_concurrency() > 1 ? 2 : 1;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
  std::atomic<int> started = 0;
  std::atomic<int> met = 0;
  CompileTogether({Numbered(1), Numbered(2)}, [&](const KernelSpec& /*spec*/) {
    ++started;
    while (started < expected && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
    met += started >= expected ? 1 : 0;
  });
  CHECK(met == 2);
}

}  // namespace
}  // namespace twinblast::test
