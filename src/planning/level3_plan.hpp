// Chooses what the structured products and Trsm run besides GEMM. It needs no device.
#pragma once

#include <optional>

#include "core/device_info.hpp"
#include "planning/gemm/kernels.hpp"
#include "planning/gemm/tier.hpp"

namespace twinblast {

enum class BlockOperation { kSolve, kMultiply };

// A kernel on the diagonal blocks of a triangle: see kernels/solve/block.cl.
struct BlockPlan {
  KernelSpec spec;
  int block;  // The side of a block. At least 64, unless that covers the triangle.
  int strip;  // The columns of B that one part has.
  int local_bytes;
  int group_parts = 1;
};

// For a batch of triangles of this side, each with so many columns of B. Throws if the device is too small for any
// kernel.
BlockPlan PlanBlocks(BlockOperation operation, Element element, Index side, const DeviceInfo& device,
                     std::optional<Index> columns = {}, Index batch = 1);

// The kernel `entry` of kernels/gemm/mirror.cl, for an output of this size.
KernelLaunch MirrorLaunch(const char* entry, Element element, Index rows, Index columns, const DeviceInfo& device);

// The scratch that a routine may take for operands of this many elements: no more than a copy of them, and little of
// the device's memory however large they are.
Index PanelBudget(Element element, Index operand_elements, const DeviceInfo& device);

// Cuts `lines` into the fewest panels of at most `limit` lines, of similar width and, where the limit allows, whole
// tiles. Returns their width, which is at least 1.
Index PanelWidth(Index lines, Index limit);

}  // namespace twinblast
