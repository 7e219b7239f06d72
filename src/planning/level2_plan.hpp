// Chooses the kernels and grids of matrix-vector products, rank updates and solves for a vector. It needs no device.
#pragma once

#include "core/compile/kernel_spec.hpp"
#include "core/device_info.hpp"

namespace twinblast {

#include "kernels/matvec/operands.h"

// A column-major matrix, as its kernels' variants and grids depend on it.
struct StoredShape {
  Element element;
  StoredMatrix stored;
  // Every column starts at a multiple of kWideBytes.
  bool aligned;
};

// kernels/matvec/arguments.h explains the numbers.
struct MatvecPlan {
  KernelSpec kernel;
  Index groups;  // For each product of a batch.
  int lanes = 1;
  int width = 1;
  int strips = 1;
  int splits = 1;
  Index chunk = 0;
  Index pitch = 0;
};

// The kernel that reads the matrix, for the sums along its rows, down its columns, or both.
MatvecPlan PlanMatvec(const StoredShape& shape, bool row_sums, bool column_sums, Index batch, const DeviceInfo& device);

// The kernel that finishes `outputs` elements from up to `terms` partial sums each.
MatvecPlan PlanGather(Element element, Index outputs, Index batch, Index terms, const DeviceInfo& device);

struct UpdatePlan {
  KernelSpec kernel;
  int lanes;
  int tile_rows;
  int tile_columns;
};

UpdatePlan PlanUpdate(const StoredShape& shape, int terms, const DeviceInfo& device);

struct VectorSolvePlan {
  enum class Method { kCpu, kSteps, kChain };

  Method method;
  KernelSpec kernel;
  // The unknowns in a strip, and the strips that one of kSteps' launches solves.
  int side = 1;
  Index span = 1;
};

// For n unknowns, with `band` diagonals besides the main one.
VectorSolvePlan PlanVectorSolve(Element element, Index n, Index band, const DeviceInfo& device);

}  // namespace twinblast
