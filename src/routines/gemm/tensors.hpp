// The operands of the hopper tier, as its copy engine sees them.
#pragma once

#include "core/launch/tensor_map.hpp"
#include "planning/gemm/tiers/hopper_ring.hpp"
#include "routines/batch/member_list.hpp"

namespace twinblast::TWINBLAST_BACKEND {

Sharing SharingOf(const GemmProblem& problem, const GemmPlan& plan, const DeviceInfo& device);

// Where the main loop reads and writes. With split-K, D is the partial results.
struct Places {
  Placement a, b, d, preactivation;
};

Tensors TensorsOf(const GemmProblem& problem, const GemmPlan& plan, const Sharing& sharing, const Places& places);

}  // namespace twinblast::TWINBLAST_BACKEND
