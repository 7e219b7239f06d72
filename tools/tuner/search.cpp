#include "tuner/search.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <thread>

#include "planning/gemm/kernels.hpp"
#include "support/describe.hpp"
#include "tuner/candidates.hpp"
#include "tuner/choice.hpp"
#include "tuner/fit.hpp"

namespace twinblast::tuner {
namespace {

// Square products matter most to users.
double Weight(const Case& product) {
  return product.m == product.n && product.n == product.k && product.batch == 1 ? 4 : 1;
}

enum class Outcome { kMeasured, kFailed, kSkipped, kOutOfTime };

class Search {
 public:
  Search(support::Device& device, std::vector<Case> products, GemmTiles known, const Continues& continues)
      : products_(std::move(products)), watch_(device, products_), known_(std::move(known)), continues_(continues) {
    for (const Case& product : products_) {
      const std::optional<GemmPlan> plan = watch_.Plan(product, known_);
      if (!plan) throw std::runtime_error("no kernel runs " + product.text);
      usual_.push_back(*plan);
      total_weight_ += Weight(product);
    }
  }

  // Returns whether there was time for all of them.
  bool TimeUsualPlans() {
    std::set<KernelSpec> kernels;
    for (size_t i = 0; i < products_.size(); ++i) kernels.insert(KernelOf(i, usual_[i]));
    watch_.Compile(kernels, continues_);
    for (size_t i = 0; i < products_.size(); ++i) {
      if (!continues_()) return false;
      const bool fails = std::isinf(UsualTime(i));
      if (fails && i == 0) throw std::runtime_error(products_[0].text + " fails untuned: " + watch_.failure());
    }
    return true;
  }

  double UsualTime(size_t i) { return watch_.Nanoseconds(products_[i], usual_[i]); }

  // Measures each candidate alone and fits its figures, and then chooses among them.
  Finding ForAll() {
    if (!TimeUsualPlans() || !continues_()) return {};
    const double launch_time = LeastUsualTime();
    const double scale = Scale();
    GemmTiles pool;
    ForEachCandidate(WithoutOutclassed(AllCandidates(), usual_[0].tile.tier), [&](const GemmTile& tile) {
      std::vector<Sample> samples;
      for (size_t i = 0; i < products_.size(); ++i) {
        const std::optional<GemmPlan> plan = Promising(i, tile);
        if (!plan) continue;
        if (!continues_()) return Outcome::kOutOfTime;
        const double time = watch_.Nanoseconds(products_[i], *plan);
        if (std::isinf(time)) return Outcome::kFailed;
        samples.push_back({ProblemFor(products_[i]), *plan, time * scale, UsualTime(i) * scale});
      }
      if (samples.empty()) return Outcome::kSkipped;
      pool.push_back(tile.is_ranked() ? Fitted(tile, samples, watch_.info(), launch_time * scale) : tile);
      return Outcome::kMeasured;
    });

    // A loss counts double, so that no kind of product pays much for the others' gains.
    const auto merit = [&](size_t i, const GemmPlan& plan) {
      const double ratio = Ratio(i, plan);
      return Share(i) * std::log(ratio) * (ratio < 1 ? 2 : 1);
    };
    const auto plan = [&](size_t i, const GemmTiles& tiles) { return watch_.Plan(products_[i], tiles); };
    finding_.tiles = Chosen(known_, pool, {products_.size(), plan, merit});
    return Confirmed();
  }

  Finding ForOne() {
    if (!TimeUsualPlans()) return {};
    const Case& product = products_[0];
    const GemmProblem problem = ProblemFor(product);
    double least = UsualTime(0);
    ForEachCandidate(AllCandidates(), [&](const GemmTile& tile) {
      std::optional<GemmPlan> guess = Promising(0, tile);
      if (!guess) return Outcome::kSkipped;
      for (const Index splits : {Index{1}, guess->splits, 2 * guess->splits, guess->splits / 2}) {
        if (!continues_()) return Outcome::kOutOfTime;
        GemmPlan wanted = *guess;
        wanted.splits = std::clamp<Index>(splits, 1, 4096);
        const GemmTile pinned = Pinned(problem, wanted);
        const std::optional<GemmPlan> plan = watch_.Plan(product, {pinned});
        const double time = plan ? watch_.Nanoseconds(product, *plan) : least;
        if (std::isinf(time)) return Outcome::kFailed;
        if (time < least) std::tie(least, finding_.tiles) = std::pair(time, GemmTiles{pinned});
      }
      return Outcome::kMeasured;
    });
    return Confirmed();
  }

 private:
  // Takes times to the scale of the shipped figures, which is Hopper's own. No run changes it for the next.
  double Scale() {
    if (watch_.info().nvidia_sm == 90) return 1;
    const GemmPlan shipped = watch_.Plan(products_[0], ShippedTiles(watch_.info(), watch_.element())).value();
    const double time = watch_.Nanoseconds(products_[0], shipped);
    return shipped.nanoseconds / (std::isinf(time) ? UsualTime(0) : time);
  }

