// A copy of an input in scratch, for elements of any type.
#pragma once

#include <vector>

#include "backend.hpp"
#include "core/overlap/footprint.hpp"

namespace twinblast::TWINBLAST_BACKEND {

// The copy starts at the start of `memory`. It has the source's shape, with these steps.
struct Snapshot {
  Scratch memory;
  Index ld = 0;
  Index stride = 0;
  std::vector<Index> offsets;  // Where the source has them.
};

// Copies either the stored elements or all that they span, whichever is less. A line or a member that is repeated stays
// so, and adjacent elements stay adjacent.
Snapshot TakeSnapshot(Queue& queue, Buffer buffer, const Footprint& source);

}  // namespace twinblast::TWINBLAST_BACKEND
