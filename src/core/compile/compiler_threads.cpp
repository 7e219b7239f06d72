#include "core/compile/compiler_threads.hpp"

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <thread>

#include "core/error.hpp"
#include "core/system/threads.hpp"

namespace twinblast {
namespace {

// Clang asks for 8 MB, and recurses deeply through unrolled loops. Only the pages that are touched cost memory.
constexpr std::size_t kStackBytes = std::size_t{32} << 20;
constexpr std::size_t kLeastStackBytes = std::size_t{4} << 20;

struct Jobs {
  void Work() {
    std::fenv_t callers;
    std::fegetenv(&callers);
    std::fesetenv(FE_DFL_ENV);
    for (std::size_t i = next++; i < failures.size(); i = next++) {
      try {
        job(i);
      } catch (...) {
        failures[i] = std::current_exception();
      }
    }
    std::fesetenv(&callers);
  }

  const std::function<void(std::size_t)>& job;
  std::vector<std::exception_ptr> failures;
  std::atomic<std::size_t> next = 0;
};

}  // namespace

std::vector<std::exception_ptr> RunCompilerJobs(const DeviceInfo& device, std::size_t count,
                                                const std::function<void(std::size_t)>& job) {
  Jobs jobs = {job, std::vector<std::exception_ptr>(count)};
  const std::size_t most = device.nvidia_sm != 0 ? std::max(std::thread::hardware_concurrency(), 1U) : 1;
  RunOnNewThreads(std::min(count, most), kStackBytes, [&] { jobs.Work(); });
  if (jobs.next >= count) return std::move(jobs.failures);
  if (OwnStackBytes() < kLeastStackBytes) {
    Fail(StatusCode::kOpenCLOutOfHostMemory,
         "cannot start a thread for the compiler, and the calling thread's stack is too small for it");
  }
  jobs.Work();
  return std::move(jobs.failures);
}

}  // namespace twinblast
