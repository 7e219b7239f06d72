// The bytes that an operand occupies, and whether two operands share one. The answers are exact.
#pragma once

#include <algorithm>
#include <vector>

#include "core/index.hpp"

namespace twinblast {

// Element i of line j of member b of group g is i + j ld + b stride + g group_stride elements from `start`, and exists
// where -above <= i - j <= below. Every line has an element, no step is negative, and the whole spans at most 2^60
// bytes.
struct Footprint {
  bool IsEmpty() const { return length <= 0 || lines <= 0 || members <= 0; }
  bool IsRectangle() const { return below >= length - 1 && above >= lines - 1; }
  Index FirstIn(Index line) const { return std::max<Index>(line - above, 0); }
  Index EndIn(Index line) const { return std::min(line + below + 1, length); }
  // The elements from a member's start to its end, and from the first member's start to the last one's end.
  Index MemberSpan() const { return (lines - 1) * ld + EndIn(lines - 1); }
  Index Span() const { return (groups - 1) * group_stride + (members - 1) * stride + MemberSpan(); }

  const void* space = nullptr;  // As a Buffer's.
  Index start = 0;              // A byte of that space.
  Index element_bytes = 1;
  Index length = 0;
  Index lines = 1;
  Index ld = 0;
  Index below = length;
  Index above = lines;
  Index members = 1;
  Index stride = 0;
  Index groups = 1;
  Index group_stride = 0;
  // If not null, the members are rectangles at these offsets from `start`, in any order, with one group and no stride.
  const std::vector<Index>* offsets = nullptr;
};

// Whether neither is listed, and the first ends before the second starts.
inline bool Precedes(const Footprint& a, const Footprint& b) {
  return a.offsets == nullptr && b.offsets == nullptr && a.start + a.Span() * a.element_bytes <= b.start;
}

bool OverlapInOneSpace(const Footprint& a, const Footprint& b);

// Nearly every call ends at the comparisons, which is why they are inline.
inline bool Overlap(const Footprint& a, const Footprint& b) {
  return a.space == b.space && !Precedes(a, b) && !Precedes(b, a) && OverlapInOneSpace(a, b);
}

// Whether two members share a byte.
bool MembersOverlap(const Footprint& batch);

}  // namespace twinblast
