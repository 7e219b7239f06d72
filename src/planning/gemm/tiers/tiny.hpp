// The plan for large batches of tiny products, which a tile would mostly pad: see kernels/gemm/portable/tiny.cl.
#pragma once

#include "planning/gemm/plan.hpp"

namespace twinblast {

// Nothing where the problem is not of that kind, or the device is too small.
std::optional<GemmPlan> PlanTinyGemm(const GemmProblem& problem, const DeviceInfo& device);

KernelLaunch TinyLaunch(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device);

}  // namespace twinblast
