#include "planning/tuning/overrides.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <mutex>
#include <tuple>

#include "core/error.hpp"
#include "planning/gemm/recent_plans.hpp"

namespace twinblast {
namespace {

struct Store {
  std::mutex mutex;
  std::map<std::tuple<Element, std::string>, std::shared_ptr<const Overrides>, std::less<>> by_device;
};

// Never destroyed, since a call may come during exit.
Store& TheStore() {
  static auto* store = new Store;
  return *store;
}

std::atomic<bool> any_stored{false};
thread_local const std::shared_ptr<const Overrides>* on_trial = nullptr;

}  // namespace

std::shared_ptr<const Overrides> OverridesFor(const DeviceInfo& device, Element element) {
  if (on_trial != nullptr) return *on_trial;
  if (!any_stored) return nullptr;
  Store& store = TheStore();
  const std::lock_guard lock(store.mutex);
  const auto known = store.by_device.find(std::tie(element, device.name));
  return known != store.by_device.end() ? known->second : nullptr;
}

void SetOverrides(const DeviceInfo& device, Element element, Overrides overrides) {
  Store& store = TheStore();
  const std::lock_guard lock(store.mutex);
  store.by_device[{element, device.name}] = std::make_shared<Overrides>(std::move(overrides));
  any_stored = true;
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

GemmPlan PlanOverriddenGemm(const GemmShape& shape, const DeviceInfo& device, const GemmLimits& limits) {
  const GemmPlan plan = RecentPlan(shape, device, limits);
  // Tiny and shallow products, and those that are nearly Gemv, have kernels or tiles that CLBlast's parameters do not
  // describe.
  constexpr Index kSkinnySide = 8;
  if (plan.tile.tier != Tier::kPortable || plan.method != GemmPlan::Method::kTiled || plan.tile.is_shallow() ||
      std::min(shape.m, shape.n) <= kSkinnySide || shape.a_block != 0) {
    return plan;
  }
  const std::shared_ptr<const Overrides> overrides = OverridesFor(device, shape.element);
  if (!overrides) return plan;
  const double volume = static_cast<double>(shape.m) * static_cast<double>(shape.n) * static_cast<double>(shape.k);
  const GemmTiles& chosen = volume < std::pow(overrides->large_side, 3) ? overrides->small_tile : overrides->large_tile;
  if (chosen.empty()) return plan;
  try {
    return PlanGemm(shape, device, chosen, limits);
  } catch (const Error&) {
    return plan;  // The product has more of these tiles than a launch has groups.
  }
}

}  // namespace twinblast
