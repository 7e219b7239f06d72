#pragma once

#include "planning/gemm/plan.hpp"
#include "routines/gemm/job.hpp"

namespace twinblast::TWINBLAST_BACKEND {

// Makes the planned copies of A and B in `scratch`, and returns the job that reads those.
GemmJob MakeAlignedCopies(Queue& queue, const GemmJob& job, const GemmPlan& plan, Buffer scratch);

}  // namespace twinblast::TWINBLAST_BACKEND
