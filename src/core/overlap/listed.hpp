// The overlap of batches at listed offsets, in one space, by a sweep over their sorted members.
#pragma once

#include "core/overlap/footprint.hpp"

namespace twinblast {

// Takes O(n log n) for n members. Only where members with different leading dimensions lie between each other's lines
// is that multiplied by the smaller count of lines.
bool ListsOverlap(const Footprint& a, const Footprint& b);

// Takes O(n log n).
bool ListedMembersOverlap(const Footprint& batch);

}  // namespace twinblast
