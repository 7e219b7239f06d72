// What a program has asked of the portable kernels, in our own terms. named_parameters.hpp fills it in from CLBlast's.
#pragma once

#include <array>
#include <memory>

#include "planning/gemm/plan.hpp"

namespace twinblast {

// The kernels whose group size a program may choose.
enum class Tunable { kMap, kReduce, kMatvec, kRankUpdate, kCopy, kTranspose, kTriangleBlock, kCount };

struct Overrides {
  // 0 leaves the choice to the planner.
  std::array<int, static_cast<size_t>(Tunable::kCount)> group_sizes{};
  // The portable tile of products whose m n k is below `large_side` cubed, and of the others. Each is one tile or none.
  GemmTiles small_tile;
  GemmTiles large_tile;
  double large_side = 512;
};

// Those of all devices with this name, or null.
std::shared_ptr<const Overrides> OverridesFor(const DeviceInfo& device, Element element);
void SetOverrides(const DeviceInfo& device, Element element, Overrides overrides);

// While it lives, this thread's calls run the portable kernels with these overrides and no others.
class OverridesOnTrial {
 public:
  explicit OverridesOnTrial(Overrides overrides);
  ~OverridesOnTrial();
  OverridesOnTrial(const OverridesOnTrial&) = delete;
  OverridesOnTrial& operator=(const OverridesOnTrial&) = delete;

 private:
  std::shared_ptr<const Overrides> overrides_;
};

// PlainGroupSize, unless the program has chosen a smaller one.
int TunedGroupSize(Tunable kernel, Element element, const DeviceInfo& device);

// PlanGemm, with the program's tile in the place of a portable one. The tier is chosen first and without it, so no
// override takes a product away from a faster tier.
GemmPlan PlanOverriddenGemm(const GemmProblem& problem, const DeviceInfo& device, const GemmLimits& limits);

}  // namespace twinblast
