// The plan for large batches of tiny products, which a tile would mostly pad: see kernels/gemm/tiny.cl.
#pragma once

#include "planning/gemm/plan.hpp"

namespace twinblast {

// Nothing where the problem is not of that kind, or the device is too small.
std::optional<GemmPlan> PlanTinyGemm(const GemmShape& shape, const DeviceInfo& device);

int TinyGroupSize(const GemmShape& shape, const GemmPlan& plan);

}  // namespace twinblast
