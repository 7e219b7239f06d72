#pragma once

#include "planning/gemm/plan.hpp"

namespace twinblast {

// PlanGemm with the device's tiles. Ranking them takes about as long as a launch, so each thread keeps its recent
// plans.
GemmPlan RecentPlan(const GemmProblem& problem, const DeviceInfo& device, const GemmLimits& limits);

}  // namespace twinblast
