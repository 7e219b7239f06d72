// Deals out the memory of a call's operands. Two stages with one seed give the same shapes and the same numbers, laid
// out differently, so their calls must give the same result.
#pragma once

#include <deque>

#include "harness/harness.hpp"

namespace twinblast::test {

enum class Staging {
  kApart,      // Each operand has a copy of the same numbers to itself.
  kTogether,   // All lie in one buffer, close to its start.
  kBroadcast,  // Apart, and some inputs have a leading dimension or an increment of 0.
  kExpanded,   // The same inputs, with their line written out again and again.
};

class Stage {
 public:
  enum class Use { kOutput, kInput, kStructuredInput };

  // All count elements.
  struct Spot {
    const support::DeviceArray& array;
    size_t offset;
    size_t ld;
    size_t stride;
  };

  // The numbers are 1, -1, 2 and -2, so most routines are exact.
  Stage(support::Device& device, Type type, Staging staging, uint64_t seed);

  Spot Take(Use use, size_t length, size_t lines, size_t members = 1);
  // Offsets of a batch's members at this stride, in another order.
  const size_t* Offsets(size_t stride, size_t members);
  size_t Size() { return random.Between(1, random.Pick<size_t>({3, 20, kLongest, kLongest})); }
  bool Flip() { return random.Between(0, 1) == 0; }

  // The whole buffer of the output.
  std::vector<Number> Result() const;

  static constexpr size_t kLongest = 70;
  static constexpr size_t kMostMembers = 3;

  support::Random random;
  // Whether some scalars lie on the device.
  bool has_device_scalars = true;

 private:
  support::Device& device_;
  Type type_;
  Staging staging_;
  std::vector<Number> numbers_;
  std::deque<support::DeviceArray> arrays_;
  std::deque<std::vector<size_t>> offsets_;
  const support::DeviceArray* output_ = nullptr;
};

// Fails unless each result is within `tolerance` times the largest expected one.
void RequireClose(const std::vector<Number>& results, const std::vector<Number>& expected, double tolerance);

}  // namespace twinblast::test
