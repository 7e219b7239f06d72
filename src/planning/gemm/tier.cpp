#include "planning/gemm/tier.hpp"

#include <cstdlib>

#include "core/error.hpp"
#include "planning/gemm/tier_rules.hpp"

namespace twinblast {
namespace {

thread_local Tier last_gemm_tier = Tier::kPortable;
thread_local std::optional<Tier> thread_tier;

}  // namespace

const char* TierName(Tier tier) { return FactsOf(tier).name; }

std::string TierNames() {
  std::string names = TierName(kTiers.front());
  for (std::size_t i = 1; i < kTiers.size(); ++i) {
    names.append(i + 1 < kTiers.size() ? ", " : " or ").append(TierName(kTiers.at(i)));
  }
  return names;
}

std::optional<Tier> TierNamed(std::string_view name) {
  for (const Tier tier : kTiers) {
    if (name == TierName(tier)) return tier;
  }
  return std::nullopt;
}

void ForceTierOnThread(std::optional<Tier> tier) { thread_tier = tier; }

std::optional<Tier> ForcedTier() {
  if (thread_tier) return thread_tier;
  const char* name = std::getenv("CLBLAST_TIER");
  if (name == nullptr || *name == '\0') return std::nullopt;
  const std::optional<Tier> tier = TierNamed(name);
  if (!tier) Fail(StatusCode::kInvalidValue, "CLBLAST_TIER is \"%s\"; it must be %s", name, TierNames().c_str());
  return tier;
}

Tier LastGemmTier() { return last_gemm_tier; }

void SetLastGemmTier(Tier tier) { last_gemm_tier = tier; }

}  // namespace twinblast
