#include "planning/gemm/kernels.hpp"

#include <algorithm>

#include "planning/gemm/tier_rules.hpp"

namespace twinblast {
namespace {

// The macros of kernels/gemm/epilogue/. A plain product names none of the fused ones.
void DefineEpilogue(KernelSpec& spec, const GemmProblem& problem, Element output, bool finishes) {
  spec.Define("OUTPUT", output);
  if (problem.has_two_levels) spec.Define("TWO_LEVELS", 1);
  const GemmProblem::Epilogue& epilogue = problem.epilogue;
  if (!finishes || !epilogue.is_fused) return;
  using Axis = GemmProblem::Axis;
  spec.Define("FUSED", 1).Define("ACTIVATION", epilogue.activation);
  spec.Define("ROW_BIAS", epilogue.bias == Axis::kRows).Define("COLUMN_BIAS", epilogue.bias == Axis::kColumns);
  spec.Define("ROW_SCALE", epilogue.scales_rows).Define("COLUMN_SCALE", epilogue.scales_columns);
  spec.Define("READS_C", epilogue.reads_c).Define("PREACTIVATION", epilogue.stores_preactivation);
}

}  // namespace

bool TakesTensorMaps(const GemmPlan& plan) {
  return plan.method != GemmPlan::Method::kPieces && FactsOf(plan.tile.tier).takes_tensor_maps;
}

bool MapsAllOperands(const GemmPlan& plan) { return TakesTensorMaps(plan) && plan.method == GemmPlan::Method::kTiled; }

Element MainLoopOutput(const GemmProblem& problem, const GemmPlan& plan) {
  if (!IsUnfinished(problem, plan)) return problem.d.type;
  const bool stores_as_d = MapsAllOperands(plan);
  return problem.d.type == problem.element() && !stores_as_d ? problem.d.type : ValueElement(problem.element());
}

bool StoresWideRuns(const GemmProblem& problem, const GemmPlan& plan) {
  const bool is_aligned = problem.d.aligned && !problem.d.is_triangle && problem.epilogue.others_aligned;
  return (problem.is_turned ? problem.n : problem.m) % (kWideBytes / SizeOf(MainLoopOutput(problem, plan))) == 0 &&
         (IsUnfinished(problem, plan) || is_aligned);
}

KernelLaunch MainLoopLaunch(const GemmProblem& given, const GemmPlan& plan, const DeviceInfo& device) {
  const GemmProblem problem = AsPlanned(given, plan);
  KernelLaunch launch = RulesOf(plan.tile.tier).MainLoop(problem, plan, device);
  DefineEpilogue(launch.spec, problem, MainLoopOutput(problem, plan), !IsUnfinished(problem, plan));
  if (problem.is_grouped()) launch.spec.Define("GROUPED", 1);
  return launch;
}

int ReductionSlices(const GemmPlan& plan, const DeviceInfo& device) {
  int slices = 1;
  while (Index{slices} * 8 < plan.splits && slices * 16 < PlainGroupSize(device)) slices *= 2;
  return slices;
}

KernelLaunch ReductionLaunch(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) {
  const int group_size = PlainGroupSize(device);
  const Index elements = problem.m * problem.n * problem.batch;
  const int lanes = group_size / ReductionSlices(plan, device);
  // Wide accesses, where they leave a group for each compute unit.
  const int wide = kWideBytes / ValueSizeOf(problem.element());
  const int rows = problem.m % wide == 0 && elements / wide / lanes >= device.compute_units ? wide : 1;
  KernelSpec spec("kernels/gemm/schedule/reduce_splits.cl", "ReduceSplits", problem.element(), group_size);
  DefineEpilogue(spec.Define("ACC_ROWS", rows).StartsEarly(), problem, problem.d.type, true);
  return {spec, CeilDiv(elements / rows, lanes)};
}

KernelSpec AlignSpec(Element element, const DeviceInfo& device) {
  return KernelSpec("kernels/rearrange/align.cl", "AlignLines", element, PlainGroupSize(device)).StartsEarly();
}

Index AlignGroups(Element element, Index elements, const DeviceInfo& device) {
  return CeilDiv(elements * SizeOf(element) / kWideBytes, PlainGroupSize(device));
}

}  // namespace twinblast
