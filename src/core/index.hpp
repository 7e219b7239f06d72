// The integer type of sizes, offsets and steps, on the host as in kernels.
#pragma once

#include <cstdint>

namespace twinblast {

using Index = std::int64_t;

constexpr Index CeilDiv(Index value, Index divisor) { return (value + divisor - 1) / divisor; }
constexpr Index RoundUp(Index value, Index multiple) { return CeilDiv(value, multiple) * multiple; }

template <typename Integer>
constexpr bool IsPowerOfTwoWithin(Integer value, Integer least, Integer most) {
  return value >= least && value <= most && (value & (value - 1)) == 0;
}

// The widest access that kernels make, and so the alignment that their fast paths need.
constexpr int kWideBytes = 16;
// The least that a GPU's cache reads or writes.
inline constexpr int kSectorBytes = 32;

}  // namespace twinblast
