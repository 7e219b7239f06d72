// One configuration of GEMM's main loop, and what it asks of a device. docs/tuning.md defines the fields.
#pragma once

#include <array>
#include <vector>

#include "core/device_info.hpp"
#include "core/element.hpp"
#include "planning/gemm/tier.hpp"

namespace twinblast {

struct GemmTile {
  // The one product that a tile is meant for. With a size of zeros it competes for all.
  struct Pin {
    std::array<int, 4> size{};  // m, n, k and the batch.
    bool a_k_major = false;
    bool b_k_major = false;
    int splits = 1;
  };

  Tier tier = Tier::kPortable;
  int m = 0;
  int n = 0;
  int k = 0;
  int grid_m = 1;
  int grid_n = 1;
  int grid_k = 1;
  int stages = 2;
  int resident = 1;
  double rate = 1;
  double solo = 1;
  double setup = 0;
  Pin pin = {};

  // Whether the fields from the grid on have a meaning: see TierRules::Facts.
  bool is_ranked() const;
  bool is_pinned() const { return pin.size[0] != 0; }
  // Its one stage holds all of k: see kernels/gemm/portable/shallow.cl.
  bool is_shallow() const { return stages == 1; }
};

using GemmTiles = std::vector<GemmTile>;

// Whether both compile to the same kernels.
bool HasSameKernels(const GemmTile& a, const GemmTile& b);

// The rule of its tier's kernel that the tile breaks, or null.
const char* BrokenRule(const GemmTile& tile, Element element);

bool HasTier(const DeviceInfo& device, Tier tier);

int GroupSize(const GemmTile& tile);

// The local memory that the tile's kernel needs in its most demanding orientation.
int LocalBytes(const GemmTile& tile, Element element);

// The groups that an NVIDIA unit's registers hold without spills, by estimate.
int ResidentByRegisters(const GemmTile& tile, Element element);

bool Fits(const GemmTile& tile, Element element, const DeviceInfo& device);

}  // namespace twinblast
