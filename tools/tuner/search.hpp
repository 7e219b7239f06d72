// The searches of `clblast tune`, which docs/tuning.md describes.
#pragma once

#include "tuner/stopwatch.hpp"

namespace twinblast::tuner {

struct Finding {
  GemmTiles tiles;   // To be merged into the known ones.
  double gain = 1;   // The old time over the new: a geometric mean over the products.
  size_t tried = 0;  // Tiles that were measured to the end, or that failed.
  std::vector<std::string> failures;
};

// Tiles that serve products of all kinds. `known` is what the library has now.
Finding SearchDevice(support::Device& device, Element element, const GemmTiles& known, const Continues& continues);

// The fastest tile and split for one product.
Finding SearchProduct(support::Device& device, const Case& product, const GemmTiles& known, const Continues& continues);

}  // namespace twinblast::tuner
