// The tensor-core tiers lean on behaviour that NVIDIA does not document, so each variant of their main loops proves
// itself before its first use.
#pragma once

#include <cstddef>
#include <vector>

#include "planning/gemm/plan.hpp"
#include "routines/gemm/job.hpp"

namespace twinblast::TWINBLAST_BACKEND {

// Runs the very variant that a job is about to use on a small product, so that it compiles nothing more.
class SelfCheck {
 public:
  // The job reads its aligned copies. `launched` is `main_loop` with the macros that its launch added.
  SelfCheck(const GemmJob& job, const GemmPlan& plan, const KernelSpec& main_loop, const KernelSpec& launched);

  // Whether the result is right. `own` is a private queue.
  bool operator()(Queue& own) const;

 private:
  using Bytes = std::vector<std::byte>;

  // Returns what the outputs should hold once `own` has finished.
  Bytes Enqueue(Queue& own, Bytes& d, Bytes& preactivation) const;

  GemmProblem problem_;  // With the output and the epilogue of the main loop itself.
  GemmPlan::Method method_;
  GemmTile tile_;
  KernelSpec main_loop_;
  bool has_device_scalars_;
};

}  // namespace twinblast::TWINBLAST_BACKEND
