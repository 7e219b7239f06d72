// Process-wide counters, by which tests and benchmarks observe the caches.
#pragma once

#include <array>
#include <atomic>

#include "core/index.hpp"

namespace twinblast {

inline std::atomic<Index> programs_compiled{0};
// Kernels that gave way to another plan.
inline std::atomic<Index> kernels_refused{0};
inline std::atomic<Index> scratch_bytes_held{0};
// Matrix products, by the number of their tier.
inline std::array<std::atomic<Index>, 16> gemms_on_tier{};

// Programs compiled from source, as opposed to those found in a cache.
inline Index ProgramsCompiled() { return programs_compiled; }

// Device memory that the library holds as scratch, lent or idle.
inline Index ScratchBytesHeld() { return scratch_bytes_held; }

}  // namespace twinblast
