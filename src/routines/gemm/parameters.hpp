// The values of GEMM_PARAMETERS for one job under one plan, and the launches that take them.
#pragma once

#include <optional>
#include <utility>

#include "planning/gemm/tiers/pieces.hpp"
#include "routines/gemm/job.hpp"
#include "routines/gemm/unpacked.hpp"

namespace twinblast {
#include "kernels/gemm/arguments.h"
}  // namespace twinblast

namespace twinblast::TWINBLAST_BACKEND {

// The job and the plan outlive it.
class Parameters {
 public:
  Parameters(Queue& queue, const GemmJob& job, const GemmPlan& plan, Buffer scratch);

  void LeaveActivationOut() { extra_->activates = 0; }
  // For the launches that follow, under kPieces or kSpare.
  void SetPanel(const PieceArguments& panel) { pieces_ = panel; }

  // The variant is not used before it has passed a SelfCheck, if its tier needs one.
  void LaunchCheckedMainLoop() const;
  Queue::Variant& LaunchMainLoop(const KernelLaunch& kernel) const;
  void LaunchReduction() const;
  void LaunchCutting() const;

 private:
  struct Blocks {
    BlockScaleArguments arguments;
    Buffer buffer;
  };

  // Calls `launch` with the arguments that only some main loops take. `p` and `d` are those of its launch.
  template <typename Launcher>
  Queue::Variant& WithOthers(const KernelLaunch& kernel, const GemmArguments& p, Buffer d,
                             const Launcher& launch) const;
  template <typename Launcher>
  Queue::Variant& WithMaps(const KernelLaunch& kernel, const GemmArguments& p, Buffer d, const Launcher& launch) const;

  template <typename... More>
  Queue::Variant& Launch(const KernelLaunch& kernel, const GemmArguments& p, const Scalar& alpha, const Scalar& beta,
                         Buffer d, const More&... more) const;
  template <typename... More>
  Queue::Variant& Finishing(const KernelLaunch& kernel, const GemmArguments& p, const More&... more) const;

  Queue& queue_;
  const GemmJob& job_;
  const GemmPlan& plan_;
  // As the launch that finishes D takes them.
  GemmArguments p_;
  std::optional<FusedArguments> extra_;
  std::optional<std::pair<Blocks, Blocks>> blocks_;
  PieceArguments pieces_{};
  Scratch list_;
  Buffer scratch_;
  Buffer partials_;
};

}  // namespace twinblast::TWINBLAST_BACKEND
