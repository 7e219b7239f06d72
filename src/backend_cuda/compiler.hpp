// Compiles kernels with NVRTC. It needs no driver and no device.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/compile/kernel_spec.hpp"

namespace twinblast::cuda_backend {

// What a compiler makes for a card: machine code for it, or PTX for an earlier architecture, which the driver finishes.
struct Target {
  int sm;
  bool is_ptx;
};

// Releases are numbered as CUDA_VERSION is: 12040 is 12.4. A driver loads machine code from any release of its major
// version or an earlier one, but PTX only from its own release or an earlier one.
std::optional<Target> TargetFor(int sm, int driver_release, int nvrtc_release, const std::vector<int>& architectures);

inline std::string SourceFor(const KernelSpec& spec, int sm) { return spec.Source("kernels/dialect/cuda.cl", sm); }

struct Nvrtc;

class Compiler {
 public:
  // The newest installed NVRTC that has machine code for the card and the driver, or else the newest that has PTX for
  // them. If there is none, the error says what to install.
  Compiler(int sm, int driver_release);

  // The same, but it stops at PTX.
  Compiler ToPtx() const {
    Compiler copy = *this;
    copy.target_.is_ptx = true;
    return copy;
  }

  int release() const;
  Target target() const { return target_; }
  // For example "NVRTC 13.0".
  std::string Name() const;

  // The option that names the target, such as "-arch=sm_90a".
  std::string OptionFor(const KernelSpec& spec) const;
  // A failure carries the compiler's log.
  std::string Compile(const KernelSpec& spec) const;

 private:
  const Nvrtc* nvrtc_ = nullptr;
  Target target_{};
};

}  // namespace twinblast::cuda_backend
