#include "planning/gemm/tiny.hpp"

#include <algorithm>

namespace twinblast {
namespace {

constexpr Index kLargestSide = 24;
// The kernel is compiled for one size, which only a real batch is worth.
constexpr Index kSmallestBatch = 64;
constexpr Index kGroupSize = 128;
constexpr Index kGroupBytes = 16384;
// A work-item holds its share of both operands in registers on their way in.
constexpr Index kItemBytes = 192;

Index ItemsPerProduct(const GemmShape& shape, int columns) { return shape.m * CeilDiv(shape.n, columns); }

}  // namespace

std::optional<GemmPlan> PlanTinyGemm(const GemmShape& shape, const DeviceInfo& device) {
  if (shape.batch < kSmallestBatch || std::max({shape.m, shape.n, shape.k}) > kLargestSide || shape.k == 0 ||
      shape.c_triangle || shape.a_block != 0) {
    return std::nullopt;
  }
  const int size = ValueSizeOf(shape.element);
  GemmPlan plan;
  plan.method = GemmPlan::Method::kTiny;
  plan.tile.n = static_cast<int>(CeilDiv(shape.n, CeilDiv(shape.n, std::max(32 / size, 4))));
  const Index bytes = (shape.m * (shape.k + 1) + RoundUp(shape.n, plan.tile.n) * shape.k) * size;
  const Index group_size = std::min<Index>(kGroupSize, device.max_group_size);
  const Index group_bytes = std::min({kGroupBytes, Index{device.local_bytes}, group_size * kItemBytes});
  plan.tile.grid_m = static_cast<int>(
      std::max<Index>(std::min(group_size / ItemsPerProduct(shape, plan.tile.n), group_bytes / bytes), 1));
  if (TinyGroupSize(shape, plan) > device.max_group_size || bytes > device.local_bytes) return std::nullopt;
  return plan;
}

int TinyGroupSize(const GemmShape& shape, const GemmPlan& plan) {
  const Index computing = plan.tile.grid_m * ItemsPerProduct(shape, plan.tile.n);
  const Index loading = plan.tile.grid_m * (shape.m + shape.n) * shape.k * ValueSizeOf(shape.element) / kItemBytes;
  return static_cast<int>(RoundUp(std::max(computing, loading), 32));
}

}  // namespace twinblast
