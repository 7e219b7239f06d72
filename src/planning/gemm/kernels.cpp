#include "planning/gemm/kernels.hpp"

#include <algorithm>

#include "planning/gemm/tiers/cpu.hpp"
#include "planning/gemm/tiny.hpp"

namespace twinblast {
namespace {

bool IsUnfinished(const GemmShape& shape, const GemmPlan& plan) { return plan.splits > 1 || shape.a_block != 0; }

KernelLaunch TinyLaunch(const GemmShape& shape, const GemmPlan& plan) {
  KernelSpec spec("kernels/gemm/tiny.cl", "TinyGemm", shape.element, TinyGroupSize(shape, plan));
  spec.Define("SIZE_M", shape.m).Define("SIZE_N", shape.n).Define("SIZE_K", shape.k);
  spec.Define("SUM_COLUMNS", plan.tile.n).Define("PRODUCTS", plan.tile.grid_m);
  const auto chunk = [&](const GemmShape::Operand& operand, Index side) {
    const int wide = kWideBytes / SizeOf(shape.element);
    return operand.aligned && (operand.along_k ? shape.k : side) % wide == 0 ? wide : 1;
  };
  spec.Define("A_CHUNK", chunk(shape.a, shape.m))
      .Define("B_CHUNK", chunk(shape.b, shape.n))
      .Define("LISTED", shape.listed);
  return {spec, CeilDiv(shape.batch, plan.tile.grid_m)};
}

KernelSpec TierSpec(const GemmShape& shape, const GemmPlan& plan, const DeviceInfo& device) {
  const GemmTile& tile = plan.tile;
  const Element element = shape.element;
  if (tile.tier == Tier::kPortable) {
    const auto [file, entry] = tile.is_shallow() ? std::pair("kernels/gemm/shallow.cl", "ShallowGemm")
                                                 : std::pair("kernels/gemm/portable.cl", "PortableGemm");
    return KernelSpec(file, entry, element, GroupSize(tile)).Define("ON_CPU", device.is_cpu);
  }
  if (tile.tier == Tier::kMma) {
    const char* file =
        IsNarrow(element) || element == Element::kTf32 ? "kernels/gemm/mma_narrow.cl" : "kernels/gemm/mma_double.cl";
    return KernelSpec(file, "MmaGemm", element, GroupSize(tile))
        .Define("STAGES", tile.stages)
        .Define("GRID_K", tile.grid_k)
        .Define("A_ALIGNED", ReadsAligned(shape.a, plan.a_copy))
        .Define("B_ALIGNED", ReadsAligned(shape.b, plan.b_copy))
        .Pool(LocalBytes(tile, element));
  }
  return KernelSpec("kernels/gemm/hopper.cl", "HopperGemm", element, GroupSize(tile))
      .Define("STAGES", tile.stages)
      .Define("ONLY_BOXES", StoresWideRuns(shape, plan))
      .Pool(LocalBytes(tile, element))
      .ForSm90a();
}

KernelLaunch TiledLaunch(const GemmShape& shape, const GemmPlan& plan, const DeviceInfo& device) {
  const GemmTile& tile = plan.tile;
  KernelSpec spec = TierSpec(shape, plan, device);
  spec.Define("TILE_M", tile.m).Define("TILE_N", tile.n).Define("TILE_K", tile.k);
  spec.Define("GRID_M", tile.grid_m).Define("GRID_N", tile.grid_n).Resident(tile.resident).CapsRegisters();
  const Index items = TileCount(shape, tile) * plan.splits * shape.batch;
  if (tile.tier != Tier::kHopper) return {spec, items};
  // Its groups are persistent. The fewest that finish in the same number of rounds leave more power for the clock.
  return {spec, CeilDiv(items, CeilDiv(items, Index{device.compute_units} * tile.resident))};
}

}  // namespace

bool StoresValues(const GemmShape& shape, const GemmPlan& plan) {
  return shape.value_output ||
         (plan.tile.tier == Tier::kHopper && IsUnfinished(shape, plan) && IsNarrow(shape.element));
}

bool StoresWideRuns(const GemmShape& shape, const GemmPlan& plan) {
  const int size = StoresValues(shape, plan) ? ValueSizeOf(shape.element) : SizeOf(shape.element);
  return shape.m % (kWideBytes / size) == 0 && (IsUnfinished(shape, plan) || (shape.c_aligned && !shape.c_triangle));
}

KernelLaunch MainLoopLaunch(const GemmShape& shape, const GemmPlan& plan, const DeviceInfo& device) {
  const bool on_cpu = plan.tile.tier == Tier::kCpu;
  KernelLaunch launch = on_cpu                                   ? CpuLaunch(shape, plan, device)
                        : plan.method == GemmPlan::Method::kTiny ? TinyLaunch(shape, plan)
                                                                 : TiledLaunch(shape, plan, device);
  if (!on_cpu) launch.spec.Define("A_ALONG_K", shape.a.along_k).Define("B_ALONG_K", shape.b.along_k).StartsEarly();
  launch.spec.Define("VALUE_OUTPUT", StoresValues(shape, plan));
  return launch;
}

int SumSlices(const GemmPlan& plan, const DeviceInfo& device) {
  int slices = 1;
  while (Index{slices} * 8 < plan.splits && slices * 16 < PlainGroupSize(device)) slices *= 2;
  return slices;
}

KernelLaunch SumSplitsLaunch(const GemmShape& shape, const GemmPlan& plan, const DeviceInfo& device) {
  const int group_size = PlainGroupSize(device);
  const Index elements = shape.m * shape.n * shape.batch;
  const int lanes = group_size / SumSlices(plan, device);
  // Wide accesses, where they leave a group for each compute unit.
  const int wide = kWideBytes / ValueSizeOf(shape.element);
  const int rows = shape.m % wide == 0 && elements / wide / lanes >= device.compute_units ? wide : 1;
  KernelSpec spec("kernels/gemm/sum_splits.cl", "SumSplits", shape.element, group_size);
  spec.Define("VALUE_OUTPUT", shape.value_output).Define("SUM_ROWS", rows).StartsEarly();
  return {spec, CeilDiv(elements / rows, lanes)};
}

KernelSpec AlignSpec(Element element, const DeviceInfo& device) {
  return KernelSpec("kernels/rearrange/align.cl", "AlignLines", element, PlainGroupSize(device)).StartsEarly();
}

Index AlignGroups(Element element, Index elements, const DeviceInfo& device) {
  return CeilDiv(elements * SizeOf(element) / kWideBytes, PlainGroupSize(device));
}

}  // namespace twinblast
