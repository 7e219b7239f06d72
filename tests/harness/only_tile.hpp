#pragma once

#include "planning/gemm/tiles.hpp"

namespace twinblast::test {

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