  double LeastUsualTime() {
    double least = INFINITY;
    for (size_t i = 0; i < products_.size(); ++i) least = std::min(least, UsualTime(i));
    return least;
  }

  // The tile's plan for product i, unless it is sure to be far slower than the usual one.
  std::optional<GemmPlan> Promising(size_t i, const GemmTile& tile) const {
    std::optional<GemmPlan> plan = watch_.Plan(products_[i], {tile}, false);
    const bool is_hopeless = !plan || plan->tile.tier != tile.tier || plan->method != GemmPlan::Method::kTiled ||
                             (usual_[i].nanoseconds > 0 && plan->nanoseconds > 3 * usual_[i].nanoseconds);
    return is_hopeless ? std::nullopt : plan;
  }

  GemmTiles AllCandidates() const { return Candidates(watch_.info(), watch_.element(), known_, usual_[0]); }

  KernelSpec KernelOf(size_t i, const GemmPlan& plan) const {
    return MainLoopLaunch(ProblemFor(products_[i]), plan, watch_.info()).spec;
  }

  // Compiling and measuring take turns, so that neither slows the other.
  void ForEachCandidate(const GemmTiles& tiles, const std::function<Outcome(const GemmTile&)>& attempt) {
    const size_t at_once = std::max(1U, std::thread::hardware_concurrency());
    for (size_t first = 0; first < tiles.size() && continues_(); first += at_once) {
      const size_t end = std::min(first + at_once, tiles.size());
      std::set<KernelSpec> kernels;
      for (size_t t = first; t < end; ++t) {
        for (size_t i = 0; i < products_.size(); ++i) {
          if (const std::optional<GemmPlan> plan = Promising(i, tiles[t])) kernels.insert(KernelOf(i, *plan));
        }
      }
      watch_.Compile(kernels, continues_);
      for (size_t t = first; t < end; ++t) {
        const GemmTile& tile = tiles[t];
        const Outcome outcome = attempt(tile);
        if (outcome == Outcome::kOutOfTime) return;
        if (outcome == Outcome::kSkipped) continue;
        ++finding_.tried;
        if (outcome == Outcome::kMeasured) continue;
        finding_.failures.push_back(std::string(TierName(tile.tier)) + ' ' + std::to_string(tile.m) + 'x' +
                                    std::to_string(tile.n) + 'x' + std::to_string(tile.k) + ": " + watch_.failure());
      }
    }
  }

  double Share(size_t i) const { return Weight(products_[i]) / total_weight_; }

  // The usual time over the plan's. A product that fails untuned has no say.
  double Ratio(size_t i, const GemmPlan& plan) {
    return std::isinf(UsualTime(i)) ? 1 : UsualTime(i) / watch_.Nanoseconds(products_[i], plan);
  }

  double RatioMeasuredAgain(size_t i, const GemmPlan& plan) {
    if (Ratio(i, plan) == 1) return 1;
    std::array<double, 3> ratios{};
    for (double& ratio : ratios) ratio = watch_.Measure(products_[i], usual_[i]) / watch_.Measure(products_[i], plan);
    std::sort(ratios.begin(), ratios.end());
    return ratios[1];
  }

  // The winners of many noisy times look better than they are, so they are timed again.
  Finding Confirmed() {
    constexpr double kNoise = 1.01;
    const GemmTiles tiles = Merged(known_, finding_.tiles);
    double sum = 0;
    for (size_t i = 0; i < products_.size(); ++i) {
      sum += Share(i) * std::log(RatioMeasuredAgain(i, watch_.Plan(products_[i], tiles).value()));
    }
    const double gain = std::exp(sum);
    if (gain > kNoise) {
      finding_.gain = gain;
    } else {
      finding_.tiles.clear();
    }
    return finding_;
  }

  std::vector<Case> products_;
  Stopwatch watch_;
  GemmTiles known_;
  const Continues& continues_;
  std::vector<GemmPlan> usual_;
  double total_weight_ = 0;
  Finding finding_;
};

}  // namespace

Finding SearchDevice(support::Device& device, Element element, const GemmTiles& known, const Continues& continues) {
  const DeviceInfo info = support::Describe(device);
  const double longest_nanoseconds = info.is_cpu ? 6e7 : 4e6;
  // A product that is far from the longest says too little about the device's speed.
  double terms = 1 << 21;
  while (terms < 1e12) {
    Search probe(device, {Workload(info, element, terms).at(0)}, known, continues);
    if (!probe.TimeUsualPlans()) return {};
    if (probe.UsualTime(0) * 8 > longest_nanoseconds) break;
    terms *= 8;
  }
  return Search(device, Workload(info, element, terms), known, continues).ForAll();
}

Finding SearchProduct(support::Device& device, const Case& product, const GemmTiles& known,
                      const Continues& continues) {
  return Search(device, {product}, known, continues).ForOne();
}

}  // namespace twinblast::tuner
