#include "planning/level3_plan.hpp"

#include <algorithm>
#include <limits>

#include "core/error.hpp"
#include "planning/compute_unit.hpp"
#include "planning/tuning/overrides.hpp"

namespace twinblast {
namespace {

// As tall as GEMM's usual tiles, which must not straddle blocks.
constexpr int kBlock = 128;

BlockPlan CpuBlocks(Element element) {
  const int strip = 256 / ValueSizeOf(element);  // So that a block of it fits the first-level cache.
  return {KernelSpec("kernels/solve/block_cpu.cl", "CpuBlock", element, 1).Define("STRIP", strip), kBlock, strip, 0};
}

// The sizes follow the layout in block_portable.cl.
BlockPlan PortableBlocks(Element element, int block, int group_size, const DeviceInfo& device) {
  const int size = ValueSizeOf(element);
  // With fewer than 8, some work-items would have no part of a small block's panel to load.
  const int slice = std::clamp(UnitOf(device).kept_bytes / 4 / size, 8, 16);
  const int strip = group_size * slice / block;
  const int pool = std::max(block * (strip + 1), slice * (block + kWideBytes / size + strip));
  KernelSpec spec("kernels/solve/block_portable.cl", "PortableBlock", element, group_size);
  spec.Define("SLICE", slice).Define("ON_CPU", device.is_cpu);
  return {spec, block, strip, (pool + 2 * block) * size};
}

BlockPlan FittingBlocks(Element element, Index side, const DeviceInfo& device) {
  // A small triangle would leave most of a large block's work-items idle.
  constexpr int kSmallBlock = 32;
  for (const int block : {side <= kSmallBlock ? kSmallBlock : kBlock, kBlock / 2}) {
    for (int group_size = TunedGroupSize(Tunable::kTriangleBlock, element, device); group_size >= block;
         group_size /= 2) {
      const BlockPlan plan = PortableBlocks(element, block, group_size, device);
      if (plan.local_bytes <= device.local_bytes) return plan;
    }
  }
  Fail(StatusCode::kOpenCLOutOfResources,
       "no kernel takes a triangle on a device with groups of %d and %d bytes of local memory", device.max_group_size,
       device.local_bytes);
}

// The sizes follow the layout in block_small.cl. Nothing where two rows of a slice and one of the strip would spill.
constexpr int kSmallSide = 64;
std::optional<BlockPlan> SmallBlocks(Element element, Index side, Index columns, const DeviceInfo& device) {
  constexpr int kSlice = 8;
  const int size = ValueSizeOf(element);
  const int group_size = std::min(128, PlainGroupSize(device));
  const int widest = IsComplex(element) || columns <= 16 ? 16 : 8;
  const int strip = columns <= 2 ? 1 : static_cast<int>(std::min<Index>(RoundUp(columns, 4), widest));
  if ((2 * kSlice + strip) * size > UnitOf(device).kept_bytes) return std::nullopt;
  const int part_bytes = (kSlice * (kSlice + 2 + 2 * strip) + 1) * size + 3 * kWideBytes;
  const int local_bytes = std::min(device.local_bytes, 3 * kLeastLocalBytes);
  const int most = std::min(group_size / std::max(strip, kSlice), (local_bytes - 2 * kWideBytes) / part_bytes);
  KernelSpec spec("kernels/solve/block_small.cl", "SmallBlocks", element, group_size);
  spec.Define("STRIP", strip).Define("GROUP_PARTS", most).Define("BLOCK", kSmallSide).Define("SOLVE", 1);
  spec.Define("ON_CPU", device.is_cpu).StartsEarly();
  return BlockPlan{spec, kSmallSide, strip, most * part_bytes,
                   std::min(most, group_size / static_cast<int>(RoundUp(side, kSlice)))};
}

}  // namespace

BlockPlan PlanBlocks(BlockOperation operation, Element element, Index side, const DeviceInfo& device,
                     std::optional<Index> columns, Index batch) {
  const bool cpu = UsesCpuKernels(device);
  const bool solve = operation == BlockOperation::kSolve;
  // More columns fill a group of the usual kernel, which reads T less often.
  if (!cpu && solve && side <= kSmallSide && columns && *columns <= kSmallSide && batch > 1 &&
      *columns * batch <= std::numeric_limits<int>::max()) {
    if (const std::optional<BlockPlan> plan = SmallBlocks(element, side, *columns, device)) return *plan;
  }
  BlockPlan plan = cpu ? CpuBlocks(element) : FittingBlocks(element, side, device);
  plan.spec.Define("BLOCK", plan.block).Define("SOLVE", solve).Resident(!solve && ValueSizeOf(element) == 4 ? 3 : 2);
  plan.spec.CapsRegisters();
  // A group that has its unit to itself may as well have all the registers.
  if (!cpu && columns && *columns * batch <= Index{device.compute_units} * plan.strip) plan.spec.Resident(1);
  return plan;
}

KernelLaunch MirrorLaunch(const char* entry, Element element, Index rows, Index columns, const DeviceInfo& device) {
  const int side = element == Element::kComplexDouble ? 16 : 32;  // Within 16 KB of local memory.
  return {KernelSpec("kernels/gemm/mirror.cl", entry, element, PlainGroupSize(device)).Define("SIDE", side),
          CeilDiv(rows, side) * CeilDiv(columns, side)};
}

Index PanelBudget(Element element, Index operand_elements, const DeviceInfo& device) {
  // Enough for panels that keep the largest GPU busy.
  constexpr Index kMostBytes = Index{256} << 20;
  return std::min({operand_elements * SizeOf(element), kMostBytes, device.max_allocation_bytes});
}

Index PanelWidth(Index lines, Index limit) {
  if (lines <= limit) return lines;
  Index granule = 256;
  while (granule > 1 && granule > limit) granule /= 2;
  const Index widest = std::max<Index>(limit / granule, 1) * granule;
  return RoundUp(CeilDiv(lines, CeilDiv(lines, widest)), granule);
}

}  // namespace twinblast
