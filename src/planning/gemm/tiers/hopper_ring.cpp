#include "planning/gemm/tiers/hopper_ring.hpp"

#include <algorithm>

namespace twinblast {
namespace {

// The driver keeps it for each resident group.
constexpr int kReservedBytes = 1024;

int SlotsBytes(const GemmTile& tile, int count) {
  constexpr int kWarpgroupsSlotBytes = 4 * 2048;
  return tile.grid_m * tile.grid_n * count * kWarpgroupsSlotBytes;
}

int StagesBytes(const GemmTile& tile, Element element) {
  return tile.stages * (tile.m + tile.n) * tile.k * SizeOf(element);
}

}  // namespace

// A warp fills its second slot while the first is stored. A fourth stage is worth more. A second team hides that wait
// in all but a group's last tile, where it matters only with more than two boxes.
int SlotCount(const GemmTile& tile, Element element) {
  constexpr int kMostPoolBytes = 227 << 10;
  const bool has_room = PoolBytes(StagesBytes(tile, element) + SlotsBytes(tile, 2)) <= kMostPoolBytes;
  return tile.m > 64 && (tile.grid_m == 1 || tile.m > 128) && tile.stages > 3 && has_room ? 2 : 1;
}

int LeastRoomBytes(const GemmTile& tile, Element element) {
  return StagesBytes(tile, element) + SlotsBytes(tile, SlotCount(tile, element));
}

int RoomBytes(const GemmTile& tile, Element element, const DeviceInfo& device) {
  const int share = (device.pool_bytes + kReservedBytes) / std::max(GroupsThatFit(tile, element, device), 1);
  return (share - kReservedBytes - PoolBytes(0)) / 1024 * 1024;
}

int PoolBytes(int room_bytes) {
  constexpr int kMostWarps = 16;
  return 1024 - 128 + room_bytes + 16 * kMostStages + 8 * kMostWarps;
}

int GroupsThatFit(const GemmTile& tile, Element element, const DeviceInfo& device) {
  return (device.pool_bytes + kReservedBytes) / (PoolBytes(LeastRoomBytes(tile, element)) + kReservedBytes);
}

HopperRing LongestRing(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) {
  const GemmTile& tile = plan.tile;
  // C comes through whole stages, and into the slots while the ring is in use.
  const bool reads_c = problem.epilogue.reads_c;
  const auto bytes = [&](const GemmProblem::Input& input, const GemmPlan::Copy& copy, int side, Index extent) {
    const bool is_k_major = input.k_major || copy.transposed;
    return kLineBytes *
           static_cast<int>(is_k_major && !reads_c ? RoundUp(std::min<Index>(side, extent), 8) : RoundUp(side, 64));
  };
  const int a_bytes = bytes(problem.a, plan.a_copy, plan.rows(), problem.m);
  const int b_bytes = bytes(problem.b, plan.b_copy, tile.n, problem.all_columns());
  // The tensor cores read a whole tile all the same. What follows the lines reaches only sums that are not stored.
  const int read = std::max(kLineBytes * tile.m, a_bytes + kLineBytes * tile.n);
  const bool has_one_tile =
      tile.grid_m == 1 && !problem.is_grouped() &&
      (plan.cluster.k > 1 || GroupCount(problem, plan) <= Index{device.compute_units} * tile.resident);
  const int slots = has_one_tile && !reads_c ? 0 : SlotsBytes(tile, SlotCount(tile, problem.element()));
  const int room = RoomBytes(tile, problem.element(), device) - slots;
  return {std::min<int>((room - read) / (a_bytes + b_bytes) + 1, kMostStages), a_bytes + b_bytes, a_bytes};
}

}  // namespace twinblast
