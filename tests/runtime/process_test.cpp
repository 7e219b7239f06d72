// A first call compiles, whatever the state of the calling thread, and leaves the process as it was.

#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cfenv>
#include <csignal>
#include <thread>

#include "core/statistics.hpp"
#include "harness/child.hpp"
#include "runtime/square.hpp"

namespace twinblast::test {
namespace {

// Runs the case in a process that has no compiled kernel. Returns whether this is that process.
bool IsColdChild() {
  if (!ChildRole().empty()) return true;
  const TemporaryFolder folder;
  const ScopedVariable ours("CLBLAST_CACHE_DIR", folder.path());
  const ScopedVariable pocls("POCL_CACHE_DIR", folder.path());
  const ScopedVariable nvidias("CUDA_CACHE_DISABLE", "1");
  RequireChildPasses("cold");
  return false;
}

DEVICE_TEST("A first call needs neither a large stack nor masked floating-point traps", "S") {
  if (!IsColdChild()) return;
  Square square(setting.device, 24, 100);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  REQUIRE(pthread_attr_setstacksize(&attributes, 128 << 10) == 0);
  const auto call = [](void* operands) -> void* {
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    static_cast<Square*>(operands)->AddOnOwnQueue();
    return nullptr;
  };
  pthread_t thread{};
  REQUIRE(pthread_create(&thread, &attributes, call, &square) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  CHECK(ProgramsCompiled() > 0);
  CHECK(square.WasAdded(1));
}

std::atomic<int> signals_seen = 0;

DEVICE_TEST("The program keeps its signals during and after a first call", "S") {
  if (!IsColdChild()) return;
  const Square square(setting.device, 24, 100);
  struct sigaction own = {};
  own.sa_sigaction = [](int /*number*/, siginfo_t* /*info*/, void* /*context*/) { ++signals_seen; };
  own.sa_flags = SA_SIGINFO | SA_RESTART;
  constexpr std::array kSignals = {SIGINT, SIGTERM, SIGUSR1};
  for (const int number : kSignals) REQUIRE(sigaction(number, &own, nullptr) == 0);

  std::atomic<bool> is_done = false;
  int sent = 0;
  std::thread sender([&] {
    for (; !is_done; usleep(2000)) raise(kSignals.at(sent++ % kSignals.size()));
  });
  square.AddOnOwnQueue();
  CHECK(square.WasAdded(1));
  is_done = true;
  sender.join();
  CHECK(ProgramsCompiled() > 0);
  CHECK(signals_seen == sent);
  for (const int number : kSignals) {
    struct sigaction now = {};
    sigaction(number, nullptr, &now);
    CHECK((now.sa_sigaction == own.sa_sigaction && (now.sa_flags & own.sa_flags) == own.sa_flags));
  }
}

const Square* square_at_exit = nullptr;

DEVICE_TEST("A first call may come from an exit handler", "S") {
  if (!IsColdChild()) return;
  square_at_exit = new Square(setting.device, 24, 100);
  CHECK(std::atexit([] {
          square_at_exit->AddOnOwnQueue();
          if (!square_at_exit->WasAdded(1)) _exit(1);
        }) == 0);
}

}  // namespace
}  // namespace twinblast::test
