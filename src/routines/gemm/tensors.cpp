#include "routines/gemm/tensors.hpp"

#include <algorithm>
#include <limits>

#include "planning/gemm/kernels.hpp"
#include "planning/gemm/tiers/hopper_cost.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

// See kernels/gemm/hopper/load.cl. Up to four groups load an equal part of a box.
int BoxLines(const GemmProblem::Input& input, int side, Index extent, bool is_shared) {
  if (!input.k_major) return kLineBytes / SizeOf(input.type);
  if (extent <= side) return static_cast<int>(is_shared ? RoundUp(extent, 8) : extent);
  return side % 64 != 0 || extent % side == 0 ? side : 64;
}

// TMA is slow to fill in what lies beyond an edge, and a narrowed tile's one box cannot be cut short.
int LastRow(const GemmProblem& problem, const GemmPlan& plan) {
  const bool moves = plan.narrowing != 0 && problem.a.k_major && !problem.epilogue.reads_c && problem.m > plan.rows();
  return moves ? static_cast<int>(problem.m - plan.rows()) : std::numeric_limits<int>::max();
}

Tensor Describe(const GemmProblem& problem, const Placement& place, Index members, Element type, Index length,
                Index lines, int box_lines) {
  const int size = SizeOf(type);
  // Along a level with a stride of 0 there is one matrix. The step of what never steps could be too large to encode.
  const Index inner = place.stride == 0 ? 1 : place.inner;
  const Index outer = place.outer_stride == 0 ? 1 : members / place.inner;
  const auto step = [&](Index count, Index elements) { return count > 1 ? elements * size : kWideBytes; };
  return {place.offset * size,
          step(lines, place.ld),
          step(inner, place.stride),
          step(outer, place.outer_stride),
          static_cast<int>(length),
          static_cast<int>(lines),
          static_cast<int>(inner),
          static_cast<int>(outer),
          box_lines,
          size,
          type == Element::kTf32 ? 1 : 0,
          problem.has_two_levels ? 1 : 0};
}

}  // namespace

Sharing SharingOf(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device) {
  // A large operand that is read once should leave the cache first.
  const auto streams = [&](const GemmProblem::Input& input, Index side, bool has_one_reader) {
    constexpr double kLeastBytes = 1 << 20;
    const bool is_read_once = has_one_reader && (problem.batch == 1 || !input.repeated);
    return is_read_once && BytesOf(problem, input, side) >= kLeastBytes ? 1 : 0;
  };
  const HopperRing ring = MapsAllOperands(plan) ? BestRing(problem, plan, device) : HopperRing{};
  const auto [m, n, k] = plan.cluster;
  return {plan.rows(),
          LastRow(problem, plan),
          m,
          n,
          k,
          static_cast<int>(CeilDiv(1 << kFractionBits, plan.cluster.size())),
          static_cast<int>(plan.depth()),
          BoxLines(problem.a, plan.rows(), problem.m, n > 1),
          BoxLines(problem.b, plan.tile.n, problem.all_columns(), m > 1),
          plan.is_turned ? 1 : 0,
          streams(problem.a, problem.m, problem.n <= plan.tile.n),
          streams(problem.b, problem.n, problem.m <= plan.rows()),
          ring.stages,
          ring.stage_bytes,
          ring.a_bytes};
}

Tensors TensorsOf(const GemmProblem& problem, const GemmPlan& plan, const Sharing& sharing, const Places& places) {
  const auto input = [&](const GemmProblem::Input& operand, const Placement& place, Index side, int box_lines) {
    return Describe(problem, place, problem.batch, operand.type, operand.k_major ? problem.k : side,
                    operand.k_major ? side : problem.k, box_lines);
  };
  // A box has a warp's columns, or some rows of a turned D.
  const Index length = problem.is_turned ? problem.n : problem.m;
  const Index lines = problem.is_turned ? problem.m : problem.all_columns();
  const auto output = [&](const Placement& place) {
    return Describe(problem, place, problem.batch * plan.splits, MainLoopOutput(problem, plan), length, lines,
                    problem.is_turned ? kTurnedLines : 16);
  };
  return {input(problem.a, places.a, problem.m, sharing.a_lines / sharing.cluster_n),
          input(problem.b, places.b, problem.all_columns(), sharing.b_lines / sharing.cluster_m), output(places.d),
          output(places.preactivation)};
}

}  // namespace twinblast::TWINBLAST_BACKEND
