// The plans of the cpu tier: see kernels/gemm/cpu.cl and cpu_thin.cl.
//
// Operands are packed into local memory, block by block, so only a split k needs scratch. Shapes and orientations are
// run-time arguments: a device compiles two kernels for each type.
#pragma once

#include "planning/gemm/kernels.hpp"

namespace twinblast {

// Nothing where the device is no CPU, or has too little local memory.
std::optional<GemmPlan> PlanCpuGemm(const GemmShape& shape, const DeviceInfo& device, Index scratch_limit,
                                    const std::optional<GemmTile>& blocks = {});

KernelLaunch CpuLaunch(const GemmShape& shape, const GemmPlan& plan, const DeviceInfo& device);

}  // namespace twinblast
