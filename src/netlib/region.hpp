// The elements of an operand in the caller's memory, and their image on the device.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>

#include "core/index.hpp"

namespace twinblast::netlib {

using HostBytes = std::unique_ptr<std::byte[]>;  // NOLINT(modernize-avoid-c-arrays): a vector would touch every page

// `lines` lines of `length` elements. On the host they start `step` elements apart. In the image they start pitch()
// apart, whatever the host's padding.
//
// Only the elements [first + j, last + j) of line j are the operand's. No others are read or written on the host, where
// they may be unmapped or another thread's; in the image they hold leftovers.
struct Region {
  static constexpr Index kFar = std::numeric_limits<Index>::max() / 4;

  std::byte* host = nullptr;
  int element_size = 1;
  Index length = 0;
  Index lines = 1;
  Index step = 0;
  Index first = -kFar;
  Index last = kFar;

  bool empty() const { return length == 0 || lines == 0; }

  // The bytes from the first element to the end of the last. Sizes that no memory has may wrap around.
  std::uintptr_t span() const { return (static_cast<std::uintptr_t>(lines - 1) * step + length) * element_size; }

  // Aligned for the kernels' wide loads.
  Index pitch() const {
    if (length == 1) return 1;
    constexpr Index kCacheLine = 128;
    const Index line = length * element_size;
    return RoundUp(line, line >= 8 * kCacheLine ? kCacheLine : kWideBytes) / element_size;
  }

  // The size of the image, or kFar where that is more than any device has.
  Index bytes() const {
    Index bytes = 0;
    const bool overflows =
        length > kFar / element_size || __builtin_mul_overflow(pitch() * element_size, lines, &bytes);
    return overflows || bytes > kFar ? kFar : bytes;
  }

  // Whether the two may share an element. Blocks, rows and columns of one matrix that share none do not.
  bool Overlaps(const Region& other) const {
    const auto distance = reinterpret_cast<std::uintptr_t>(other.host) - reinterpret_cast<std::uintptr_t>(host);
    if ((distance >= span() && -distance >= other.span()) || empty() || other.empty()) return false;
    return distance < span() ? SharesLines(Lines(), other.Lines(), distance)
                             : SharesLines(other.Lines(), Lines(), -distance);
  }

  // Copy between the host and `staging`, which stands for the `count` bytes of the image from `offset`.
  void Pack(Index offset, Index count, std::byte* staging) const;
  void Unpack(Index offset, Index count, const std::byte* staging) const;

  // A copy with the same step.
  HostBytes Clone() const;

  // Calls visit(first element, elements, first line, lines) for the rectangles that those bytes of the image make up.
  void ForEachBlock(Index offset, Index count, const std::function<void(Index, Index, Index, Index)>& visit) const;

 private:
  // In bytes. Where the elements are one run, the step is 0.
  struct Pattern {
    std::uintptr_t length, step;
  };

  Pattern Lines() const {
    const std::uintptr_t size = element_size;
    return lines == 1 || step <= length ? Pattern{span(), 0} : Pattern{length * size, step * size};
  }

  // `later` begins `distance` bytes after `earlier`, and within its span.
  static bool SharesLines(Pattern earlier, Pattern later, std::uintptr_t distance) {
    if (earlier.step == 0 || (later.step != 0 && later.step != earlier.step)) return true;
    const std::uintptr_t within_line = distance % earlier.step;
    return within_line < earlier.length || within_line + later.length > earlier.step;
  }
};

}  // namespace twinblast::netlib
