// Compiles kernels with NVRTC. It needs no driver and no device.
#pragma once

#include <string>

#include "core/compile/kernel_spec.hpp"

namespace twinblast::cuda_backend {

// For example "NVRTC 13.0". Opens NVRTC at first use.
std::string CompilerVersion();

std::string SourceFor(const KernelSpec& spec, int sm);

// The option that names the target, such as "-arch=sm_90a".
std::string TargetOption(const KernelSpec& spec, int sm);

// Machine code, not PTX: a driver older than the toolkit would refuse the PTX. A failure carries the compiler's log.
std::string CompileToCubin(const KernelSpec& spec, int sm);

}  // namespace twinblast::cuda_backend
