// The threads on which compilers run, with stand-ins for the compiler.

#include "core/compile/compiler_threads.hpp"

#include <atomic>
#include <chrono>
#include <thread>

#include "core/error.hpp"
#include "harness/harness.hpp"
#include "internal/devices.hpp"

namespace twinblast::test {
namespace {

TEST_CASE("Every kernel is compiled once though some fail") {
  std::array<std::atomic<int>, 40> counts{};
  const auto failures = RunCompilerJobs(NvidiaDevice(90), counts.size(), [&](size_t i) {
    ++counts.at(i);
    if (i % 3 == 0) Fail(StatusCode::kOpenCLBuildProgramFailure, "it does not build");
  });
  CHECK(std::count(counts.begin(), counts.end(), 1) == Int(counts.size()));
  for (size_t i = 0; i < counts.size(); ++i) CHECK((failures.at(i) != nullptr) == (i % 3 == 0));
}

TEST_CASE("Kernels are compiled at the same time where there are cores for that") {
  const int expected = std::thread::hardware_concurrency() > 1 ? 2 : 1;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
  std::atomic<int> started = 0;
  std::atomic<int> met = 0;
  RunCompilerJobs(NvidiaDevice(90), 2, [&](size_t /*i*/) {
    ++started;
    while (started < expected && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
    met += started >= expected ? 1 : 0;
  });
  CHECK(met == 2);
}

}  // namespace
}  // namespace twinblast::test
