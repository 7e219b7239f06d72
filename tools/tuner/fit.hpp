// Finds the figures with which the cost model predicts a tile's measured times.
#pragma once

#include <vector>

#include "planning/gemm_plan.hpp"

namespace twinblast::tuner {

// Times are in the model's nanoseconds.
struct Sample {
  GemmShape shape;
  GemmPlan plan;
  double time;
  double usual_time;  // Of the plan that the product takes today.
};

// Sets rate, solo and setup. No call is faster than `launch_time` for each of its launches.
GemmTile Fitted(GemmTile tile, const std::vector<Sample>& samples, const DeviceInfo& device, double launch_time);

}  // namespace twinblast::tuner
