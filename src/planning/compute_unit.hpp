// What one of a GPU's compute units holds and does, as far as its driver does not say.
#pragma once

#include "core/device_info.hpp"

namespace twinblast {

struct ComputeUnit {
  // How many such groups it holds at once, as far as registers allow.
  int Resident(int group_size, int group_local_bytes) const;

  int items;
  int local_bytes;
  // What the driver takes of that for each group.
  int reserved_bytes;
  // The multiply-adds in float that it does in the time of one in double.
  int floats_per_double;
  // What a work-item may keep through a main loop, beside its addresses and the values in use, without a spill.
  int kept_bytes = 512;
};

// That of the H100, on which the shipped tables were measured.
inline constexpr int kTablesFloatsPerDouble = 2;

ComputeUnit UnitOf(const DeviceInfo& device);

}  // namespace twinblast
