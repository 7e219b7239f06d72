#include "core/system/terminal.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <thread>

namespace twinblast {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<bool> is_interrupted = false;

void Await(sigset_t signals) {
  int signal = 0;
  sigwait(&signals, &signal);
  is_interrupted = true;
  // An early repeat is the first one again: `timeout` sends each twice.
  const Clock::time_point repeats_end = Clock::now() + std::chrono::seconds(1);
  while (Clock::now() < repeats_end) sigwait(&signals, &signal);
  std::signal(signal, SIG_DFL);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  std::raise(signal);
}

bool IsUnderNohup() {
  struct sigaction action = {};
  sigaction(SIGHUP, nullptr, &action);
  return action.sa_handler == SIG_IGN;
}

}  // namespace

std::vector<std::string> ArgumentsOf(int argc, char** argv) { return {argv + std::min(argc, 1), argv + argc}; }

bool IsErrorStreamATerminal() { return isatty(STDERR_FILENO) != 0; }

// Compilers put their own handlers in place of a program's, and NVRTC's ends the process. So the signals are blocked on
// every thread, and one waits for them.
void CatchInterruptions() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  if (!IsUnderNohup()) sigaddset(&signals, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  // A script's background jobs start with it ignored.
  std::signal(SIGINT, SIG_DFL);
  std::thread(Await, signals).detach();
}

bool IsInterrupted() { return is_interrupted; }

}  // namespace twinblast
