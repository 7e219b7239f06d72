// The local memory of the hopper tier's usual main loop: see kernels/gemm/hopper/ring.cl.
#pragma once

#include "core/launch/tensor_map.hpp"
#include "planning/gemm/plan.hpp"

namespace twinblast {

#include "kernels/gemm/hopper/arguments.h"

// Of a row of a stage, and of a box.
constexpr int kLineBytes = 128;

// A warpgroup has so many blocks of 64 columns.
inline int BlocksOf(const GemmTile& tile) { return tile.n / 64 / tile.grid_n; }

// Of each warp.
int SlotCount(const GemmTile& tile, Element element);

// What the tile's own stages and its slots take.
int LeastRoomBytes(const GemmTile& tile, Element element);

// As much as leaves a compute unit with as many groups.
int RoomBytes(const GemmTile& tile, Element element, const DeviceInfo& device);

// With alignment and barriers.
int PoolBytes(int room_bytes);

// The groups that a compute unit has local memory for. With a second, one of the next launch can start early.
int GroupsThatFit(const GemmTile& tile, Element element, const DeviceInfo& device);

struct HopperRing {
  int stages, stage_bytes, a_bytes;
};

// A stage is no larger than what is loaded, and there are as many as fit.
HopperRing LongestRing(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device);

}  // namespace twinblast
