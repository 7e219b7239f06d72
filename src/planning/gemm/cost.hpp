// The cost model that ranks GEMM's plans. docs/tuning.md explains it.
#pragma once

#include "planning/gemm/plan.hpp"

namespace twinblast {

int LaunchCount(const GemmPlan& plan);

// The device's time for a plan.
double EstimateNanoseconds(const GemmShape& shape, const GemmPlan& plan, const DeviceInfo& device);

// The time from call to call of an estimated plan, for which the host must also enqueue each launch.
double CallNanoseconds(const GemmPlan& plan, const DeviceInfo& device);

}  // namespace twinblast
