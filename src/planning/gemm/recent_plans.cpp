#include "planning/gemm/recent_plans.hpp"

#include <array>
#include <cstdint>

namespace twinblast {
namespace {

// Everything that a plan depends on.
using Key = std::array<Index, 19>;

Key KeyOf(const GemmShape& shape, const DeviceInfo& device, const GemmLimits& limits, const GemmTiles* tiles,
          Index edition) {
  auto flags = static_cast<Index>(shape.element);
  for (const bool flag : {shape.a.along_k, shape.a.aligned, shape.a.repeated, shape.a.staggered, shape.b.staggered,
                          shape.b.along_k, shape.b.aligned, shape.b.repeated, shape.listed, shape.c_triangle,
                          shape.c_aligned, shape.value_output, device.is_cpu}) {
    flags = 2 * flags + (flag ? 1 : 0);
  }
  const Index forced = limits.forced ? static_cast<Index>(*limits.forced) + 1 : 0;
  return {shape.m,
          shape.n,
          shape.k,
          shape.batch,
          flags,
          shape.a_block,
          shape.c_period,
          static_cast<Index>(limits.failed.to_ulong()) * 8 + forced,
          limits.scratch_bytes,
          device.compute_units,
          device.max_group_size,
          device.local_bytes,
          device.pool_bytes,
          device.vector_bytes,
          device.max_allocation_bytes,
          device.enqueue_nanoseconds,
          device.gap_nanoseconds,
          reinterpret_cast<std::intptr_t>(tiles),
          edition};
}

struct Entry {
  Key key{};
  GemmPlan plan;
};

}  // namespace

GemmPlan RecentPlan(const GemmShape& shape, const DeviceInfo& device, const GemmLimits& limits) {
  constexpr int kBits = 6;
  // It has no destructor, so it still serves a call during exit.
  thread_local std::array<Entry, 1 << kBits> entries;
  const Index edition = GemmTilesEdition();
  const std::shared_ptr<const GemmTiles> tiles = GemmTilesFor(device, shape.element);
  const Key key = KeyOf(shape, device, limits, tiles.get(), edition);
  std::uint64_t hash = 0;
  for (const Index part : key) hash = (hash ^ hash >> 29 ^ static_cast<std::uint64_t>(part)) * 0x9e3779b97f4a7c15;
  Entry& entry = entries.at(hash >> (64 - kBits));
  if (entry.key != key) entry = {key, PlanGemm(shape, device, *tiles, limits)};
  return entry.plan;
}

}  // namespace twinblast
