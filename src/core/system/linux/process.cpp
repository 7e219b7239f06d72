#include "core/system/linux/process.hpp"

#include <unistd.h>

namespace twinblast {

int ProcessId() { return getpid(); }

SignalHandlers::SignalHandlers() {
  for (int number = 1; number < kCount; ++number) sigaction(number, nullptr, &before_[number]);
}

SignalHandlers::Handler SignalHandlers::Present(int number) {
  struct sigaction now = {};
  sigaction(number, nullptr, &now);
  return now.sa_handler;
}

void SignalHandlers::RestoreOne(int number) const { sigaction(number, &before_[number], nullptr); }

}  // namespace twinblast
