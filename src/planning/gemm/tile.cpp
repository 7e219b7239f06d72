#include "planning/gemm/tile.hpp"

#include <algorithm>
#include <tuple>

namespace twinblast {
namespace {

bool IsPowerOfTwoWithin(int value, int least, int most) {
  return value >= least && value <= most && (value & (value - 1)) == 0;
}

const char* BrokenOnCpu(const GemmTile& tile, Element element) {
  const int reals = tile.n * (IsComplex(element) ? 2 : 1);
  if (reals < 4 || reals > 14 || reals % 2 != 0) return "its columns must be an even number of reals, from 4 to 14";
  return tile.k % 16 != 0 ? "its depth must be a multiple of 16" : nullptr;
}

const char* BrokenInShallow(const GemmTile& tile, Element element) {
  constexpr int kStep = 8;
  const int items = GroupSize(tile);
  if (tile.k % kStep != 0 || tile.k > 64) return "with one stage its depth must be a multiple of 8, up to 64";
  if (tile.m / tile.grid_m * SizeOf(element) < kWideBytes)
    return "with one stage a work-item's rows must fill 16 bytes";
  if (std::min(tile.m, tile.n) * kStep < items)
    return "with one stage its sides must be at least an eighth of its group";
  // A work-item's registers hold its share of both operands, and then its sums.
  const int values = std::max((tile.m + tile.n) * tile.k, tile.m * tile.n) / items;
  return values * ValueSizeOf(element) <= 512 ? nullptr : "it needs more registers than a work-item has";
}

const char* BrokenInPortable(const GemmTile& tile, Element element) {
  const int items = GroupSize(tile);
  if (tile.grid_k != 1 || tile.stages > 2) return "this tier has 1 or 2 stages, and no grid along k";
  if (tile.grid_m > tile.m || tile.grid_n > tile.n || items < 16 || items > 256) {
    return "its grid must have 16 to 256 work-items, and no side longer than the tile's";
  }
  if (tile.is_shallow()) return BrokenInShallow(tile, element);
  if (tile.k > 32 || tile.k * SizeOf(element) < kWideBytes) return "its depth must be from 16 bytes to 32 elements";
  // A work-item's registers hold its sums, and its share of each operand's next tile.
  const bool fits = tile.m * tile.n / items * ValueSizeOf(element) <= 512 &&
                    std::max(tile.m, tile.n) * tile.k * SizeOf(element) / items <= 128;
  return fits ? nullptr : "it needs more registers than a work-item has";
}

const char* BrokenInMma(const GemmTile& tile, Element element) {
  const bool narrow = IsNarrow(element);
  if (GroupSize(tile) > 512) return "its grid must have at most 16 warps";
  if (tile.m < 16 * tile.grid_m || tile.n < (narrow ? 16 : 8) * tile.grid_n ||
      tile.k < (narrow ? 32 : 8) * tile.grid_k) {
    return "a warp's share must be at least 16 x 8 x 8, and in half 16 x 16 x 32";
  }
  const int sum_bytes = narrow ? 4 : IsComplex(element) ? 16 : 8;
  const int lane_bytes = tile.m / tile.grid_m * (tile.n / tile.grid_n) / 32 * sum_bytes;
  return lane_bytes <= 512 ? nullptr : "it needs more registers than a warp has";
}

const char* BrokenOnHopper(const GemmTile& tile, Element element) {
  if (element != Element::kHalf) return "this tier has only the type H";
  const auto is_side = [](int side) { return side >= 64 && side <= 256 && side % 64 == 0; };
  if (!is_side(tile.m) || !is_side(tile.n) || tile.m * tile.n > 256 * 128 || tile.k != 64) {
    return "it must have sides of 64, 128, 192 or 256, at most 32768 elements, and a depth of 64";
  }
  const bool fits = tile.grid_m == 1 && tile.grid_k == 1 && tile.n == 64 * tile.grid_n;
  return fits ? nullptr : "its grid must be one row, with a warpgroup for each 64 columns";
}

}  // namespace

bool HasSameKernels(const GemmTile& a, const GemmTile& b) {
  const auto key = [](const GemmTile& tile) {
    return std::tie(tile.tier, tile.m, tile.n, tile.k, tile.grid_m, tile.grid_n, tile.grid_k, tile.stages,
                    tile.resident);
  };
  return key(a) == key(b);
}

const char* BrokenRule(const GemmTile& tile, Element element) {
  if (tile.tier == Tier::kCpu) return BrokenOnCpu(tile, element);
  if (tile.is_shallow() && tile.tier != Tier::kPortable) return "this tier has at least 2 stages";
  if (tile.tier == Tier::kHopper) return BrokenOnHopper(tile, element);
  if (!IsPowerOfTwoWithin(tile.m, 8, 256) || !IsPowerOfTwoWithin(tile.n, 8, 256) ||
      !(tile.is_shallow() || IsPowerOfTwoWithin(tile.k, 4, 512))) {
    return "its sides must be powers of two from 8 to 256, and its depth one from 4 to 512";
  }
  for (const int side : {tile.grid_m, tile.grid_n, tile.grid_k}) {
    if (!IsPowerOfTwoWithin(side, 1, 256)) return "its grid's sides must be powers of two up to 256";
  }
  return tile.tier == Tier::kMma ? BrokenInMma(tile, element) : BrokenInPortable(tile, element);
}

bool HasTier(const DeviceInfo& device, Tier tier) {
  switch (tier) {
    case Tier::kCpu: return device.is_cpu;
    case Tier::kMma: return device.nvidia_sm >= 80;
    case Tier::kHopper: return device.nvidia_sm == 90;
    default: return true;
  }
}

int GroupSize(const GemmTile& tile) {
  constexpr int kWarp = 32;
  const int grid = tile.grid_m * tile.grid_n * tile.grid_k;
  if (tile.tier == Tier::kHopper) return (grid * 4 + 1) * kWarp;  // Warpgroups that multiply, and a warp that loads.
  return tile.tier == Tier::kMma ? grid * kWarp : grid;
}

// These follow the layouts in outer_product.cl, mma.cl and hopper.cl.
int LocalBytes(const GemmTile& tile, Element element) {
  const int size = SizeOf(element);
  if (tile.tier == Tier::kHopper) {
    const int alignment_and_barriers = 1024 + 128;
    const int slots = tile.n * std::min(tile.m, 128) * 2;
    return tile.stages * (tile.m + tile.n) * tile.k * size + slots + alignment_and_barriers;
  }
  if (tile.tier == Tier::kMma) {
    const int sums = (tile.grid_k - 1) * tile.m * tile.n * ValueSizeOf(element);
    return std::max(tile.stages * (tile.m + tile.n) * tile.k * size, sums);
  }
  return tile.stages * tile.k * ((tile.m + tile.n) * ValueSizeOf(element) + 2 * kWideBytes);
}

int ResidentByRegisters(const GemmTile& tile, Element element) {
  constexpr int kUnitRegisters = 65536;
  const int items = GroupSize(tile);
  const int sums = tile.m * tile.n * tile.grid_k / items;
  int bytes = sums * ValueSizeOf(element);
  if (tile.tier == Tier::kPortable && !tile.is_shallow()) {
    bytes += 2 * (std::max(tile.m, tile.n) * tile.k * SizeOf(element) / items);
  }
  if (tile.tier == Tier::kMma) {
    const int lines = tile.m / tile.grid_m + tile.n / tile.grid_n;
    bytes = IsNarrow(element) ? 4 * sums + 2 * lines : (IsComplex(element) ? 2 : 1) * (8 * sums + 2 * lines);
  }
  return std::clamp(kUnitRegisters / (std::max(items, 32) * (bytes / 4 + 56)), 1, 8);
}

bool Fits(const GemmTile& tile, Element element, const DeviceInfo& device) {
  if (tile.tier == Tier::kCpu) return true;  // Its blocks shrink to the device.
  const int limit = tile.tier == Tier::kPortable ? device.local_bytes : device.pool_bytes;
  return GroupSize(tile) <= device.max_group_size && LocalBytes(tile, element) <= limit;
}

}  // namespace twinblast
