#include "planning/gemm/tiles.hpp"

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <tuple>

#include "core/compile/embedded.hpp"
#include "core/error.hpp"
#include "core/log.hpp"
#include "planning/tuning/tuning_table.hpp"

namespace twinblast {
namespace {

std::atomic<Index> edition{0};

struct Candidates {
  std::mutex mutex;
  std::map<std::tuple<Element, int, std::string>, std::shared_ptr<const GemmTiles>, std::less<>> by_device;
};

// Never destroyed, since a call may come during exit.
Candidates& AllCandidates() {
  static auto* candidates = new Candidates;
  return *candidates;
}

const TuningTable& UsersTable() {
  static const TuningTable* const kTable = [] {
    try {
      return new TuningTable(ReadTuningFile(UsersTuningFile()));
    } catch (const Error& error) {
      Log("%s; the file is not used", error.what());
      return new TuningTable;
    }
  }();
  return *kTable;
}

GemmTiles TunedTiles(const DeviceInfo& device, Element element) {
  return Merged(ShippedTiles(device, element), TilesIn(UsersTable(), device, element));
}

// The mixed-precision types take half's tiles. On tensor cores those keep their depth and their rate in bytes.
GemmTiles UsualTiles(const DeviceInfo& device, Element element) {
  if (std::count(kElements.begin(), kElements.end(), element) != 0) return TunedTiles(device, element);
  GemmTiles tiles;
  for (GemmTile tile : TunedTiles(device, Element::kHalf)) {
    if (tile.is_pinned() && element != Element::kBFloat) continue;
    if (tile.tier >= Tier::kMma) {
      tile.k = tile.k * 2 / SizeOf(element);
      tile.rate = tile.rate * 2 / SizeOf(element);
    }
    if (tile.tier == Tier::kCpu || std::min({tile.m, tile.n, tile.k}) * SizeOf(element) >= kWideBytes) {
      tiles.push_back(tile);
    }
  }
  return tiles;
}

bool IsSame(const GemmTile& a, const GemmTile& b) {
  if (a.is_pinned() || b.is_pinned()) {
    return a.pin.size == b.pin.size && a.pin.a_along_k == b.pin.a_along_k && a.pin.b_along_k == b.pin.b_along_k;
  }
  return HasSameKernels(a, b) || (a.tier == Tier::kCpu && b.tier == Tier::kCpu);
}

}  // namespace

GemmTiles ShippedTiles(const DeviceInfo& device, Element element) {
  const auto tiles_in = [&](const char* file) {
    return TilesIn(ParseTuningTable(EmbeddedText(file)), device, element);
  };
  GemmTiles tiles = tiles_in("tuning/portable.json");
  if (device.is_cpu) return Merged(tiles, tiles_in("tuning/cpu.json"));
  if (device.nvidia_sm < 80) return tiles;
  return Merged(tiles, tiles_in(device.nvidia_sm == 90 ? "tuning/sm_90.json" : "tuning/sm_80.json"));
}

GemmTiles Merged(GemmTiles tiles, const GemmTiles& later) {
  for (const GemmTile& tile : later) {
    const auto same = std::find_if(tiles.begin(), tiles.end(), [&](const GemmTile& old) { return IsSame(old, tile); });
    (same == tiles.end() ? tiles.emplace_back() : *same) = tile;
  }
  return tiles;
}

std::shared_ptr<const GemmTiles> GemmTilesFor(const DeviceInfo& device, Element element) {
  Candidates& candidates = AllCandidates();
  const std::lock_guard lock(candidates.mutex);
  const auto key = std::tie(element, device.nvidia_sm, device.name);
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
  candidates.by_device[{element, device.nvidia_sm, device.name}] = std::make_shared<GemmTiles>(std::move(merged));
  ++edition;
}

Index GemmTilesEdition() { return edition; }

}  // namespace twinblast
