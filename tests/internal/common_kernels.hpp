// Kernels for tests that only compile.
#pragma once

#include <vector>

#include "core/compile/selection.hpp"
#include "planning/gemm/kernels.hpp"
#include "planning/gemm/tiers/decoding.hpp"
#include "planning/gemm/tiles.hpp"

namespace twinblast::test {

// With every term of the epilogue.
inline GemmProblem Fused(GemmProblem problem, Element output) {
  problem.d.type = output;
  problem.epilogue = {true, 2, GemmProblem::Axis::kRows, true, true, true, true};
  problem.has_two_levels = true;
  return problem;
}

inline KernelSpec MainLoopOf(const GemmProblem& problem, const DeviceInfo& device) {
  return MainLoopLaunch(problem, PlanGemm(problem, device, *GemmTilesFor(device, problem.element()), {}), device).spec;
}

inline GemmProblem Grouped(GemmProblem problem) {
  problem.batch = 8;
  problem.grouped_n = problem.batch * problem.n;
  return problem;
}

// The kernels that decode `format`: for one column, for eight in groups, and into scratch.
inline std::vector<KernelSpec> DecodingKernels(const DeviceInfo& device, Element format) {
  GemmProblem problem = PlainProblem(Element::kBFloat, 16384, 1, 4096);
  problem.a = {format, true};
  problem.is_encoded = problem.epilogue.is_fused = true;
  GemmProblem eight = problem;
  eight.n = 8;
  return {MainLoopOf(problem, device), MainLoopOf(Grouped(eight), device),
          UnpackSpec(problem.a, Element::kHalf, true, device)};
}

// Those that FillCache compiles, fused products with long and short sides, a grouped one, and in float one format's.
inline std::vector<KernelSpec> CommonKernels(const DeviceInfo& device, Element element) {
  std::vector<KernelSpec> kernels = TWINBLAST_BACKEND::SelectedKernels(device, {{element}});
  if (IsComplex(element)) return kernels;
  for (const auto& [m, k, batch] : {std::array<Index, 3>{1024, 64, 1}, {4, 64, 1}, {2047, 4, 1}, {8, 8, 1024}}) {
    kernels.push_back(MainLoopOf(Fused(PlainProblem(element, m, m, k, batch), element), device));
  }
  kernels.push_back(MainLoopOf(Grouped(Fused(PlainProblem(element, 1024, 1024, 64), element)), device));
  if (element != Element::kFloat) return kernels;
  for (const KernelSpec& spec : DecodingKernels(device, Element::kQ4K)) kernels.push_back(spec);
  return kernels;
}

}  // namespace twinblast::test
