// The mma tier's kernel for batches of small products: see kernels/gemm/mma/direct.cl.
#pragma once

#include "planning/gemm/plan.hpp"

namespace twinblast {

// Nothing for a product that other kernels suit better.
std::optional<GemmPlan> PlanDirectGemm(const GemmProblem& problem);

KernelLaunch DirectLaunch(const GemmProblem& problem, const GemmPlan& plan);

}  // namespace twinblast
