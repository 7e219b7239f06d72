#include "tuner/fit.hpp"

#include <algorithm>
#include <cmath>

#include "planning/gemm/cost.hpp"

namespace twinblast::tuner {

std::optional<GemmTile> Scaled(GemmTile tile, double GemmTile::*figure, double factor) {
  tile.*figure *= factor;
  const bool is_valid = tile.solo >= 1 && tile.solo <= tile.resident && tile.setup >= 50 && tile.setup < 1e9 &&
                        tile.rate > 0.1 && tile.rate < 1e5;
  return is_valid ? std::optional(tile) : std::nullopt;
}

GemmTile Rounded(GemmTile tile) {
  tile.rate = std::round(10 * tile.rate) / 10;
  tile.solo = std::round(10 * tile.solo) / 10;
  tile.setup = 50 * std::round(tile.setup / 50);
  return tile;
}

GemmTile Fitted(GemmTile tile, const std::vector<Sample>& samples, const DeviceInfo& device, double launch_time) {
  const auto misfit = [&](const GemmTile& trial) {
    double sum = 0;
    for (Sample sample : samples) {
      sample.plan.tile = trial;
      const double estimate = EstimateNanoseconds(sample.problem, sample.plan, device) + launch_time / 3;
      const double expected = std::max(estimate, launch_time * LaunchCount(sample.plan));
      const double error = std::log(expected / sample.time);
      // A product counts if the tile comes near winning it, or seems to.
      const double closeness = std::min(1.0, sample.usual_time / std::min(expected, sample.time));
      // A tile that is thought too fast takes products from better ones.
      sum += std::pow(closeness, 3) * std::hypot(error, 0.03) * (error < 0 ? 1.5 : 1);
    }
    return sum;
  };
  tile.setup = std::max(tile.setup, 100.0);
  double least = misfit(tile);
  for (const double step : {2.0, 1.4, 1.2, 1.1, 1.05, 1.02, 1.01}) {
    for (bool moved = true; moved;) {
      moved = false;
      for (double GemmTile::*figure : kFigures) {
        for (const double factor : {step, 1 / step}) {
          const std::optional<GemmTile> trial = Scaled(tile, figure, factor);
          if (!trial) continue;
          if (const double value = misfit(*trial); value < least - 1e-6) {
            tile = *trial;
            least = value;
            moved = true;
          }
        }
      }
    }
  }
  return Rounded(tile);
}

}  // namespace twinblast::tuner
