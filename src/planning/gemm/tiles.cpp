#include "planning/gemm/tiles.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <tuple>

#include "core/compile/embedded.hpp"
#include "planning/compute_unit.hpp"
#include "planning/gemm/tier_rules.hpp"
#include "planning/tuning/tuning_table.hpp"

namespace twinblast {
namespace {

std::atomic<Index> edition{0};

struct Candidates {
  std::mutex mutex;
  std::map<std::tuple<Element, int, int, std::string>, std::shared_ptr<const GemmTiles>, std::less<>> by_device;
};

// Never destroyed, since a call may come during exit.
Candidates& AllCandidates() {
  static auto* candidates = new Candidates;
  return *candidates;
}

// A shipped row, as it would have been measured on this device's units.
GemmTile Adapted(GemmTile tile, Element element, const ComputeUnit& unit) {
  if (!tile.is_ranked()) return tile;
  tile = RulesOf(tile.tier).Shrunk(tile, element, unit.accumulator_bytes);
  tile.resident = std::min(tile.resident, unit.Resident(GroupSize(tile), LocalBytes(tile, element)));
  const bool uses_tensor_cores = FactsOf(tile.tier).uses_tensor_cores;
  if (uses_tensor_cores && IsNarrow(element)) {
    // Its other work takes as long as on the H100, whose tensor cores would need this much.
    constexpr double kTablesTensorRate = 2048 * 1.98;
    if (unit.tensor_rate < kTablesTensorRate)
      tile.rate = 1 / (1 / tile.rate + 1 / unit.tensor_rate - 1 / kTablesTensorRate);
    return tile;
  }
  tile.rate *= unit.speed;
  // Tensor cores sum float in double.
  if (IsDouble(element) || uses_tensor_cores)
    tile.rate *= static_cast<double>(kTablesFloatsPerDouble) / unit.floats_per_double;
  return tile;
}

GemmTiles TunedTiles(const DeviceInfo& device, Element element) {
  return Merged(ShippedTiles(device, element), TilesIn(UsersTuningTable(), device, element));
}

// The mixed-precision types take half's tiles. On tensor cores those keep their depth and their rate in bytes.
GemmTiles UsualTiles(const DeviceInfo& device, Element element) {
  if (std::count(kElements.begin(), kElements.end(), element) != 0) return TunedTiles(device, element);
  GemmTiles tiles;
  for (GemmTile tile : TunedTiles(device, Element::kHalf)) {
    if ((tile.is_pinned() && element != Element::kBFloat) || !RulesOf(tile.tier).HasType(device, element)) continue;
    if (FactsOf(tile.tier).uses_tensor_cores) {
      tile.k = tile.k * 2 / SizeOf(element);
      tile.rate = tile.rate * 2 / SizeOf(element);
    }
    if (!tile.is_ranked() || std::min({tile.m, tile.n, tile.k}) * SizeOf(element) >= kWideBytes) {
      tiles.push_back(tile);
    }
  }
  return tiles;
}

// A product has one pinned tile, a CPU one set of blocks, and a set of kernels one row.
using Slot = std::array<int, 9>;

Slot SlotOf(const GemmTile& tile) {
  const auto& [m, n, k, batch] = tile.pin.size;
  if (tile.is_pinned()) return {-1, m, n, k, batch, tile.pin.a_k_major, tile.pin.b_k_major};
  const int tier = static_cast<int>(tile.tier);
  if (!tile.is_ranked()) return {tier};
  return {tier, tile.m, tile.n, tile.k, tile.grid_m, tile.grid_n, tile.grid_k, tile.stages, tile.resident};
}

}  // namespace

bool Replaces(const GemmTile& later, const GemmTile& earlier) { return SlotOf(later) == SlotOf(earlier); }

GemmTiles ShippedTiles(const DeviceInfo& device, Element element) {
  GemmTiles tiles;
  for (const Tier tier : kTiers) {
    const char* table = HasTier(device, tier) ? RulesOf(tier).ShippedTable(device) : nullptr;
    if (table != nullptr) tiles = Merged(tiles, TilesIn(ParseTuningTable(EmbeddedText(table)), device, element));
  }
  for (GemmTile& tile : tiles) tile = Adapted(tile, element, UnitOf(device));
  return tiles;
}

GemmTiles Merged(GemmTiles tiles, const GemmTiles& later) {
  std::map<Slot, size_t> positions;
  for (size_t i = 0; i < tiles.size(); ++i) positions.emplace(SlotOf(tiles[i]), i);
  for (const GemmTile& tile : later) {
    const auto [position, is_new] = positions.emplace(SlotOf(tile), tiles.size());
    (is_new ? tiles.emplace_back() : tiles[position->second]) = tile;
  }
  return tiles;
}

std::shared_ptr<const GemmTiles> GemmTilesFor(const DeviceInfo& device, Element element) {
  Candidates& candidates = AllCandidates();
  const std::lock_guard lock(candidates.mutex);
  const auto key = std::tie(element, device.nvidia_sm, device.cuda_release, device.name);
  auto known = candidates.by_device.find(key);
  if (known == candidates.by_device.end()) {
    known = candidates.by_device.emplace(key, std::make_shared<GemmTiles>(UsualTiles(device, element))).first;
  }
  return known->second;
}

void OverrideGemmTiles(const DeviceInfo& device, Element element, const GemmTiles& tiles) {
  GemmTiles merged = tiles;
  for (const GemmTile& usual : UsualTiles(device, element)) {
    const auto same_tier = [&](const GemmTile& tile) { return tile.tier == usual.tier; };
    if (std::none_of(tiles.begin(), tiles.end(), same_tier)) merged.push_back(usual);
  }
  Candidates& candidates = AllCandidates();
  const std::lock_guard lock(candidates.mutex);
  candidates.by_device[{element, device.nvidia_sm, device.cuda_release, device.name}] =
      std::make_shared<GemmTiles>(std::move(merged));
  ++edition;
}

Index GemmTilesEdition() { return edition; }

}  // namespace twinblast
