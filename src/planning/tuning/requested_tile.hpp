// Turns any numbers that a program gives into a tile that the portable tier runs, or into none.
#pragma once

#include <optional>
#include <vector>

#include "planning/gemm/tiles.hpp"

namespace twinblast {

struct TileRequest {
  size_t m;
  size_t n;
  size_t k;
  size_t grid_m;
  size_t grid_n;
};

// The tile has the sides and the grid that were asked for. Its depth is the nearest that the kernel has room for.
std::optional<GemmTile> HonourTile(const TileRequest& request, const DeviceInfo& device, Element element);

// The planner's fastest portable tile on `device`, and its smallest square one.
TileRequest UsualLargeTile(const DeviceInfo& device, Element element);
TileRequest UsualSmallTile(const DeviceInfo& device, Element element);

// Requests that are honoured as they stand.
std::vector<TileRequest> TilesToTry(const DeviceInfo& device, Element element);

}  // namespace twinblast
