#include "netlib/offload/process.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <future>
#include <string_view>
#include <system_error>
#include <thread>
#include <utility>

namespace twinblast::netlib {
namespace {

pid_t first_process = 0;
[[gnu::constructor]] void NoteProcess() { first_process = getpid(); }

rlim_t Limit(int resource) {
  rlimit limit{};
  getrlimit(resource, &limit);
  return limit.rlim_cur;
}

// Descriptors are handed out from the lowest, so the last ones show this without taking any.
bool HasSpareDescriptors() {
  std::array<pollfd, 64> last{};
  const auto limit = static_cast<int>(std::min<rlim_t>(Limit(RLIMIT_NOFILE), INT32_MAX));
  for (size_t i = 0; i < last.size(); ++i) last[i].fd = limit - 1 - static_cast<int>(i);
  poll(last.data(), last.size(), 0);
  const auto spare = std::count_if(last.begin(), last.end(), [](const pollfd& it) { return it.revents == POLLNVAL; });
  return spare >= 48;
}

bool CanStartThreads(unsigned count) {
  std::promise<void> release;
  const std::shared_future<void> released = release.get_future();
  std::vector<std::thread> threads;
  threads.reserve(count);
  try {
    while (threads.size() < count) threads.emplace_back([released] { released.wait(); });
  } catch (const std::exception&) {
    count = 0;
  }
  release.set_value();
  for (std::thread& thread : threads) thread.join();
  return count != 0;
}

}  // namespace

const char* TightLimit() {
  // A driver reserves gigabytes of addresses, which the program may have counted on.
  if (Limit(RLIMIT_AS) != RLIM_INFINITY) return "RLIMIT_AS";
  if (Limit(RLIMIT_DATA) != RLIM_INFINITY) return "RLIMIT_DATA";
  // Compilers write temporary files and caches.
  if (Limit(RLIMIT_FSIZE) < 256 << 20) return "RLIMIT_FSIZE";
  // It is the size of the stacks of their threads.
  if (Limit(RLIMIT_STACK) < 2 << 20) return "RLIMIT_STACK";
  return HasSpareDescriptors() ? nullptr : "RLIMIT_NOFILE";
}

const char* TightThreadLimit() {
  static std::optional<rlim_t> tried;
  static bool is_roomy = false;
  if (const rlim_t limit = Limit(RLIMIT_NPROC); std::exchange(tried, limit) != limit) {
    // Ours and a compiler's, and one a core for a driver of CPUs.
    is_roomy = CanStartThreads(32 + std::thread::hardware_concurrency());
  }
  return is_roomy ? nullptr : "the limit on threads";
}

bool MayHaveInheritedDriver() {
  if (getpid() == first_process) return false;
  bool has_driver = false;
  WithLibraries([&](const Libraries& libraries) {
    has_driver = std::any_of(libraries.begin(), libraries.end(), [](const Library& library) {
      return library.IsNamed("libcuda.so.1") || library.IsNamed("libOpenCL.so.1");
    });
  });
  return has_driver;
}

SignalKeeper::~SignalKeeper() {
  before_.Restore([&](SignalHandlers::Handler present) {
    const auto holds = [&](const Library& driver) { return driver.Holds(reinterpret_cast<Function>(present)); };
    return std::any_of(drivers_.begin(), drivers_.end(), holds);
  });
}

}  // namespace twinblast::netlib
