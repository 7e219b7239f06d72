// Kernels for tests that only compile.
#pragma once

#include <vector>

#include "core/compile/selection.hpp"
#include "planning/gemm/kernels.hpp"
#include "planning/gemm/tiles.hpp"

namespace twinblast::test {

// With every term of the epilogue.
inline GemmProblem Fused(GemmProblem problem, Element output) {
  problem.d.type = output;
  problem.epilogue = {true, 2, GemmProblem::Axis::kRows, true, true, true, true};
  problem.has_two_levels = true;
  return problem;
}

// Those that FillCache compiles, and fused products with long and short sides.
inline std::vector<KernelSpec> CommonKernels(const DeviceInfo& device, Element element) {
  std::vector<KernelSpec> kernels = TWINBLAST_BACKEND::SelectedKernels(device, {{element}});
  if (IsComplex(element)) return kernels;
  for (const auto& [m, k, batch] : {std::array<Index, 3>{1024, 64, 1}, {4, 64, 1}, {2047, 4, 1}, {8, 8, 1024}}) {
    const GemmProblem problem = Fused(PlainProblem(element, m, m, k, batch), element);
    kernels.push_back(
        MainLoopLaunch(problem, PlanGemm(problem, device, *GemmTilesFor(device, element), {}), device).spec);
  }
  return kernels;
}

}  // namespace twinblast::test
