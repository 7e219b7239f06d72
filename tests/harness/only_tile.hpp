#pragma once

#include "harness/setting.hpp"
#include "planning/gemm/tier_rules.hpp"
#include "planning/gemm/tiles.hpp"
#include "support/describe.hpp"

namespace twinblast::test {

// The shipped tiles of the setting's tier and type that fit its device.
inline GemmTiles TilesOf(const Setting& setting) {
  const DeviceInfo device = support::Describe(setting.device);
  const Element element = ElementLettered(support::Letter(setting.type));
  GemmTiles tiles;
  const auto shipped = GemmTilesFor(device, element);
  for (const GemmTile& tile : *shipped) {
    if (TierName(tile.tier) == setting.tier && Fits(tile, element, device)) tiles.push_back(tile);
  }
  return tiles;
}

// Makes `tile` the only one of its tier until the end of the scope.
class OnlyTile {
 public:
  OnlyTile(const DeviceInfo& device, Element element, const GemmTile& tile) : device_(device), element_(element) {
    OverrideGemmTiles(device, element, {tile});
  }
  OnlyTile(const OnlyTile&) = delete;
  OnlyTile& operator=(const OnlyTile&) = delete;
  ~OnlyTile() { OverrideGemmTiles(device_, element_, {}); }

 private:
  const DeviceInfo& device_;
  Element element_;
};

}  // namespace twinblast::test
