#include "planning/level2_plan.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "planning/compute_unit.hpp"
#include "planning/gemm/tier.hpp"
#include "planning/tuning/overrides.hpp"

namespace twinblast {
namespace {

// Accesses of 16 bytes that a work-item has in flight. Several groups of these cover the latency of a GPU's memory.
constexpr int kPatchColumns = 8;
// A tile's columns are 512 bytes long, unless the matrix's shape says otherwise; and seldom shorter than a cache line.
constexpr int kUsualLanes = 32;
constexpr int kLineLanes = 8;
constexpr int kSectorLanes = kSectorBytes / kWideBytes;
// A walk of this many tiles takes about as long as a second launch, and makes its partial sums negligible.
constexpr Index kShortWalk = 8;
// The same for aligned tiles that are summed by rows, and for tiles that come in accesses of 2 bytes.
constexpr Index kShortAlignedWalk = 12;
constexpr Index kShortNarrowWalk = 3;
// With this many groups for each compute unit, the last to finish do not hold up the call.
constexpr Index kGroupsPerUnit = 32;
// What a CPU's work-item keeps of a vector, in its first-level cache, and the columns that it uses that for.
constexpr int kCpuBlockBytes = 16384;
constexpr int kCpuColumns = 256;

int WideOf(Element element) { return kWideBytes / SizeOf(element); }
int CpuHeight(Element element) { return kCpuBlockBytes / ValueSizeOf(element); }
Index Diagonals(const StoredMatrix& a) { return a.below + a.above + 1; }

// The least power of two from `least` that reaches `wanted`, but no more than `most`.
int PowerOfTwoFor(Index wanted, int least, int most) {
  int power = std::min(least, most);
  while (power < wanted && power < most) power *= 2;
  return power;
}

// The lanes of a group whose tiles waste little on a matrix of this size.
int FittingLanes(Element element, Index rows, Index columns, int patch_columns, int group) {
  const int slices = PowerOfTwoFor(CeilDiv(columns, patch_columns), 1, std::max(1, group / kUsualLanes));
  return PowerOfTwoFor(CeilDiv(rows, WideOf(element)), 1, group / slices);
}

// The strips that a product is cut into.
class Strips {
 public:
  Strips(const StoredShape& shape, bool of_columns) : shape_(shape), of_columns_(of_columns) {}

  Index Across() const { return of_columns_ ? shape_.stored.columns : shape_.stored.rows; }
  Index Count(int width) const { return CeilDiv(Across(), width); }

  // The length of the longest. A strip of columns starts at the wide access that holds its first row.
  Index Length(int width) const {
    const Index reach = width + Diagonals(shape_.stored) - 1 + (of_columns_ ? WideOf(shape_.element) - 1 : 0);
    return std::min(reach, of_columns_ ? shape_.stored.rows : shape_.stored.columns);
  }

  // Splits them into whole steps, no fewer than `least_steps` at a time, until there are about `groups` pieces.
  MatvecPlan Cut(const KernelSpec& kernel, int width, Index step, Index least_steps, Index groups) const {
    const Index steps = CeilDiv(Length(width), step);
    const Index chunk = std::max(least_steps, CeilDiv(steps, CeilDiv(groups, Count(width))));
    const Index splits = CeilDiv(steps, chunk);
    return {kernel,       Count(width) * splits, 1, width, static_cast<int>(Count(width)), static_cast<int>(splits),
            chunk * step, Length(width)};
  }

