// The tiles that GEMM chooses among: the shipped tables under tuning/, the user's file, and a program's overrides.
#pragma once

#include <memory>

#include "planning/gemm/tile.hpp"

namespace twinblast {

GemmTiles ShippedTiles(const DeviceInfo& device, Element element);

bool Replaces(const GemmTile& later, const GemmTile& earlier);

// Adds `later`, each in the place of the tile that it replaces, if there is one.
GemmTiles Merged(GemmTiles tiles, const GemmTiles& later);

// The candidates on `device`. Some may be too large for it: see Fits.
std::shared_ptr<const GemmTiles> GemmTilesFor(const DeviceInfo& device, Element element);

// On devices of this name, `tiles` replace the others of their tiers. An empty list restores those.
void OverrideGemmTiles(const DeviceInfo& device, Element element, const GemmTiles& tiles);

// Counts the overrides.
Index GemmTilesEdition();

}  // namespace twinblast
