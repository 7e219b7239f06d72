#include <future>
#include <thread>

#include "harness/child.hpp"
#include "runtime/square.hpp"

namespace twinblast::test {
namespace {

constexpr size_t kThreads = 8;
constexpr size_t kCalls = 20;

// Each thread has values of its own and a long k, so arguments or scratch that two calls share show in the results.
void MultiplyOnThreads(support::Device& device, const std::function<void()>& meanwhile) {
  std::vector<Square> squares;
  squares.reserve(kThreads);
  for (size_t thread = 0; thread < kThreads; ++thread) {
    squares.emplace_back(device, thread % 2 == 0 ? 24 : 136, thread % 2 == 0 ? 20000 : 136, thread + 1);
  }
  std::promise<void> start;
  const std::shared_future<void> started = start.get_future();
  std::vector<std::future<void>> threads;
  threads.reserve(kThreads);
  for (const Square& square : squares) {
    threads.push_back(std::async(std::launch::async, [&square, started] {
      started.wait();
      for (size_t call = 0; call < kCalls; ++call) square.AddOnOwnQueue();
    }));
  }
  start.set_value();
  meanwhile();
  for (auto& thread : threads) thread.get();
  for (const Square& square : squares) CHECK(square.WasAdded(kCalls));
}

DEVICE_TEST("Eight threads make their first call together", "S") {
  if (!ChildRole().empty()) return MultiplyOnThreads(setting.device, [] {});
  const TemporaryFolder folder;
  const ScopedVariable cache("CLBLAST_CACHE_DIR", folder.path());
  for (const char* role : {"compiles", "loads", "loads"}) RequireChildPasses(role);
}

DEVICE_TEST("ClearCache may be called while other threads multiply", "S") {
  MultiplyOnThreads(setting.device, [] {
    for (int round = 0; round < 5; ++round) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      CHECK(clblast::ClearCache() == StatusCode::kSuccess);
    }
  });
}

}  // namespace
}  // namespace twinblast::test
