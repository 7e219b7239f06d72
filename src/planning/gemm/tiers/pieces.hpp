// The hopper tier's products of floats, which it cuts into 16-bit pieces in scratch: see kernels/gemm/pieces/.
#pragma once

#include <optional>

#include "planning/gemm/plan.hpp"

namespace twinblast {

#include "kernels/gemm/pieces/arguments.h"

// With its estimate, but no spare.
std::optional<GemmPlan> PlanPieces(const GemmProblem& problem, const DeviceInfo& device, Index scratch_limit);

// The rest take a problem that is no larger than the plan's panel, apart from its k.

// Those of the first panel.
PieceArguments PieceArgumentsOf(const GemmProblem& problem, const GemmPlan& plan);
Index PieceScratchBytes(const GemmProblem& problem, const GemmPlan& plan);

// It has a group for each block of a panel.
KernelSpec CutSpec(const GemmProblem& problem);
KernelLaunch PiecesLaunch(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device);

}  // namespace twinblast
