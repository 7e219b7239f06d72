#pragma once

#include <vector>

#include "core/statistics.hpp"
#include "harness/harness.hpp"

namespace twinblast::test {

// C = value * ones(n, k) * ones(k, n) + C in float, for tests that choose the queue or the thread themselves. Nothing
// here asserts, since Catch2 allows that on one thread only.
struct Square {
  Square(support::Device& owner, size_t side, size_t terms, float element = 1)
      : device(owner),
        n(side),
        k(terms),
        value(element),
        a(owner, std::vector<float>(side * terms, element)),
        b(owner, std::vector<float>(side * terms, 1)),
        c(owner, std::vector<float>(side * side, 0)) {}

  template <typename... Rest>
  StatusCode Add(Rest... tail) const {
    return clblast::Gemm<float>(Layout::kColMajor, Transpose::kNo, Transpose::kNo, n, n, k, 1, a, 0, n, b, 0, k, 1, c,
                                0, n, tail...);
  }

  void AddOnOwnQueue() const {
    support::Check(support::Call(device, [this](auto... tail) { return Add(tail...); }));
  }

  bool WasAdded(size_t times) const {
    return c.Download<float>() == std::vector<float>(n * n, value * static_cast<float>(k * times));
  }

  support::Device& device;
  size_t n;
  size_t k;
  float value;
  support::DeviceArray a;
  support::DeviceArray b;
  support::DeviceArray c;
};

inline const char* const kTakesNoScratch = "the product takes no scratch on this device";

// Whether such a product splits k, without which a test of scratch would check nothing. It leaves no scratch held.
inline bool TakesScratch(support::Device& device, size_t side, size_t k) {
  support::Check(clblast::ClearCache());
  const Square square(device, side, k);
  const Index before = ScratchBytesHeld();
  square.AddOnOwnQueue();
  const bool took = ScratchBytesHeld() > before;
  device.Finish();
  support::Check(clblast::ClearCache());
  return took;
}

}  // namespace twinblast::test
