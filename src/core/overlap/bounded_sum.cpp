#include "core/overlap/bounded_sum.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>

namespace twinblast {
namespace {

// The sum of floor((slope i + base) / divisor) for i below `count`, modulo 2^64, by Euclid's algorithm.
std::uint64_t FloorSum(std::uint64_t count, std::uint64_t slope, std::uint64_t base, std::uint64_t divisor) {
  std::uint64_t sum = 0;
  while (count > 0) {
    const std::uint64_t pairs = count % 2 == 0 ? count / 2 * (count - 1) : (count - 1) / 2 * count;
    sum += pairs * (slope / divisor) + count * (base / divisor);
    slope %= divisor;
    // What remains counts the lattice points under a line, which may as well be counted along the other axis.
    const std::uint64_t top = slope * count + base % divisor;
    count = top / divisor;
    base = top % divisor;
    std::swap(slope, divisor);
  }
  return sum;
}

}  // namespace

BoundedSum& BoundedSum::Add(Index step, Index count) {
  if (step == 0 || count == 1) return *this;
  if (step < 0) {
    step = -step;
    low_ += step * (count - 1);
    high_ += step * (count - 1);
  }
  std::size_t place = count_++;
  for (; place > 0 && terms_[place - 1].step > step; --place) terms_.at(place) = terms_[place - 1];
  terms_.at(place) = {step, count - 1};
  return *this;
}

void BoundedSum::Remove(std::size_t term) {
  std::copy(terms_.begin() + term + 1, terms_.begin() + count_--, terms_.begin() + term);
}

// Leaves the same answer with fewer terms.
void BoundedSum::Merge() {
  // A step that cannot jump the window only widens it.
  for (; count_ > 0 && terms_[0].step <= high_ - low_ + 1; Remove(0)) low_ -= terms_[0].step * terms_[0].most;
  // A term whose multiples fill the gaps between those of a larger one takes that over.
  for (std::size_t small = 0; small < count_; ++small) {
    for (std::size_t large = small + 1; large < count_;) {
      const Index ratio = terms_[large].step / terms_[small].step;
      if (terms_[large].step % terms_[small].step == 0 && ratio <= terms_[small].most + 1) {
        terms_[small].most += ratio * terms_[large].most;
        Remove(large);
      } else {
        ++large;
      }
    }
  }
}

bool BoundedSum::CanFallInWindow() const {  // NOLINT(misc-no-recursion)
  BoundedSum sum = *this;
  sum.Merge();
  Index reach = 0;
  Index divisor = 0;
  for (std::size_t i = 0; i < sum.count_; ++i) {
    reach += sum.terms_[i].step * sum.terms_[i].most;
    divisor = std::gcd(divisor, sum.terms_[i].step);
  }
  const Index low = std::max<Index>(sum.low_, 0);
  const Index high = std::min(sum.high_, reach);
  if (low > high) return false;
  if (sum.count_ == 0) return true;
  if (high / divisor * divisor < low) return false;
  if (sum.count_ == 1) return true;

  // The first and last multipliers of a term from which the other terms can reach the window.
  const auto range = [&](const Term& term) {
    const Index short_by = std::max<Index>(low - (reach - term.step * term.most), 0);
    return std::pair(CeilDiv(short_by, term.step), std::min(term.most, high / term.step));
  };
  if (sum.count_ == 2) {
    // For each multiple of the larger step, from the last down, counts the multiples of the smaller in what is left.
    const Index small = sum.terms_[0].step;
    const Index large = sum.terms_[1].step;
    const auto [first, last] = range(sum.terms_[1]);
    if (first > last) return false;
    const Index below = low - 1 - last * large;
    const Index base = (below % small + small) % small;
    return FloorSum(last - first + 1, large, base + high - low + 1, small) !=
           FloorSum(last - first + 1, large, base, small);
  }

  const auto is_narrower = [&](const Term& a, const Term& b) {
    return range(a).second - range(a).first < range(b).second - range(b).first;
  };
  const auto narrowest = std::min_element(sum.terms_.begin(), sum.terms_.begin() + sum.count_, is_narrower);
  const Term term = *narrowest;
  sum.Remove(narrowest - sum.terms_.begin());
  for (auto [k, last] = range(term); k <= last; ++k) {
    sum.low_ = low - k * term.step;
    sum.high_ = high - k * term.step;
    if (sum.CanFallInWindow()) return true;
  }
  return false;
}

}  // namespace twinblast
