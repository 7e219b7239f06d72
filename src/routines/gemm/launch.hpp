// Lists the launches of a job under a plan.
#pragma once

#include "planning/gemm/plan.hpp"
#include "routines/gemm/job.hpp"

namespace twinblast::TWINBLAST_BACKEND {

// `scratch` has plan.scratch_bytes, from an aligned address.
void LaunchGemm(Queue& queue, const GemmJob& job, const GemmPlan& plan, Buffer scratch);

// Lists `main_loop`, which may have been planned for another job, and leaves its activation out. The plan has no
// copies, no splits and one panel.
void LaunchOnTrial(Queue& queue, const GemmJob& job, const GemmPlan& plan, const KernelSpec& main_loop);

}  // namespace twinblast::TWINBLAST_BACKEND
