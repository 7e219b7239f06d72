#include "planning/gemm/recent_plans.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "core/system/per_thread.hpp"

namespace twinblast {
namespace {

// Everything that a plan depends on. What is large is named by a number that changes with it.
struct Key {
  GemmProblem problem;
  Index device = 0;
  Index tiles = 0;
  Index refusals = 0;
  Index forced = 0;
  Index scratch_bytes = 0;
};
static_assert(std::has_unique_object_representations_v<Key>);

// Plans whose keys hash alike, which replace each other in turn.
struct Set {
  static constexpr std::size_t kWays = 4;

  std::array<Key, kWays> keys;
  std::array<GemmPlan, kWays> plans;
  std::size_t next = 0;
};

constexpr int kSetBits = 6;

std::size_t SetOf(const Key& key) {
  std::array<std::uint64_t, sizeof(Key) / sizeof(std::uint64_t)> words{};
  std::memcpy(words.data(), &key, sizeof words);
  std::uint64_t hash = 0;
  for (const std::uint64_t word : words) hash = (hash ^ hash >> 29 ^ word) * 0x9e3779b97f4a7c15;
  return hash >> (64 - kSetBits);
}

}  // namespace

GemmPlan RecentPlan(const GemmProblem& problem, const DeviceInfo& device, const GemmLimits& limits) {
  const auto plan = [&] { return PlanGemm(problem, device, *GemmTilesFor(device, problem.element()), limits); };
  if (device.serial == 0) return plan();
  const Key key = {problem,
                   device.serial,
                   GemmTilesEdition(),
                   limits.refusals != nullptr ? limits.refusals->edition() : 0,
                   limits.forced ? static_cast<Index>(*limits.forced) : -1,
                   limits.scratch_bytes};
  Set& set = PerThread<std::array<Set, 1 << kSetBits>>()[SetOf(key)];
  for (std::size_t way = 0; way < Set::kWays; ++way) {
    if (std::memcmp(&set.keys[way], &key, sizeof key) == 0) return set.plans[way];
  }
  const std::size_t way = set.next++ % Set::kWays;
  set.plans[way] = plan();
  set.keys[way] = key;
  return set.plans[way];
}

}  // namespace twinblast
