#include "planning/gemm/tile.hpp"

#include <algorithm>
#include <tuple>

#include "planning/gemm/tier_rules.hpp"

namespace twinblast {

bool HasSameKernels(const GemmTile& a, const GemmTile& b) {
  const auto key = [](const GemmTile& tile) {
    return std::tie(tile.tier, tile.m, tile.n, tile.k, tile.grid_m, tile.grid_n, tile.grid_k, tile.stages,
                    tile.resident);
  };
  return key(a) == key(b);
}

bool GemmTile::is_ranked() const { return FactsOf(tier).is_ranked; }

const char* BrokenRule(const GemmTile& tile, Element element) { return RulesOf(tile.tier).BrokenRule(tile, element); }

bool HasTier(const DeviceInfo& device, Tier tier) { return RulesOf(tier).RunsOn(device); }

int GroupSize(const GemmTile& tile) { return RulesOf(tile.tier).GroupSize(tile); }

int LocalBytes(const GemmTile& tile, Element element) { return RulesOf(tile.tier).LocalBytes(tile, element); }

int ResidentByRegisters(const GemmTile& tile, Element element) {
  constexpr int kUnitRegisters = 65536;
  constexpr int kOtherRegisters = 56;
  const int registers = RulesOf(tile.tier).RegisterBytes(tile, element) / 4 + kOtherRegisters;
  return std::clamp(kUnitRegisters / (std::max(GroupSize(tile), 32) * registers), 1, 8);
}

bool Fits(const GemmTile& tile, Element element, const DeviceInfo& device) {
  const int limit = FactsOf(tile.tier).uses_tensor_cores ? device.pool_bytes : device.local_bytes;
  return RulesOf(tile.tier).HasType(device, element) && GroupSize(tile) <= device.max_group_size &&
         LocalBytes(tile, element) <= limit;
}

}  // namespace twinblast
