#include "tuner/choice.hpp"

#include <algorithm>

#include "tuner/fit.hpp"

namespace twinblast::tuner {
namespace {

// Each tile that is added costs its users some compiling, and every call some planning.
constexpr size_t kMostAdded = 10;
constexpr double kLeastMeritOfTile = 0.003;
// Less than this is the noise of a few times.
constexpr double kLeastMeritOfChange = 0.0003;

// Judges one more tile for a table. For each product it need only be planned against the table's best.
class Rivals {
 public:
  Rivals(const GemmTiles& table, const Judge& judge) : judge_(judge) {
    for (size_t i = 0; i < judge.products; ++i) plans_.push_back(judge.plan(i, table));
  }

  double MeritAlone() const {
    double sum = 0;
    for (size_t i = 0; i < plans_.size(); ++i) sum += Merit(i, plans_[i]);
    return sum;
  }

  double MeritWith(const GemmTile& tile) const {
    double sum = 0;
    for (size_t i = 0; i < plans_.size(); ++i) {
      const std::optional<GemmPlan>& rival = plans_[i];
      sum += Merit(i, judge_.plan(i, rival ? GemmTiles{rival->tile, tile} : GemmTiles{tile}));
    }
    return sum;
  }

 private:
  double Merit(size_t i, const std::optional<GemmPlan>& plan) const { return plan ? judge_.merit(i, *plan) : -1; }

  const Judge& judge_;
  std::vector<std::optional<GemmPlan>> plans_;
};

// A fit predicts times, but only the order of near rivals matters. The steps are small, since the fit is all that
// speaks for products unlike the measured ones.
GemmTile Adjusted(GemmTile tile, const Rivals& rivals) {
  if (!tile.is_ranked()) return tile;
  double best = rivals.MeritWith(tile);
  for (double GemmTile::*figure : kFigures) {
    const GemmTile before = tile;
    for (const double step : figure == &GemmTile::setup ? std::array{1.1, 1.25, 1.6} : std::array{1.02, 1.06, 1.15}) {
      for (const double factor : {step, 1 / step}) {
        const std::optional<GemmTile> trial = Scaled(before, figure, factor);
        if (!trial) continue;
        const double merit = rivals.MeritWith(Rounded(*trial));
        if (merit > best + kLeastMeritOfChange) std::tie(best, tile) = std::pair(merit, Rounded(*trial));
      }
    }
  }
  return tile;
}

bool Has(const GemmTiles& tiles, const GemmTile& tile) {
  return std::any_of(tiles.begin(), tiles.end(), [&](const GemmTile& other) { return HasSameKernels(other, tile); });
}

GemmTiles Without(GemmTiles tiles, const GemmTile& tile) {
  const auto same = [&](const GemmTile& other) { return !other.is_pinned() && HasSameKernels(other, tile); };
  tiles.erase(std::remove_if(tiles.begin(), tiles.end(), same), tiles.end());
  return tiles;
}

// The tile of `pool` that helps the table most, if any helps enough.
std::optional<GemmTile> BestAddition(const GemmTiles& table, const GemmTiles& pool, const Judge& judge) {
  const Rivals rivals(table, judge);
  double best = rivals.MeritAlone() + kLeastMeritOfTile;
  std::optional<GemmTile> winner;
  for (const GemmTile& tile : pool) {
    if (Has(table, tile)) continue;
    if (const double merit = rivals.MeritWith(tile); merit > best) std::tie(best, winner) = std::pair(merit, tile);
  }
  return winner ? std::optional(Adjusted(*winner, rivals)) : std::nullopt;
}

}  // namespace

GemmTiles Chosen(const GemmTiles& known, const GemmTiles& fitted, const Judge& judge) {
  GemmTiles rows;
  const auto replaces = [&](const GemmTile& tile) { return tile.is_ranked() && Has(known, tile); };
  std::copy_if(fitted.begin(), fitted.end(), std::back_inserter(rows), replaces);
  const auto rivals_of = [&](const GemmTile& row) { return Rivals(Without(Merged(known, rows), row), judge); };
  const auto adjust_all = [&] {
    for (GemmTile& row : rows) row = Adjusted(row, rivals_of(row));
  };

  adjust_all();
  for (size_t added = 0; added < kMostAdded; ++added) {
    const std::optional<GemmTile> tile = BestAddition(Merged(known, rows), fitted, judge);
    if (!tile) break;
    rows = Merged(rows, {*tile});
  }
  adjust_all();
  // A later addition can take an earlier one's products.
  for (const GemmTile& row : GemmTiles(rows)) {
    if (replaces(row) || !row.is_ranked()) continue;
    const Rivals rivals = rivals_of(row);
    if (rivals.MeritWith(row) < rivals.MeritAlone() + kLeastMeritOfTile / 2) rows = Without(rows, row);
  }
  adjust_all();
  return rows;
}

}  // namespace twinblast::tuner
