#include "netlib/offload/offload.hpp"

#include <cxxabi.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cfenv>
#include <chrono>
#include <cstdio>
#include <mutex>
#include <thread>

#include "core/error.hpp"
#include "core/log.hpp"
#include "netlib/entry/separated.hpp"
#include "netlib/host/host_blas.hpp"
#include "netlib/offload/meter.hpp"
#include "netlib/offload/open_device.hpp"
#include "netlib/offload/own_thread.hpp"
#include "netlib/offload/process.hpp"
#include "netlib/offload/routines.hpp"
#include "netlib/settings.hpp"

namespace twinblast::netlib {
namespace {

// After this long without a call, the buffers are freed and the threads end.
constexpr std::chrono::seconds kIdleTime(1);

// One way to a device.
struct Candidate {
  explicit Candidate(support::Backend through) : backend(through) {}

  support::Backend backend;
  bool is_tried = false;
  // Null where there is no device, or none that works.
  std::unique_ptr<Engine> engine;
  Meter meter;
  // It outlives the engine, for the log at exit.
  std::string title;
};

// It has no destructor to run: exit handlers may call the BLAS, and the driver may be gone before they do.
struct Session {
  // A route takes the one after those that have failed it.
  std::vector<Candidate> candidates;
  // Why those without an engine have none.
  std::string reasons;
  // What opening the devices has loaded.
  Libraries drivers;
  std::chrono::steady_clock::time_point last_use;
  bool has_watcher = false;
};

// Guards the session.
std::timed_mutex turn;
Session* session = nullptr;
std::atomic<const char*> title{"no device"};
// Set for good where there is no device, or the process is ending.
std::atomic<bool> is_closed{false};
// The process that first asked for the device. Drivers, threads and locks do not survive a fork.
std::atomic<pid_t> owner{0};

// A driver's destructors must not run under a call, nor a call after them. The wait is bounded, since exit may have
// been called by something that the call waits for.
void CloseForExit() {
  is_closed = true;
  if (owner == getpid() && !IsOwnThread() &&
      turn.try_lock_until(std::chrono::system_clock::now() + std::chrono::seconds(10)))
    turn.unlock();
}

// A thread's own destructors are the first that its exit runs, and the main thread's run at no other time.
[[gnu::constructor]] void CloseWhenMainThreadExits() {
  struct Closer {
    ~Closer() { CloseForExit(); }
  };
  if (gettid() == getpid()) thread_local const Closer kCloser;
}

// For an exit by another thread. The last handler runs first, and any call may have made the driver add some.
void RenewExitHandler() {
  static char token = 0;
  const auto handler = [](void*) {
    if (!IsOwnThread()) CloseForExit();
  };
  abi::__cxa_finalize(&token);
  abi::__cxa_atexit(handler, nullptr, &token);
}

// An engine whose memory is gone cannot be destroyed: the program may have been given the same addresses since.
void ForgetIfReset(Candidate& candidate) {
  if (!candidate.engine || candidate.engine->device().IsAlive()) return;
  Log("netlib: the program has reset the device");
  candidate.engine.release()->crew().Dismiss();
  candidate.is_tried = false;
}

void Rest() {
  for (Candidate& candidate : session->candidates) {
    ForgetIfReset(candidate);
    if (!candidate.engine) continue;
    candidate.engine->crew().Dismiss();
    candidate.engine->Release();
  }
}

void WatchForIdleness() {
  std::unique_lock lock(turn);
  while (std::chrono::steady_clock::now() < session->last_use + kIdleTime) {
    const auto due = session->last_use + kIdleTime;
    lock.unlock();
    std::this_thread::sleep_until(due);
    lock.lock();
  }
  session->has_watcher = false;
  if (!is_closed) Rest();
}

void Tidy() {
  RenewExitHandler();
  session->last_use = std::chrono::steady_clock::now();
  try {
    if (!session->has_watcher) std::thread(WatchForIdleness).detach();
    session->has_watcher = true;
  } catch (const std::exception&) {
    Rest();
  }
}

void GiveUp(Candidate& candidate, const char* reason) {
  session->reasons +=
      std::string(session->reasons.empty() ? "" : "; ") + BackendName(candidate.backend) + ": " + reason;
  candidate.engine.reset();
  const auto is_hopeless = [](const Candidate& it) { return it.is_tried && !it.engine; };
  if (!std::all_of(session->candidates.begin(), session->candidates.end(), is_hopeless)) return;
  is_closed = true;
  if (TheSettings().NamesDevice() || LogLevel() > 0) {
    std::fprintf(stderr, "[twinblast] No call will use a device (%s)\n", session->reasons.c_str());
  }
}

void Open(Candidate& candidate) {
  candidate.is_tried = true;
  const Libraries before = LoadedLibraries();
  const SignalKeeper signals(session->drivers);
  try {
    OpenedDevice opened = OpenDevice(candidate.backend, TheSettings());
    if (candidate.title.empty()) candidate.title = opened.title;
    candidate.engine = std::make_unique<Engine>(std::move(opened.device));
  } catch (const std::exception& error) {
    GiveUp(candidate, error.what());
  }
  for (const Library& library : LoadedLibraries()) {
    const auto is_same = [&](const Library& old) { return old.base() == library.base(); };
    if (std::none_of(before.begin(), before.end(), is_same)) session->drivers.push_back(library);
  }
}

bool IsWorthwhile(const Route& route, const Call& call) {
  const double flops = call.Flops();
  const std::optional<double> least = TheSettings().min_flops;
  if (call.invalid_position != 0 || flops == 0 || flops < least.value_or(kMinFlops)) return false;
  const Rates rates = route.rates;
  return least ? rates.saved_per_flop > 0 : rates.Pay(flops, call.Bytes());
}

// Sets `is_complete` even where it goes on to throw.
void RunOnDevice(Candidate& candidate, Route& route, const Frame& frame, bool& is_complete) {
  Engine& engine = *candidate.engine;
  const Call given(route.signature, frame, IntegerBytes(route));
  if (!TheSettings().min_flops && !route.rates.load().IsMeasured()) {
    route.rates = candidate.meter.RatesFor(engine, route, given.element);
  }
  if (!IsWorthwhile(route, given)) return;

  const SeparatedFrame separated(given, frame);
  const Call call(route.signature, separated.frame(), IntegerBytes(route));
  std::exception_ptr failure;
  if (call.routine == Routine::kGemm) {
    failure = RunTiles(engine, call, route.host);
  } else {
    RunWhole(engine, call);
  }
  is_complete = true;
  title = candidate.title.c_str();
  if (failure) std::rethrow_exception(failure);
}

// Returns false if the routine does not work there.
bool Try(Candidate& candidate, Route& route, Element element, const Frame& frame, bool& is_complete) {
  ForgetIfReset(candidate);
  if (!candidate.is_tried) Open(candidate);
  if (!candidate.engine || (IsDouble(element) && !candidate.engine->device().facts().has_double)) return false;
  const SignalKeeper signals(session->drivers);
  try {
    RunOnDevice(candidate, route, frame, is_complete);
    candidate.engine->Trim();
    return true;
  } catch (const std::exception& error) {
    Log("netlib: %s failed on %s: %s", route.name, candidate.title.c_str(), error.what());
    candidate.engine->Release();
    if (IsOutOfMemory(error)) return true;
    // Such as CUDA with no compiler for the card. Its context would take memory from the next back end.
    if (!candidate.engine->has_run()) GiveUp(candidate, error.what());
    return false;
  }
}

bool Decline(const Route& route, const char* cause) {
  if (cause != nullptr) Log("netlib: %s stays on the host, because of %s", route.name, cause);
  return cause != nullptr;
}

void TakeTurn(Route& route, Element element, const Frame& frame, bool& is_complete) {
  const std::lock_guard lock(turn);
  if (is_closed || Decline(route, TightThreadLimit())) return;
  if (session == nullptr) {
    if (MayHaveInheritedDriver()) Fail(StatusCode::kInvalidOperation, "this process was forked with a driver loaded");
    const std::vector<support::Backend> backends = TheSettings().choice.Backends();
    session = new Session();
    session->candidates = std::vector<Candidate>(backends.begin(), backends.end());
  }
  std::vector<Candidate>& candidates = session->candidates;
  while (!is_complete && route.failures < candidates.size() &&
         !Try(candidates[route.failures], route, element, frame, is_complete)) {
    route.rates = ++route.failures < candidates.size() ? Rates() : Rates::Never();
  }
  if (!is_closed) Tidy();
}

}  // namespace

bool Offload(Route& route, const Call& call, const Frame& frame) {
  // Kernels round to nearest only.
  if (is_closed || !IsWorthwhile(route, call) || std::fegetround() != FE_TONEAREST) return false;
  if (pid_t first = 0; !owner.compare_exchange_strong(first, getpid()) && first != getpid()) return false;

  // A BLAS function neither sets errno nor is a point of cancellation.
  const int error = errno;
  int cancellation = 0;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancellation);
  bool is_complete = false;
  const auto work = [&] {
    try {
      TakeTurn(route, call.element, frame, is_complete);
    } catch (const std::exception& failure) {
      Log("netlib: giving up the device: %s", failure.what());
      is_closed = true;
    }
  };
  // A host that we call from our thread may call us in turn.
  if (!Decline(route, TightLimit()) && !IsOwnThread()) RunOnOwnThread(std::cref(work));
  pthread_setcancelstate(cancellation, nullptr);
  errno = error;
  return is_complete;
}

const char* DeviceTitle() { return title; }

}  // namespace twinblast::netlib
