// Finds the figures with which the cost model predicts a tile's measured times.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "planning/gemm/plan.hpp"

namespace twinblast::tuner {

// Times are in the model's nanoseconds.
struct Sample {
  GemmProblem problem;
  GemmPlan plan;
  double time;
  double usual_time;  // Of the plan that the product takes today.
};

inline constexpr std::array kFigures = {&GemmTile::rate, &GemmTile::setup, &GemmTile::solo};

// The tile with one figure multiplied, or nothing if that leaves the figure's range.
std::optional<GemmTile> Scaled(GemmTile tile, double GemmTile::*figure, double factor);

// The tile with no more digits than a measurement supports.
GemmTile Rounded(GemmTile tile);

// Sets rate, solo and setup. No call is faster than `launch_time` for each of its launches.
GemmTile Fitted(GemmTile tile, const std::vector<Sample>& samples, const DeviceInfo& device, double launch_time);

}  // namespace twinblast::tuner
