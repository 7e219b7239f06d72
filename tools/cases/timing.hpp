#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <vector>

#include "support/device.hpp"

namespace twinblast::benchmark {

inline constexpr int kMostCallsInBurst = 1000;

// The time of each of `calls` back-to-back calls: until their work is done, or with `times_host` until they return.
inline double BurstSeconds(support::Device& device, const std::function<void()>& call, int calls,
                           bool times_host = false) {
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < calls; ++i) call();
  const auto returned = std::chrono::steady_clock::now();
  device.Finish();
  return std::chrono::duration<double>((times_host ? returned : std::chrono::steady_clock::now()) - start).count() /
         calls;
}

// The median over bursts of about `burst_seconds`, of a call that has been made before.
inline double WarmSeconds(support::Device& device, const std::function<void()>& call, int bursts,
                          double burst_seconds) {
  const int calls =
      static_cast<int>(std::clamp(burst_seconds / BurstSeconds(device, call, 1), 1.0, 1.0 * kMostCallsInBurst));
  std::vector<double> times(bursts);
  for (double& time : times) time = BurstSeconds(device, call, calls);
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

}  // namespace twinblast::benchmark
