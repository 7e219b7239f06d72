// Times products through the handle, under plans of the tuner's choice, and checks their results.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cases/shapes.hpp"
#include "core/compile/precompiler.hpp"
#include "planning/gemm/plan.hpp"
#include "support/random.hpp"

namespace twinblast::tuner {

using benchmark::Case;

// Is asked whether there is time to compile or time another kernel, by one thread at a time, until a search begins to
// choose among what it has measured. Its first no is final.
using Continues = std::function<bool()>;

// What the routine layer makes of a product.
GemmProblem ProblemFor(const Case& product);

// A tile that makes the planner choose `plan` for `shape`.
GemmTile Pinned(const GemmProblem& problem, const GemmPlan& plan);

class Stopwatch {
 public:
  // Has room for these products, which are of one type.
  Stopwatch(support::Device& device, const std::vector<Case>& products);
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch();

  const DeviceInfo& info() const { return compiling_.device; }
  Element element() const { return element_; }

  // Nothing where none of the tiles runs the product.
  std::optional<GemmPlan> Plan(const Case& product, const GemmTiles& tiles, bool cuts_pieces = true) const;

  // Compiles the kernels on all cores.
  void Compile(const std::set<KernelSpec>& kernels, const Continues& continues) const;

  // Infinite where the plan does not build, does not launch or gives a wrong result.
  double Measure(const Case& product, const GemmPlan& plan);
  // The same, measured at most once.
  double Nanoseconds(const Case& product, const GemmPlan& plan);

  // Why the latest infinite time was so.
  const std::string& failure() const { return failure_; }

 private:
  bool GivesRightResult(const Case& product);
  std::function<void()> Bind(const Case& product);

  support::Device& device_;
  Precompiler compiling_;
  Element element_;
  std::vector<support::Number> pattern_;  // Repeats throughout A and B.
  std::vector<support::DeviceArray> arrays_;
  support::Random random_{2};
  std::map<std::pair<std::string, std::vector<Index>>, double> known_;
  std::string failure_;
};

}  // namespace twinblast::tuner
