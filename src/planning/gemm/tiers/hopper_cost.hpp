// The hopper tier's part of the cost model, which docs/tuning.md explains.
#pragma once

#include "planning/gemm/tiers/hopper_ring.hpp"

namespace twinblast {

// The ring that a launch uses.
HopperRing BestRing(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device);

// See TierRules::Nanoseconds.
double HopperNanoseconds(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device, double misses);

// A quick lower bound of that, which also holds where the plan's groups share operands in clusters.
double LeastHopperNanoseconds(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device);

}  // namespace twinblast
