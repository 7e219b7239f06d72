// The hopper tier's part of the cost model, which docs/tuning.md explains.
#pragma once

#include "planning/gemm/plan.hpp"

namespace twinblast {

// Whether a group of the next launch can start beside one of this. The driver keeps 1 KB for each.
inline bool FitsTwice(const GemmTile& tile, Element element, const DeviceInfo& device) {
  return 2 * (LocalBytes(tile, element) + 1024) <= device.pool_bytes + 1024;
}

// See TierRules::Nanoseconds.
double HopperNanoseconds(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device, double misses);

}  // namespace twinblast
