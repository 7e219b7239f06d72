// The kernel variants and grids that carry out a GemmPlan.
#pragma once

#include "core/compile/kernel_spec.hpp"
#include "planning/gemm/plan.hpp"

namespace twinblast {

struct KernelLaunch {
  KernelSpec spec;
  Index groups;
};

// Whether the main loop is compiled for an output of the type that a narrow element is summed in. The hopper tier
// stores unfinished sums as such a C.
bool StoresValues(const GemmShape& shape, const GemmPlan& plan);

// Whether every column that the main loop writes starts and ends at a multiple of kWideBytes.
bool StoresWideRuns(const GemmShape& shape, const GemmPlan& plan);

KernelLaunch MainLoopLaunch(const GemmShape& shape, const GemmPlan& plan, const DeviceInfo& device);

// How many work-items share the splits of one element of C.
int SumSlices(const GemmPlan& plan, const DeviceInfo& device);
KernelLaunch SumSplitsLaunch(const GemmShape& shape, const GemmPlan& plan, const DeviceInfo& device);

// One launch makes the aligned copies of A and B, and has AlignGroups for each. `elements` includes the padding.
KernelSpec AlignSpec(Element element, const DeviceInfo& device);
Index AlignGroups(Element element, Index elements, const DeviceInfo& device);

// Each group of the hopper tier keeps its tensor maps of A, B and C in global memory.
constexpr Index kTensorMapBytesPerGroup = Index{3} * 128;

}  // namespace twinblast
