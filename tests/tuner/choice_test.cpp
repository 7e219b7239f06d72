// The tuner's fit and choice, on a made-up device that runs exactly as the cost model says.

#include "tuner/choice.hpp"

#include "harness/harness.hpp"
#include "internal/devices.hpp"
#include "planning/gemm/cost.hpp"
#include "tuner/fit.hpp"

namespace twinblast::test {
namespace {

GemmTile Tile(int m, int n, double rate, double setup) {
  GemmTile tile = {Tier::kMma, m, n, 32, 1, 1, 1, 3, 1};
  tile.rate = rate;
  tile.setup = setup;
  return tile;
}

class Model {
 public:
  // The tiles with their true figures.
  explicit Model(GemmTiles truth) : truth_(std::move(truth)) {
    support::Random random(5);
    const auto size = [&] { return static_cast<Index>(random.Between(8, size_t{16} << random.Between(0, 8))); };
    for (int i = 0; i < 100; ++i) shapes_.push_back({size(), size(), size(), 1, 0, {}, {}, {}, {}});
  }

  double Time(size_t i, GemmPlan plan) const {
    plan.tile = *std::find_if(truth_.begin(), truth_.end(),
                              [&](const GemmTile& tile) { return HasSameKernels(tile, plan.tile); });
    return EstimateNanoseconds(shapes_[i], plan, device_);
  }

  std::optional<GemmPlan> Plan(size_t i, const GemmTiles& tiles) const {
    return tiles.empty() ? std::nullopt : std::optional(Tiled(i, tiles));
  }

  tuner::Judge Judge() const {
    return {shapes_.size(), [this](size_t i, const GemmTiles& tiles) { return Plan(i, tiles); },
            [this](size_t i, const GemmPlan& plan) { return Merit(i, plan); }};
  }

  // The speed of planning by these figures, as a share of that by the true ones.
  double Speed(const GemmTiles& tiles) const {
    double sum = 0;
    for (size_t i = 0; i < shapes_.size(); ++i) sum += Merit(i, Tiled(i, tiles));
    return std::exp(sum);
  }

  GemmTile Fitted(const GemmTile& guess) const {
    std::vector<tuner::Sample> samples;
    for (size_t i = 0; i < shapes_.size(); ++i) {
      const GemmPlan plan = Tiled(i, {guess});
      samples.push_back({shapes_[i], plan, Time(i, plan), Time(i, plan)});
    }
    return tuner::Fitted(guess, samples, device_, 0);
  }

 private:
  GemmPlan Tiled(size_t i, const GemmTiles& tiles) const {
    GemmLimits limits;
    limits.cuts_pieces = false;
    return PlanGemm(shapes_[i], device_, tiles, limits);
  }

  double Merit(size_t i, const GemmPlan& plan) const {
    return std::log(Time(i, Tiled(i, truth_)) / Time(i, plan)) / shapes_.size();
  }

  DeviceInfo device_ = NvidiaDevice(90);
  GemmTiles truth_;
  std::vector<GemmProblem> shapes_;
};

TEST_CASE("The fit finds a tile's true figures") {
  const GemmTile fitted = Model({Tile(64, 32, 200, 3000)}).Fitted(Tile(64, 32, 90, 1000));
  CHECK(std::abs(fitted.rate / 200 - 1) < 0.03);
  CHECK(std::abs(fitted.setup / 3000 - 1) < 0.05);
}

TEST_CASE("Known tiles take their fitted figures and only new tiles that help are added") {
  const GemmTiles truth = {Tile(64, 32, 200, 3000), Tile(16, 16, 60, 500), Tile(32, 32, 10, 9000)};
  const GemmTiles rows = tuner::Chosen({Tile(64, 32, 900, 100)}, truth, Model(truth).Judge());
  REQUIRE(rows.size() == 2);
  CHECK((HasSameKernels(rows[0], truth[0]) && rows[0].rate == 200 && rows[0].setup == 3000));
  CHECK(HasSameKernels(rows[1], truth[1]));
}

TEST_CASE("Figures that mislead the planner are adjusted") {
  const Model model({Tile(64, 32, 200, 3000), Tile(16, 16, 60, 500)});
  const GemmTiles misleading = {Tile(64, 32, 160, 4500), Tile(16, 16, 75, 350)};
  CHECK(model.Speed(misleading) < 0.97);
  CHECK(model.Speed(tuner::Chosen(misleading, misleading, model.Judge())) > 0.995);
}

}  // namespace
}  // namespace twinblast::test
