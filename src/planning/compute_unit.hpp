// What one of a GPU's compute units holds and does, as far as its driver does not say.
#pragma once

#include <limits>

#include "core/device_info.hpp"

namespace twinblast {

inline constexpr int kMostKeptBytes = 512;

struct ComputeUnit {
  // How many such groups it holds at once, as far as registers allow.
  int Resident(int group_size, int group_local_bytes) const;

  int items;
  int local_bytes;
  // What the driver takes of that for each group.
  int reserved_bytes;
  // The multiply-adds in float that it does in the time of one in double.
  int floats_per_double;
  // Its rate in float over that of the H100's.
  double speed;
  // The multiply-adds of half that its tensor cores sum in float in a nanosecond.
  double tensor_rate = std::numeric_limits<double>::infinity();
  // What a work-item may keep through a main loop, beside its addresses and the values in use, without a spill.
  int kept_bytes = kMostKeptBytes;
  // What GEMM's sums may take of that, and leave registers for enough other work-items.
  int accumulator_bytes = kMostKeptBytes;
};

// One unit's share of the memory's peak rate, and of the last cache.
struct MemoryShare {
  double bytes_per_nanosecond;
  double cache_bytes;
};

// That of the H100, on which the shipped tables were measured.
inline constexpr int kTablesFloatsPerDouble = 2;

ComputeUnit UnitOf(const DeviceInfo& device);
MemoryShare MemoryShareOf(const DeviceInfo& device);

}  // namespace twinblast
