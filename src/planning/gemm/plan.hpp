// Chooses how to run a matrix product. It needs no device, only its description.
#pragma once

#include <array>
#include <limits>
#include <optional>
#include <vector>

#include "core/compile/kernel_spec.hpp"
#include "core/compile/refusals.hpp"
#include "core/device_info.hpp"
#include "planning/gemm/problem.hpp"
#include "planning/gemm/tiles.hpp"

namespace twinblast {

struct GemmLimits {
  std::optional<Tier> forced;          // Used wherever it can run.
  const Refusals* refusals = nullptr;  // Avoided wherever another plan exists.
  Index scratch_bytes = std::numeric_limits<Index>::max();
  bool cuts_pieces = true;
};

struct GemmPlan {
  // kSpare is kTiled, for only the tiles that kPieces leaves out.
  enum class Method { kTiled, kTiny, kDirect, kDecoding, kPieces, kSpare };

  // An aligned copy of an operand in scratch.
  struct Copy {
    Index start = 0;          // In bytes.
    Index ld = 0;             // 0 where there is no copy.
    bool transposed = false;  // It is K-major, and the operand is not.
  };

  // Groups that work together: on neighbouring tiles, or on parts of one tile's k.
  struct Cluster {
    int m = 1;
    int n = 1;
    int k = 1;

    int size() const { return m * n * k; }
  };

  // For kPieces: the part of D that is computed at a time, and the part of k that is cut at a time.
  struct Panel {
    Index m = 0;
    Index n = 0;
    Index k = 0;
    int launches = 0;  // For all of them.
  };

  int rows() const { return tile.m - narrowing; }
  // The part of D that a cluster computes at once.
  GemmTile Span() const {
    GemmTile span = tile;
    span.m = rows() * cluster.m;
    span.n *= cluster.n;
    return span;
  }
  // What one group sums of k.
  Index depth() const { return RoundUp(CeilDiv(split_k, cluster.k), tile.k); }

  Method method = Method::kTiled;
  // All else is for the Turned problem, whose tiles can then be narrowed to suit n.
  bool is_turned = false;
  // For kTiny, k is the class of depths, grid_m the products of a group, and grid_n the work-items that share a row.
  GemmTile tile;
  // Where the tier's tiles are not ranked, `tile` is a group's share, and this has the sides of the table's row.
  std::array<int, 3> blocks{};
  int narrowing = 0;  // The rows that each tile leaves out, so that the tiles fill whole waves.
  Cluster cluster;
  Index splits = 1;
  Index split_k = 0;
  Panel panel;
  GemmTile spare;
  Copy a_copy;
  Copy b_copy;
  Index partials_start = 0;  // In bytes.
  Index scratch_bytes = 0;
  double nanoseconds = 0;  // The cost model's estimate.
};

struct KernelLaunch {
  KernelSpec spec;
  Index groups;
  int cluster = 1;
};

// Throws if the device is too small for any kernel. Never needs more scratch than one copy of the operands.
GemmPlan PlanGemm(const GemmProblem& problem, const DeviceInfo& device, const GemmTiles& tiles,
                  const GemmLimits& limits);

// Whether the plan needs a kernel that is to be avoided. `refusals` may be null.
bool IsRefused(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device, const Refusals* refusals);

// The problem that the plan's kernels see.
inline GemmProblem AsPlanned(const GemmProblem& problem, const GemmPlan& plan) {
  return problem.is_turned == plan.is_turned ? problem : Turned(problem);
}

// Of a plan that cuts pieces.
inline GemmPlan SpareOf(const GemmPlan& plan) {
  GemmPlan spare;
  spare.method = GemmPlan::Method::kSpare;
  spare.tile = plan.spare;
  spare.split_k = RoundUp(plan.split_k, spare.tile.k);
  return spare;
}

inline bool ReadsAligned(const GemmProblem::Input& input, const GemmPlan::Copy& copy) {
  return input.aligned || copy.ld != 0;
}

// The rows and columns of tiles that span D.
std::array<Index, 2> TileGrid(const GemmProblem& problem, const GemmTile& tile);

// The tiles that are visited for one product: see kernels/gemm/schedule/tile_order.cl.
Index TileCount(const GemmProblem& problem, const GemmTile& tile);

// Whether kernels can number the tiles of all members, however a grouped product's columns fall.
bool CanNumberTiles(const GemmProblem& problem, const GemmTile& tile);

// One for each tile, split, member and place in a cluster.
inline Index GroupCount(const GemmProblem& problem, const GemmPlan& plan) {
  return TileCount(problem, plan.Span()) * plan.splits * problem.batch * plan.cluster.size();
}

// The same, but enough for any ranges of a grouped product.
Index MostGroups(const GemmProblem& problem, const GemmPlan& plan);

}  // namespace twinblast
