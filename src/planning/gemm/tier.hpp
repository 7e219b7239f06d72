// The tiers of GEMM's main loop. tier_rules.hpp has what each must say of itself.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/device_info.hpp"

// The table, from the most general to the fastest. A row names the tier's file under tiers/, which defines XRules().
#define TWINBLAST_TIERS(ROW) \
  ROW(Portable)              \
  ROW(Cpu)                   \
  ROW(Mma)                   \
  ROW(Hopper)

namespace twinblast {

#define TWINBLAST_ENUMERATOR(name) k##name,
enum class Tier { TWINBLAST_TIERS(TWINBLAST_ENUMERATOR) };
#undef TWINBLAST_ENUMERATOR

#define TWINBLAST_VALUE(name) Tier::k##name,
inline constexpr std::array kTiers = {TWINBLAST_TIERS(TWINBLAST_VALUE)};
#undef TWINBLAST_VALUE

const char* TierName(Tier tier);
std::optional<Tier> TierNamed(std::string_view name);
// "portable, cpu, mma or hopper", for messages.
std::string TierNames();

// The tier that CLBLAST_TIER asks for now. An unknown name is an error.
std::optional<Tier> ForcedTier();

// Whether the other families use the kernels in which one work-item streams vectors. CLBLAST_TIER=portable gives a CPU
// their GPU kernels.
inline bool UsesCpuKernels(const DeviceInfo& device) {
  return device.is_cpu && !device.only_portable && ForcedTier() != Tier::kPortable;
}

// Takes the place of CLBLAST_TIER for this thread's calls, until it is set to nothing.
void ForceTierOnThread(std::optional<Tier> tier);

// The tier that ran this thread's latest matrix product.
Tier LastGemmTier();
void SetLastGemmTier(Tier tier);

}  // namespace twinblast
