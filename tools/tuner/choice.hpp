// Chooses among measured tiles, and adjusts their figures until the planner picks well.
#pragma once

#include <functional>

#include "planning/gemm/plan.hpp"

namespace twinblast::tuner {

struct Judge {
  size_t products = 0;
  // The planner's choice for a product, or nothing where none of the tiles runs it.
  std::function<std::optional<GemmPlan>(size_t, const GemmTiles&)> plan;
  // What running a product by this plan adds to the logarithm of the mean gain.
  std::function<double(size_t, const GemmPlan&)> merit;
};

// The rows to merge into `known`: every fitted tile that replaces one there, and those of the others that help.
GemmTiles Chosen(const GemmTiles& known, const GemmTiles& fitted, const Judge& judge);

}  // namespace twinblast::tuner
