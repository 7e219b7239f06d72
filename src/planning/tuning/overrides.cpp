#include "planning/tuning/overrides.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "core/error.hpp"
#include "core/system/published.hpp"
#include "planning/gemm/recent_plans.hpp"

namespace twinblast {
namespace {

using ByDevice = std::map<std::tuple<Element, std::string>, std::shared_ptr<const Overrides>, std::less<>>;

thread_local const std::shared_ptr<const Overrides>* on_trial = nullptr;

}  // namespace

std::shared_ptr<const Overrides> OverridesFor(const DeviceInfo& device, Element element) {
  if (on_trial != nullptr) return *on_trial;
  const ByDevice& stored = Published<ByDevice>::Read();
  const auto known = stored.find(std::tie(element, device.name));
  return known != stored.end() ? known->second : nullptr;
}

void SetOverrides(const DeviceInfo& device, Element element, Overrides overrides) {
  Published<ByDevice>::Update([&](ByDevice& stored) {
    stored[{element, device.name}] = std::make_shared<Overrides>(std::move(overrides));
  });
}

OverridesOnTrial::OverridesOnTrial(Overrides overrides)
    : overrides_(std::make_shared<Overrides>(std::move(overrides))) {
  on_trial = &overrides_;
  ForceTierOnThread(Tier::kPortable);
}

OverridesOnTrial::~OverridesOnTrial() {
  on_trial = nullptr;
  ForceTierOnThread(std::nullopt);
}

int TunedGroupSize(Tunable kernel, Element element, const DeviceInfo& device) {
  const std::shared_ptr<const Overrides> overrides = OverridesFor(device, element);
  const int chosen = overrides ? overrides->group_sizes.at(static_cast<size_t>(kernel)) : 0;
  return chosen != 0 ? std::min(chosen, PlainGroupSize(device)) : PlainGroupSize(device);
}

GemmPlan PlanOverriddenGemm(const GemmProblem& problem, const DeviceInfo& device, const GemmLimits& limits) {
  const GemmPlan plan = RecentPlan(problem, device, limits);
  // Tiny and shallow products, and those that are nearly Gemv, have kernels or tiles that CLBlast's parameters do not
  // describe.
  constexpr Index kSkinnySide = 8;
  if (plan.tile.tier != Tier::kPortable || plan.method != GemmPlan::Method::kTiled || plan.tile.is_shallow() ||
      std::min(problem.m, problem.n) <= kSkinnySide || problem.a_block != 0) {
    return plan;
  }
  const std::shared_ptr<const Overrides> overrides = OverridesFor(device, problem.element());
  if (!overrides) return plan;
  const double volume =
      static_cast<double>(problem.m) * static_cast<double>(problem.n) * static_cast<double>(problem.k);
  const GemmTiles& chosen = volume < std::pow(overrides->large_side, 3) ? overrides->small_tile : overrides->large_tile;
  if (chosen.empty()) return plan;
  try {
    const GemmPlan overridden = PlanGemm(problem, device, chosen, limits);
    return IsRefused(problem, overridden, device, limits.refusals) ? plan : overridden;
  } catch (const Error&) {
    return plan;  // The product has more of these tiles than a launch has groups.
  }
}

}  // namespace twinblast
