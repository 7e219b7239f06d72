#include "planning/tuning/requested_tile.hpp"

#include <algorithm>

namespace twinblast {
namespace {

constexpr size_t kLeastSide = 8;
constexpr size_t kMostSide = 256;
constexpr int kMostDepth = 32;

// The fitting portable tile with the least `cost`.
template <typename Cost>
GemmTile BestTile(const DeviceInfo& device, Element element, const Cost& cost) {
  const std::shared_ptr<const GemmTiles> tiles = GemmTilesFor(device, element);
  const auto rank = [&](const GemmTile& tile) {
    const bool is_general = tile.tier == Tier::kPortable && !tile.is_pinned() && !tile.is_shallow();
    return std::tuple(!is_general, !Fits(tile, element, device), cost(tile));
  };
  return *std::min_element(tiles->begin(), tiles->end(),
                           [&](const GemmTile& a, const GemmTile& b) { return rank(a) < rank(b); });
}

GemmTile FastestTile(const DeviceInfo& device, Element element) {
  return BestTile(device, element, [](const GemmTile& tile) { return -tile.rate; });
}

TileRequest RequestFor(const GemmTile& tile) {
  const auto size = [](int value) { return static_cast<size_t>(value); };
  return {size(tile.m), size(tile.n), size(tile.k), size(tile.grid_m), size(tile.grid_n)};
}

}  // namespace

std::optional<GemmTile> HonourTile(const TileRequest& request, const DeviceInfo& device, Element element) {
  if (!IsPowerOfTwoWithin(request.m, kLeastSide, kMostSide) || !IsPowerOfTwoWithin(request.n, kLeastSide, kMostSide) ||
      !IsPowerOfTwoWithin(request.grid_m, size_t{1}, request.m) ||
      !IsPowerOfTwoWithin(request.grid_n, size_t{1}, request.n)) {
    return std::nullopt;
  }
  // It competes with no other tile, so the borrowed rate only decides whether to split k.
  GemmTile tile = FastestTile(device, element);
  tile.m = static_cast<int>(request.m);
  tile.n = static_cast<int>(request.n);
  tile.grid_m = static_cast<int>(request.grid_m);
  tile.grid_n = static_cast<int>(request.grid_n);
  const int items = GroupSize(tile);
  if (items > PlainGroupSize(device)) return std::nullopt;

  const int least_depth = element == Element::kHalf ? 8 : 4;
  for (tile.k = kMostDepth; tile.k >= least_depth; tile.k /= 2) {
    if (tile.k > least_depth && static_cast<size_t>(tile.k) > request.k) continue;
    if (BrokenRule(tile, element) != nullptr || !Fits(tile, element, device)) continue;
    tile.resident = ResidentByRegisters(tile, element);
    return tile;
  }
  return std::nullopt;
}

TileRequest UsualLargeTile(const DeviceInfo& device, Element element) {
  return RequestFor(FastestTile(device, element));
}

TileRequest UsualSmallTile(const DeviceInfo& device, Element element) {
  return RequestFor(
      BestTile(device, element, [](const GemmTile& tile) { return std::pair(tile.m != tile.n, tile.m); }));
}

std::vector<TileRequest> TilesToTry(const DeviceInfo& device, Element element) {
  using Sides = std::pair<size_t, size_t>;
  std::vector<TileRequest> requests;
  for (const auto& [m, n] : {Sides{16, 16}, {32, 32}, {64, 32}, {64, 64}, {128, 64}, {64, 128}, {128, 128}}) {
    for (const auto& [grid_m, grid_n] : {Sides{8, 8}, {16, 8}, {8, 16}, {16, 16}}) {
      for (const int k : {4, 8, 16}) {
        const TileRequest request = {m, n, static_cast<size_t>(k), grid_m, grid_n};
        const std::optional<GemmTile> tile = HonourTile(request, device, element);
        // With fewer than four sums, a work-item reads more than it multiplies.
        if (tile && tile->k == k && m * n >= 4 * grid_m * grid_n) requests.push_back(request);
      }
    }
  }
  return requests;
}

}  // namespace twinblast
