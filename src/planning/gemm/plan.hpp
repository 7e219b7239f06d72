// Chooses how to run a matrix product. A pure function of the problem, the device and the tuning: it needs no device.
#pragma once

#include <bitset>
#include <limits>
#include <numeric>
#include <optional>

#include "core/compile/kernel_spec.hpp"
#include "core/device_info.hpp"
#include "core/tier.hpp"
#include "planning/gemm/tiles.hpp"

namespace twinblast {

// Whether lines that lie `ld` apart start within the sectors of a GPU's cache, which slows their loading. The first is
// `start` elements from the start of a sector.
inline bool IsStaggered(Element element, Index ld, Index start = 0) {
  return (ld | start) % (kSectorBytes / SizeOf(element)) != 0;
}

// Lines that lie `ld` apart start at the same place within kWideBytes after so many.
inline int AlignmentPeriod(Element element, Index ld) {
  const Index wide = kWideBytes / SizeOf(element);
  return static_cast<int>(wide / std::gcd(wide, ld));
}

// Whether tensor cores outrun all but the best loader of this type, so that an aligned copy soon pays for itself.
inline bool OutrunsLoads(Element element) { return IsNarrow(element) || element == Element::kTf32; }

// A column-major C of m x n, from an A of m x k and a B of k x n. k is 0 where nothing is to be read.
struct GemmShape {
  struct Operand {
    bool along_k = false;    // k is the contiguous dimension.
    bool aligned = true;     // Every line starts at a multiple of kWideBytes.
    bool repeated = false;   // The whole batch uses one matrix.
    bool staggered = false;  // See IsStaggered.
  };

  Element element = Element::kFloat;
  Index m = 0;
  Index n = 0;
  Index k = 0;
  Index batch = 1;
  Operand a;
  Operand b;
  // Each product has its own offsets and scalars, known only to the device.
  bool listed = false;
  // Only one triangle of a square C is computed.
  bool c_triangle = false;
  // If not 0, only the part of A to one side of its diagonal blocks of this side is used, and the sums stay unfinished.
  int a_block = 0;
  // C holds the type in which a narrow element is summed.
  bool value_output = false;
  // Every column of C starts at a multiple of kWideBytes.
  bool c_aligned = true;
  // See AlignmentPeriod.
  int c_period = 1;
};

struct GemmLimits {
  std::optional<Tier> forced;  // Used wherever it can run.
  std::bitset<kTiers.size()> failed;
  Index scratch_bytes = std::numeric_limits<Index>::max();
};

struct GemmPlan {
  enum class Method { kTiled, kTiny };

  // An aligned copy of an operand in scratch.
  struct Copy {
    Index start = 0;          // In bytes.
    Index ld = 0;             // 0 where there is no copy.
    bool transposed = false;  // It runs along k, and the operand does not.
  };

  Method method = Method::kTiled;
  // For kTiny, n is the columns that a work-item sums and grid_m the products of a group.
  GemmTile tile;
  // On the cpu tier `tile` is a group's share, and this has the rows, columns and depth that it packs at a time.
  std::array<int, 3> cpu_blocks{};
  Index splits = 1;
  Index split_k = 0;
  Copy a_copy;
  Copy b_copy;
  Index partials_start = 0;  // In bytes.
  Index scratch_bytes = 0;
  double nanoseconds = 0;  // The cost model's estimate.
};

// Throws if the device is too small for any kernel. Never needs more scratch than one copy of the operands.
GemmPlan PlanGemm(const GemmShape& shape, const DeviceInfo& device, const GemmTiles& tiles, const GemmLimits& limits);

inline bool ReadsAligned(const GemmShape::Operand& operand, const GemmPlan::Copy& copy) {
  return operand.aligned || copy.ld != 0;
}

// Whether the tier takes only operands that run along k. Tensor cores transpose none but 16-bit elements.
inline bool NeedsAlongK(Tier tier, Element element) {
  return tier >= Tier::kMma && (element == Element::kInt8 || element == Element::kTf32);
}

// The size of A or B, whose side is m or n.
double BytesOf(const GemmShape& shape, const GemmShape::Operand& operand, Index side);

// The size of one copy of A, B and C.
double OperandBytes(const GemmShape& shape);

// The rows and columns of tiles that span C. Shallow tiles need more of both for a misaligned one.
std::array<Index, 2> TileGrid(const GemmShape& shape, const GemmTile& tile);

// The tiles that cover one product: see kernels/gemm/tile_order.cl.
Index TileCount(const GemmShape& shape, const GemmTile& tile);

}  // namespace twinblast
