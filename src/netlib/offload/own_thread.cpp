#include "netlib/offload/own_thread.hpp"

#include <dlfcn.h>
#include <pthread.h>

#include <atomic>
#include <cfenv>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <memory>
#include <mutex>

namespace twinblast::netlib {
namespace {

constexpr size_t kStackBytes = 16 << 20;
constexpr std::chrono::milliseconds kPatience(500);

thread_local bool is_own_thread = false;
// Threads that were given up, and still wait for the loader.
std::atomic<int> stuck{0};

enum class Stage { kCreated, kAtLoader, kWorking, kGivenUp };

struct Errand {
  const std::function<void()>* work = nullptr;
  std::mutex mutex;
  std::condition_variable advanced;
  Stage stage = Stage::kCreated;
};

void* Run(void* argument) {
  auto* errand = static_cast<Errand*>(argument);
  const auto advance = [&](Stage stage) {
    const std::lock_guard lock(errand->mutex);
    if (errand->stage == Stage::kGivenUp) return false;
    errand->stage = stage;
    errand->advanced.notify_one();
    return true;
  };
  advance(Stage::kAtLoader);
  // It takes the loader's lock, whatever the address.
  Dl_info ignored;
  dladdr(&ignored, &ignored);
  if (!advance(Stage::kWorking)) {
    delete errand;
    --stuck;
    return nullptr;
  }
  is_own_thread = true;
  std::fesetenv(FE_DFL_ENV);
  (*errand->work)();
  return nullptr;
}

// The thread, and those that a driver starts from it, take only the signals of their own faults: a program's handler
// may be what makes an operand's pages accessible.
bool Start(pthread_t& thread, Errand* errand) {
  sigset_t blocked;
  sigset_t before;
  sigfillset(&blocked);
  for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS}) sigdelset(&blocked, fault);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_sigmask(SIG_SETMASK, &blocked, &before);
  const int error = pthread_create(&thread, &attributes, Run, errand);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  pthread_attr_destroy(&attributes);
  return error == 0;
}

}  // namespace

void RunOnOwnThread(const std::function<void()>& work) {
  if (stuck > 0) return;
  std::unique_ptr<Errand> errand(new (std::nothrow) Errand());
  if (!errand) return;
  errand->work = &work;
  pthread_t thread{};
  if (!Start(thread, errand.get())) return;

  std::unique_lock lock(errand->mutex);
  errand->advanced.wait(lock, [&] { return errand->stage != Stage::kCreated; });
  if (errand->advanced.wait_for(lock, kPatience, [&] { return errand->stage == Stage::kWorking; })) {
    lock.unlock();
    pthread_join(thread, nullptr);
  } else {
    ++stuck;
    errand.release()->stage = Stage::kGivenUp;
    pthread_detach(thread);
  }
}

bool IsOwnThread() { return is_own_thread; }

}  // namespace twinblast::netlib
