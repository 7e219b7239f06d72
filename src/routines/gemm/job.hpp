// A product in the one form that GEMM's kernels take, and its launch under a plan.
#pragma once

#include "planning/gemm/plan.hpp"
#include "routines/gemm/gemm.hpp"

namespace twinblast {
#include "kernels/gemm/arguments.h"
}  // namespace twinblast

namespace twinblast::TWINBLAST_BACKEND {

struct GemmJob {
  Product product;  // C is column-major.
  GemmShape shape;
  Buffer list;  // Where shape.listed.
};

// Transposes the whole product if C is row-major.
GemmJob MakeJob(const Product& product);

// The kernels' description of the job, with no tile and no split.
GemmArguments DescribeJob(const GemmJob& job);

// `scratch` has plan.scratch_bytes, from an aligned address.
void LaunchGemm(Queue& queue, const GemmJob& job, const GemmPlan& plan, Buffer scratch);

// Runs the plan's main loop on a small product, on a private queue, and returns whether the result is right.
bool PassesSelfCheck(const Queue& queue, const GemmJob& job, const GemmPlan& plan);

}  // namespace twinblast::TWINBLAST_BACKEND
