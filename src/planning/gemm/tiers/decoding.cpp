#include "planning/gemm/tiers/decoding.hpp"

#include <algorithm>
#include <numeric>

#include "planning/compute_unit.hpp"
#include "planning/gemm/tier_rules.hpp"

namespace twinblast {
namespace {

// Those of portable/decoding.cl.
constexpr int kLanes = 16;
constexpr int kChunk = 32 * kLanes;
constexpr int kColumnBytes = 32 * (kLanes + 1) * 4;
// A row's sums, and its part of a block.
constexpr int kRowBytes = 64;
constexpr int kMostRows = 4;
constexpr int kMostChunks = 8;
// Of the next chunk, in a work-item's registers. Wider formats are bound by memory as they are.
constexpr int kMostBytesAhead = 80;

constexpr int kCpuMostRows = 256;
constexpr int kCpuChunkBytes = 32 << 10;

int GpuGroupSize(const DeviceInfo& device) { return std::min(128, PlainGroupSize(device)); }

void ShapeForCpu(const GemmProblem& problem, const DeviceInfo& device, GemmTile& tile) {
  tile.n = problem.n == 1 ? 1 : 4;
  // Each core gets several tiles, so that all end together.
  const Index wanted = CeilDiv(Index{4} * device.compute_units, problem.batch * CeilDiv(problem.n, tile.n));
  tile.m = static_cast<int>(std::clamp<Index>(RoundUp(CeilDiv(problem.m, wanted), 4), 16, kCpuMostRows));
}

void ShapeForGpu(const GemmProblem& problem, const DeviceInfo& device, GemmTile& tile) {
  tile.m = GpuGroupSize(device) / kLanes * std::min(kMostRows, UnitOf(device).accumulator_bytes / kRowBytes);
  tile.n = problem.n == 1 ? 1 : problem.n > 4 && 8 * kColumnBytes <= device.local_bytes ? 8 : 4;
}

// The local memory that a chunk of the tile's rows takes, or 0 where they are read from memory as they are decoded.
int StagedBytes(const GemmProblem& problem, const GemmTile& tile, const DeviceInfo& device) {
  if (!IsQuantized(problem.a.type) || !problem.a.aligned || tile.n > 1) return 0;
  const auto bytes_of = [&](Index k) { return k / RowOf(problem.a.type).block * RowOf(problem.a.type).block_bytes; };
  const auto bytes = static_cast<int>(tile.m * bytes_of(kChunk));
  const bool is_wide = bytes_of(kChunk) % kWideBytes == 0 && bytes_of(problem.k) % kWideBytes == 0;
  const bool fits =
      bytes <= kMostBytesAhead * GpuGroupSize(device) && bytes + kWideBytes + kColumnBytes <= device.local_bytes;
  return is_wide && fits ? bytes + kWideBytes : 0;
}

void DefineForGpu(KernelSpec& spec, const GemmProblem& problem, const GemmTile& tile, const DeviceInfo& device) {
  const int resident = tile.n == 1 ? 4 : 3;
  const int staged_bytes = StagedBytes(problem, tile, device);
  const auto has_room = [&](int chunks) {
    const int bytes = staged_bytes + chunks * kColumnBytes;
    return bytes <= device.local_bytes && UnitOf(device).Resident(GpuGroupSize(device), bytes) >= resident;
  };
  int chunks = 1;
  while (tile.n == 1 && chunks < kMostChunks && has_room(2 * chunks)) chunks *= 2;
  spec.Define("STAGED", staged_bytes != 0).Define("CHUNKS", chunks).Define("ON_CPU", device.is_cpu);
  spec.Resident(resident).StartsEarly();
}

}  // namespace

KernelSpec& DefineFormat(KernelSpec& spec, const GemmProblem::Input& input, bool has_vectors) {
  const bool has_blocks = IsQuantized(input.type);
  spec.Define("FORMAT", input.type).Define("BLOCK", has_blocks ? RowOf(input.type).block : 32);
  spec.Define("BLOCK_BYTES", has_blocks ? RowOf(input.type).block_bytes : 0);
  const int of_rows = input.aligned ? 4 : input.is_odd == 0 ? 2 : 1;
  spec.Define("BLOCK_ALIGNMENT", has_blocks ? std::gcd(of_rows, RowOf(input.type).block_bytes) : 1);
  return spec.Define("VECTORS", has_vectors);
}

void SplitDecoding(const GemmProblem& problem, Index wanted, Index scratch_limit, GemmPlan& plan) {
  wanted = std::min(wanted, problem.k / std::max(2 * plan.tile.k, 2 * kChunk));
  if (problem.is_turned || problem.is_grouped() || wanted < 2) return;
  const Index split_k = RoundUp(CeilDiv(problem.k, wanted), plan.tile.k);
  const Index splits = CeilDiv(problem.k, split_k);
  const Index bytes = problem.m * problem.n * problem.batch * splits * SizeOf(Element::kFloat);
  if (bytes > scratch_limit) return;
  plan.split_k = split_k;
  plan.splits = splits;
  plan.scratch_bytes = bytes;
}

bool WeightsAreB(const GemmProblem& problem) {
  if (problem.is_grouped() || IsQuantized(problem.a.type)) return false;
  return IsQuantized(problem.b.type) || problem.n > problem.m;
}

std::optional<GemmPlan> PlanDecoding(Tier tier, const GemmProblem& given, const DeviceInfo& device,
                                     Index scratch_limit) {
  GemmPlan plan;
  plan.method = GemmPlan::Method::kDecoding;
  plan.is_turned = WeightsAreB(given);
  const GemmProblem problem = AsPlanned(given, plan);
  plan.tile.tier = tier;
  plan.tile.k = kChunk;
  plan.split_k = problem.k;
  (tier == Tier::kCpu ? ShapeForCpu : ShapeForGpu)(problem, device, plan.tile);
  if (!CanNumberTiles(problem, plan.tile)) return std::nullopt;
  // Few groups have too few loads in flight to keep a GPU's memory busy.
  const Index groups = GroupCount(problem, plan);
  if (tier != Tier::kCpu && groups < Index{2} * device.compute_units) {
    SplitDecoding(problem, CeilDiv(Index{4} * device.compute_units, groups), scratch_limit, plan);
  }
  return plan;
}

KernelLaunch DecodingLaunch(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) {
  const bool is_cpus = plan.tile.tier == Tier::kCpu;
  KernelSpec spec =
      is_cpus ? KernelSpec("kernels/gemm/cpu/decoding.cl", "CpuDecodingGemm", Element::kFloat, 1)
              : KernelSpec("kernels/gemm/portable/decoding.cl", "DecodingGemm", Element::kFloat, GpuGroupSize(device));
  DefineFormat(spec, problem.a, is_cpus).Define("A_K_MAJOR", problem.a.k_major).Define("B_TYPE", problem.b.type);
  spec.Define("TURNED", problem.is_turned)
      .Define("TILE_M", is_cpus ? kCpuMostRows : plan.tile.m)
      .Define("TILE_N", plan.tile.n);
  if (is_cpus) {
    // The sums of a part fill one register of AVX-512, and two or four of the others. Large blocks keep much besides.
    spec.Define("ROWS", std::clamp(device.vector_bytes / 4 / plan.tile.n, 1, RowOf(problem.a.type).block > 32 ? 1 : 4));
    spec.Define("CHUNK", RoundUp(std::min(kCpuChunkBytes, device.local_bytes / 2) / 4 / plan.tile.n - 255, 256));
  } else {
    DefineForGpu(spec, problem, plan.tile, device);
  }
  return {spec, MostGroups(problem, plan)};
}

std::optional<Unpacking> PlanUnpacking(const GemmProblem& problem, Index copies, const DeviceInfo& device,
                                       std::optional<Tier> forced) {
  const Element element = !IsEncoded(problem.b.type)   ? problem.b.type
                          : !IsEncoded(problem.a.type) ? problem.a.type
                                                       : Element::kHalf;
  const bool has_tensor_cores =
      IsNarrow(element) && std::any_of(kTiers.begin(), kTiers.end(), [&](Tier tier) {
        return FactsOf(tier).uses_tensor_cores && HasTier(device, tier) && forced.value_or(tier) == tier;
      });
  // By counts of instructions and bytes, unpacking costs a GPU as much as decoding for three tiles of columns, and
  // then only tensor cores are much faster. The CPU's figure is measured.
  const Index most_decoded = has_tensor_cores ? (forced ? 0 : 24) : device.is_cpu ? 32 : 64;
  if (problem.k == 0 || problem.n <= most_decoded) return std::nullopt;

  // The product should find a panel still in the cache. A GPU also needs enough rows to fill it.
  const Index panel_bytes = device.is_cpu ? Index{8} << 20 : Index{32} << 20;
  const auto fitting =
      static_cast<Index>(static_cast<double>(panel_bytes) / Elements(UnpackedLd(problem.k), SizeOf(element), copies));
  const Index panels = CeilDiv(problem.m, std::max(fitting, kLeastPanelRows));
  return Unpacking{element, std::min(RoundUp(CeilDiv(problem.m, panels), kLeastPanelRows), problem.m)};
}

KernelSpec UnpackSpec(const GemmProblem::Input& input, Element element, bool normalises, const DeviceInfo& device) {
  const bool is_cpus = device.is_cpu && ForcedTier() != Tier::kPortable;
  KernelSpec spec("kernels/gemm/formats/unpack.cl", "Unpack", element, is_cpus ? 1 : GpuGroupSize(device));
  DefineFormat(spec, input, is_cpus).Define("NORMALISES", normalises).Define("ON_CPU", device.is_cpu && !is_cpus);
  return spec.StartsEarly();
}

}  // namespace twinblast
