#include "core/compile/compiler_threads.hpp"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <csignal>
#include <thread>

#include "core/error.hpp"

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

// As many of `wanted` as the process can have. They inherit a mask of all signals, so those go to the program's
// threads.
std::vector<pthread_t> StartThreads(std::size_t wanted, Jobs& jobs) {
  std::vector<pthread_t> threads;
  threads.reserve(wanted);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  sigset_t all;
  sigset_t callers;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &callers);
  const auto run = [](void* shared) -> void* {
    static_cast<Jobs*>(shared)->Work();
    return nullptr;
  };
  pthread_t thread{};
  while (threads.size() < wanted && pthread_create(&thread, &attributes, run, &jobs) == 0) threads.push_back(thread);
  pthread_sigmask(SIG_SETMASK, &callers, nullptr);
  pthread_attr_destroy(&attributes);
  return threads;
}

std::size_t OwnStackBytes() {
  pthread_attr_t attributes;
  std::size_t bytes = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return 0;
  pthread_attr_getstacksize(&attributes, &bytes);
  pthread_attr_destroy(&attributes);
  return bytes;
}

}  // namespace

std::vector<std::exception_ptr> RunCompilerJobs(const DeviceInfo& device, std::size_t count,
                                                const std::function<void(std::size_t)>& job) {
  Jobs jobs = {job, std::vector<std::exception_ptr>(count)};
  const std::size_t most = device.nvidia_sm != 0 ? std::max(std::thread::hardware_concurrency(), 1U) : 1;
  const std::vector<pthread_t> threads = StartThreads(std::min(count, most), jobs);
  for (const pthread_t thread : threads) pthread_join(thread, nullptr);
  if (jobs.next >= count) return std::move(jobs.failures);
  if (OwnStackBytes() < kLeastStackBytes) {
    Fail(StatusCode::kOpenCLOutOfHostMemory,
         "cannot start a thread for the compiler, and the calling thread's stack is too small for it");
  }
  jobs.Work();
  return std::move(jobs.failures);
}

}  // namespace twinblast
