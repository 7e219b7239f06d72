// The grids of the kernels that pass over their operands once: the map, reduce and rearrange families.
#pragma once

#include "core/device_info.hpp"
#include "core/element.hpp"
#include "planning/tuning/overrides.hpp"

namespace twinblast {

#include "kernels/map/arguments.h"

// What these kernels are built for. A CPU runs the GPU's kernels where the portable tier is forced.
struct StreamTarget {
  StreamTarget(Tunable kernel, Element element, const DeviceInfo& device);

  bool is_cpu;
  int group_size;
  // Larger, where that was measured to help and the user has chosen no size.
  int widest_group_size;
  // The elements that a work-item computes with at once.
  int lanes;
  int compute_units;
  int local_bytes;
};

// kernels/map/arguments.h explains the fields.
struct MapPlan {
  int group_size = 1;
  // The 16-byte packs of each operand that a GPU's work-item maps, and the groups that share a compute unit.
  int packs = 0;
  int resident = 1;
  int chunk = 0;
  int group_lines = 0;
  int line_items_log2 = 0;
  Index line_groups = 0;
  Index groups = 0;
};

MapPlan PlanMap(const StreamTarget& target, MapOperation operation, Element element, Index length, Index lines);

// A GPU's groups of a reduction that share a compute unit.
constexpr int kReduceResidents = 4;

struct ReducePlan {
  // The 16-byte packs of each operand that a GPU's work-item has in flight.
  int packs = 0;
  // The elements that a group takes at a time.
  int block = 0;
  // One group needs no second launch.
  Index groups = 0;
};

ReducePlan PlanReduce(const StreamTarget& target, Element element, Index size, int operands);

// The side of the square tile that a group transposes.
int TransposeSide(const StreamTarget& target, Element element);

}  // namespace twinblast
