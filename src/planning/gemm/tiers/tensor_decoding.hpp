// Products of quantised weights and 16-bit columns on tensor cores: see mma/decoding.cl and hopper/decoding.cl under
// kernels/gemm/. A plan's tile has its layers as grid_k, and on the hopper tier its ring's steps as `stages`.
#pragma once

#include <optional>

#include "planning/gemm/plan.hpp"

namespace twinblast {

std::optional<GemmPlan> PlanMmaDecoding(const GemmProblem& problem, const DeviceInfo& device, Index scratch_limit);
KernelLaunch MmaDecodingLaunch(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device);

std::optional<GemmPlan> PlanHopperDecoding(const GemmProblem& problem, const DeviceInfo& device, Index scratch_limit);
KernelLaunch HopperDecodingLaunch(const GemmProblem& problem, const GemmPlan& plan);

}  // namespace twinblast
