#include "planning/stream_plan.hpp"

#include <algorithm>

#include "planning/gemm/tier.hpp"

namespace twinblast {
namespace {

constexpr int kCpuLanes = 8;
// Of each operand: enough to outweigh the start of a group.
constexpr int kCpuChunkBytes = 64 << 10;
// Enough groups that a core which is held up delays little.
constexpr int kCpuGroupsPerUnit = 32;

// With kReduceResidents groups of 256 that is 128 KB on a compute unit, several times what hides the memory's latency.
constexpr int kPacksInFlight = 8;
// One group reads this many blocks in about the time that a second launch takes.
constexpr int kSingleGroupBlocks = 4;
// The work-items that fill a GPU's compute unit.
constexpr int kItemsPerUnit = 2048;

// Whether these vectors fill a GPU, yet fit its cache. Fewer, longer groups are then faster, but only for small
// elements.
bool IsBoundByGroupStarts(Element element, Index length, const StreamTarget& target) {
  const Index per_unit = length * SizeOf(element) / target.compute_units;
  return !target.is_cpu && SizeOf(element) <= 4 && per_unit >= 32 << 10 && per_unit <= 160 << 10;
}

// Whether each vector is larger than a GPU's cache. Wide groups of one pack each are then fastest, for the types whose
// registers let those fill a unit.
bool IsBoundByMemory(Element element, Index length, const StreamTarget& target) {
  const bool is_real = element == Element::kFloat || element == Element::kDouble;
  return !target.is_cpu && is_real && length * SizeOf(element) / target.compute_units >= 400 << 10;
}

}  // namespace

StreamTarget::StreamTarget(Tunable kernel, Element element, const DeviceInfo& device)
    : is_cpu(UsesCpuKernels(device)),
      group_size(is_cpu ? 1 : TunedGroupSize(kernel, element, device)),
      widest_group_size(device.nvidia_sm == 90 && !OverridesFor(device, element) ? device.max_group_size : group_size),
      lanes(is_cpu ? kCpuLanes : 1),
      compute_units(device.compute_units),
      local_bytes(device.local_bytes) {}

MapPlan PlanMap(const StreamTarget& target, MapOperation operation, Element element, Index length, Index lines) {
  MapPlan plan;
  plan.group_size = target.group_size;
  // An exchange has twice the stores, and runs fastest with half the packs.
  plan.packs = operation == kMapSwap ? 1 : 2;
  if (operation == kMapAxpy && element == Element::kFloat) plan.resident = 8;
  if (operation == kMapAxpy && lines == 1 && IsBoundByGroupStarts(element, length, target)) {
    plan.packs = 4;
    plan.resident = 4;
  }
  if (operation == kMapAxpy && lines == 1 && IsBoundByMemory(element, length, target)) {
    plan.group_size = target.widest_group_size;
    plan.packs = 1;
    plan.resident = kItemsPerUnit / plan.group_size;
  }
  if (target.is_cpu) {
    plan.chunk = kCpuChunkBytes / SizeOf(element);
    plan.group_lines = static_cast<int>(std::max<Index>(plan.chunk / length, 1));
  } else {
    // Lines too short for a whole group share one.
    plan.chunk = plan.packs * kWideBytes / SizeOf(element);
    plan.group_lines = plan.group_size;
    while (plan.chunk < length && plan.group_lines > 1) {
      plan.chunk *= 2;
      plan.group_lines /= 2;
      ++plan.line_items_log2;
    }
  }
  plan.line_groups = CeilDiv(lines, plan.group_lines);
  plan.groups = plan.line_groups * CeilDiv(length, plan.chunk);
  return plan;
}

ReducePlan PlanReduce(const StreamTarget& target, Element element, Index size, int operands) {
  ReducePlan plan;
  plan.packs = kPacksInFlight / operands;
  plan.block = (target.is_cpu ? kCpuChunkBytes : target.group_size * plan.packs * kWideBytes) / SizeOf(element);
  const Index blocks = CeilDiv(size, plan.block);
  const Index most = Index{target.compute_units} * (target.is_cpu ? kCpuGroupsPerUnit : kReduceResidents);
  plan.groups = blocks <= kSingleGroupBlocks ? 1 : std::min(blocks, most);
  return plan;
}

int TransposeSide(const StreamTarget& target, Element element) {
  // Lines of 128 to 512 bytes, and on a GPU at most four packs a work-item. Each line has a word of padding, or an
  // element.
  int side = SizeOf(element) <= 4 ? std::max(128 / SizeOf(element), 64) : 32;
  while (side * (side + 4) * SizeOf(element) > target.local_bytes ||
         (!target.is_cpu && side * side * SizeOf(element) > std::max(target.group_size, 16) * 4 * kWideBytes)) {
    side /= 2;
  }
  return side;
}

}  // namespace twinblast
