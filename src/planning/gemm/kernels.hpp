// The kernel variants and grids that carry out a GemmPlan.
#pragma once

#include "planning/gemm/plan.hpp"

namespace twinblast {

// Whether the main loop leaves its accumulators as they are, for a later launch to finish.
inline bool IsUnfinished(const GemmProblem& problem, const GemmPlan& plan) {
  return plan.splits > 1 || problem.a_block != 0;
}

// See TierRules::Facts.
bool TakesTensorMaps(const GemmPlan& plan);
// One that decodes A has only a map of B.
bool MapsAllOperands(const GemmPlan& plan);

// The type of the D that the main loop is compiled for. An unfinished one shares the kernel of the plain product where
// it can.
Element MainLoopOutput(const GemmProblem& problem, const GemmPlan& plan);

// Whether every column that the main loop's epilogue touches starts and ends at a multiple of kWideBytes.
bool StoresWideRuns(const GemmProblem& problem, const GemmPlan& plan);

KernelLaunch MainLoopLaunch(const GemmProblem& given, const GemmPlan& plan, const DeviceInfo& device);

// How many work-items share the splits of one element of D.
int ReductionSlices(const GemmPlan& plan, const DeviceInfo& device);
KernelLaunch ReductionLaunch(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device);

// One launch makes the aligned copies of A and B, and has AlignGroups for each. `elements` includes the padding.
KernelSpec AlignSpec(Element element, const DeviceInfo& device);
Index AlignGroups(Element element, Index elements, const DeviceInfo& device);

}  // namespace twinblast
