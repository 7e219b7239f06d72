// Whether some sum of multiples of a few steps falls in a window. Two strided operands share a byte exactly if it does.
#pragma once

#include <array>
#include <cstddef>

#include "core/index.hpp"

namespace twinblast {

class BoundedSum {
 public:
  static constexpr std::size_t kMaxTerms = 6;

  // The window includes both ends.
  BoundedSum(Index low, Index high) : low_(low), high_(high) {}

  // Adds k `step`, for any k from 0 to `count` - 1. All terms together must span less than 2^62.
  BoundedSum& Add(Index step, Index count);

  // The time is logarithmic in the steps where at most two remain after equal and nested ones are merged. Each further
  // step multiplies it by the number of its multiples that can reach the window.
  bool CanFallInWindow() const;

 private:
  struct Term {
    Index step;  // Above 0.
    Index most;  // The largest multiplier, above 0.
  };

  void Merge();
  void Remove(std::size_t term);

  Index low_;
  Index high_;
  std::array<Term, kMaxTerms> terms_{};  // By ascending step.
  std::size_t count_ = 0;
};

}  // namespace twinblast