 private:
  const StoredShape& shape_;
  bool of_columns_;
};

MatvecPlan PlanOnCpu(const StoredShape& shape, bool row_sums, bool column_sums, Index batch, const DeviceInfo& device) {
  const int height = CpuHeight(shape.element);
  KernelSpec kernel("kernels/matvec/cpu.cl", "SumOnCpu", shape.element, 1);
  kernel.Define("ROW_SUMS", row_sums).Define("COLUMN_SUMS", column_sums);
  kernel.Define("HEIGHT", height).Define("WIDTH", kCpuColumns);
  const Strips strips(shape, column_sums);
  const int width = column_sums ? kCpuColumns : height;
  // Less than this is not worth waking another core for.
  constexpr Index kLeastElements = 1 << 17;
  constexpr Index kStep = 64;
  const Index least_steps = CeilDiv(kLeastElements / kStep, std::min<Index>(width, strips.Across()));
  return strips.Cut(kernel, width, kStep, least_steps, CeilDiv(Index{8} * device.compute_units, batch));
}

bool HasNarrowAccesses(const StoredShape& shape) { return IsNarrow(shape.element) && !shape.aligned; }

// As many as the registers allow. Wider strips leave fewer row sums, and misaligned elements take a register each.
int PatchColumns(const StoredShape& shape, bool mirrored, const DeviceInfo& device) {
  const int most = UnitOf(device).kept_bytes / (WideOf(shape.element) * ValueSizeOf(shape.element));
  if (mirrored) return std::min(most, shape.element == Element::kFloat ? 2 * kPatchColumns : kPatchColumns);
  return std::min(most, HasNarrowAccesses(shape) ? kPatchColumns / 2 : kPatchColumns);
}

MatvecPlan PlanTiles(const StoredShape& shape, bool row_sums, bool column_sums, Index batch, const DeviceInfo& device) {
  const Element element = shape.element;
  const bool mirrored = row_sums && column_sums;
  const int columns = PatchColumns(shape, mirrored, device);
  int group = TunedGroupSize(Tunable::kMatvec, element, device);
  while ((group + 1) * columns * ValueSizeOf(element) > device.local_bytes) group /= 2;
  KernelSpec kernel("kernels/matvec/tiles.cl", "SumTiles", element, group);
  kernel.Define("ROW_SUMS", row_sums).Define("COLUMN_SUMS", column_sums).Define("COLUMNS", columns);
  kernel.Define("ALIGNED", shape.aligned).Resident(mirrored || element == Element::kComplexDouble ? 2 : 3);

  const Strips strips(shape, column_sums);
  const auto tile_rows = [&](int lanes) { return lanes * WideOf(element); };
  const auto tile_columns = [&](int lanes) { return group / lanes * columns; };
  const auto width = [&](int lanes) { return column_sums ? tile_columns(lanes) : tile_rows(lanes); };
  const auto step = [&](int lanes) { return column_sums ? tile_rows(lanes) : tile_columns(lanes); };
  const auto steps = [&](int lanes) { return CeilDiv(strips.Length(width(lanes)), step(lanes)); };
  const StoredMatrix& a = shape.stored;
  const Index rows = column_sums ? a.rows : std::min(a.rows, std::max<Index>(Diagonals(a), tile_rows(kLineLanes)));
  int lanes = FittingLanes(element, rows, a.columns, columns, group);

  // Narrower strips are more, and take fewer steps. Where that makes the walk short, one launch does it all.
  const Index short_walk = HasNarrowAccesses(shape) ? kShortNarrowWalk : kShortWalk;
  int narrow = lanes;
  while (!mirrored && steps(narrow) > 1 &&
         (strips.Count(width(narrow)) * batch < 2 * device.compute_units || steps(narrow) > short_walk) &&
         (column_sums ? narrow < group : narrow > kLineLanes)) {
    narrow = column_sums ? narrow * 2 : narrow / 2;
  }
  // Aligned rows may go on down to a sector, until half of the units have a strip.
  const bool takes_sectors = !column_sums && shape.aligned;
  while (takes_sectors && narrow > kSectorLanes && strips.Count(width(narrow)) * batch < device.compute_units / 2 &&
         steps(narrow) > 1) {
    narrow /= 2;
  }
  Index least_steps = kShortWalk;
  if (!mirrored && steps(narrow) <= (takes_sectors ? kShortAlignedWalk : short_walk)) {
    lanes = narrow;
  } else {
    const Index tiles = strips.Count(width(lanes)) * steps(lanes) * batch;
    least_steps = std::clamp<Index>(tiles / (8 * device.compute_units), 1, kShortWalk * kPatchColumns / columns);
  }
  MatvecPlan plan =
      strips.Cut(kernel, width(lanes), step(lanes), least_steps, CeilDiv(kGroupsPerUnit * device.compute_units, batch));
  plan.lanes = lanes;
  return plan;
}

// Deals each output's terms to more work-items until each has few, or the device is full.
MatvecPlan Gathering(const KernelSpec& kernel, Index outputs, Index batch, Index terms, const DeviceInfo& device) {
  constexpr Index kFewTerms = 4;
  constexpr Index kItemsPerUnit = 2048;
  const int group = kernel.group_size();
  const Index wanted = std::min(CeilDiv(terms, kFewTerms), kItemsPerUnit * device.compute_units / (outputs * batch));
  const int most = terms > 8 * group ? group : std::max(1, group / kLineLanes);
  const int lanes = group / PowerOfTwoFor(wanted, 1, most);
  return {kernel, CeilDiv(outputs, lanes), lanes};
}

// Its work-items load up to `most_terms` terms at a time, as far as the registers of `resident` groups hold them.
KernelSpec ElementGatherer(const StoredShape& shape, bool row_sums, bool column_sums, int most_terms, int resident,
                           const DeviceInfo& device) {
  constexpr int kBurstBytesPerUnit = 256;
  KernelSpec kernel("kernels/matvec/gather_elements.cl", "GatherElements", shape.element,
                    TunedGroupSize(Tunable::kMatvec, shape.element, device));
  kernel.Define("ROW_SUMS", row_sums).Define("COLUMN_SUMS", column_sums).Define("PACKED", shape.stored.curve != 0);
  kernel.Define("BURST", std::min(most_terms, kBurstBytesPerUnit / resident / SizeOf(shape.element)));
  return kernel.Resident(resident);
}

// Gathers from a whole matrix, if that ends sooner than tiles would. Those need a second launch to fill the device with
// few outputs, but their wide accesses take fewer instructions.
std::optional<MatvecPlan> GatheringWhole(const StoredShape& shape, bool of_columns, Index batch,
                                         const DeviceInfo& device) {
  constexpr Index kMostBytesPerUnit = 512 << 10;
  // A group that sums rows visits a cache line for each term.
  constexpr Index kMostColumns = 10'240;
  const StoredMatrix& a = shape.stored;
  const int size = SizeOf(shape.element);
  const bool is_whole = a.below == a.rows - 1 && a.above == a.columns - 1;
  if (!is_whole || a.rows * a.columns > kMostBytesPerUnit * device.compute_units / size / batch) return std::nullopt;

  const auto [outputs, terms] = of_columns ? std::pair(a.columns, a.rows) : std::pair(a.rows, a.columns);
  const KernelSpec kernel = ElementGatherer(shape, !of_columns, of_columns, 16, of_columns ? 4 : 2, device);
  const int group = kernel.group_size();
  // Few groups have many lanes. For row sums that makes the runs which they read longer, and for column sums shorter.
  const Index wanted_groups = Index{device.compute_units} * (of_columns ? 4 : 1);
  const int lanes = PowerOfTwoFor(std::min(CeilDiv(outputs * batch, wanted_groups), outputs), 1,
                                  of_columns ? std::max(1, group / kUsualLanes) : group);
  const Index groups = CeilDiv(outputs, lanes);
  // Each work-item has few enough terms, and where groups wait for a unit, enough to be worth their start.
  const Index terms_each = CeilDiv(terms * lanes, group);
  const Index most = shape.aligned && size <= 4 ? 64 : 256;
  const Index least = groups * batch > Index{4} * device.compute_units ? 32 : 0;
  if (terms_each > most || terms_each < least || (!of_columns && terms > kMostColumns)) return std::nullopt;
  return MatvecPlan{kernel, groups, lanes};
}

}  // namespace

MatvecPlan PlanMatvec(const StoredShape& shape, bool row_sums, bool column_sums, Index batch,
                      const DeviceInfo& device) {
  if (UsesCpuKernels(device)) return PlanOnCpu(shape, row_sums, column_sums, batch, device);
  constexpr Index kNarrowBand = 16;
  constexpr Index kNarrowMirroredBand = 32;
  constexpr Index kSmallMirrored = 512;
  const StoredMatrix& a = shape.stored;
  const bool mirrored = row_sums && column_sums;
  if (Diagonals(a) <= (mirrored ? kNarrowMirroredBand : kNarrowBand) || (mirrored && a.rows <= kSmallMirrored)) {
    const KernelSpec kernel = ElementGatherer(shape, row_sums, column_sums, Diagonals(a) <= 4 ? 4 : 8, 4, device);
    return Gathering(kernel, column_sums ? a.columns : a.rows, batch, Diagonals(a), device);
  }
  if (!mirrored) {
    if (const std::optional<MatvecPlan> plan = GatheringWhole(shape, column_sums, batch, device)) return *plan;
  }
  return PlanTiles(shape, row_sums, column_sums, batch, device);
}

MatvecPlan PlanGather(Element element, Index outputs, Index batch, Index terms, const DeviceInfo& device) {
  const KernelSpec kernel("kernels/matvec/gather_partials.cl", "GatherPartials", element, PlainGroupSize(device));
  return Gathering(kernel, outputs, batch, terms, device);
}

UpdatePlan PlanUpdate(const StoredShape& shape, int terms, const DeviceInfo& device) {
  const Element element = shape.element;
  if (UsesCpuKernels(device)) {
    KernelSpec kernel("kernels/rank_update/cpu.cl", "UpdateOnCpu", element, 1);
    const int height = CpuHeight(element) / terms;
    return {kernel.Define("TERMS", terms).Define("HEIGHT", height), 1, height, kCpuColumns / 4};
  }
  // Stores are not waited for, so half the columns keep as many bytes in flight as a product's do.
  constexpr int kColumns = kPatchColumns / 2;
  const int group = TunedGroupSize(Tunable::kRankUpdate, element, device);
  KernelSpec kernel("kernels/rank_update/tiles.cl", "UpdateTiles", element, group);
  kernel.Define("TERMS", terms).Define("COLUMNS", kColumns).Define("ALIGNED", shape.aligned).Resident(3);
  const int lanes = FittingLanes(element, shape.stored.rows, shape.stored.columns, kColumns, group);
  return {kernel, lanes, lanes * WideOf(element), group / lanes * kColumns};
}

VectorSolvePlan PlanVectorSolve(Element element, Index n, Index band, const DeviceInfo& device) {
  using Method = VectorSolvePlan::Method;
  if (UsesCpuKernels(device)) {
    return {Method::kCpu, KernelSpec("kernels/solve/vector_cpu.cl", "SolveOnCpu", element, 1)};
  }
  constexpr int kMostHeld = 16;
  const int group = PlainGroupSize(device);
  // The size of the Board in kernels/solve/vector_strip.cl, and room for the chain's ticket.
  const auto board_bytes = [&](int side) { return (side * (side + 3) + group) * SizeOf(element) + kWideBytes; };
  int side = 64;
  while (side * side > kMostHeld * group || board_bytes(side) > device.local_bytes) side /= 2;

  // One group gets through this many strips in about the time of another launch.
  constexpr Index kSpan = 3;
  const Index strips = CeilDiv(n, side);
  if (device.nvidia_sm != 0 && !device.only_portable && strips > kSpan) {
    KernelSpec kernel("kernels/solve/vector_chain.cl", "SolveChain", element, group);
    return {Method::kChain, kernel.Define("SIDE", side).Resident(2).CapsRegisters(), side};
  }
  KernelSpec kernel("kernels/solve/vector_steps.cl", "SolveStep", element, group);
  // A narrow band leaves other groups nothing to do. The limit keeps a launch clear of a display's watchdog.
  constexpr Index kNarrowSpan = 1024;
  return {Method::kSteps, kernel.Define("SIDE", side), side, band <= Index{2} * side ? kNarrowSpan : kSpan};
}

}  // namespace twinblast
