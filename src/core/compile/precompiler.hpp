#pragma once

#include <functional>

#include "core/compile/kernel_spec.hpp"
#include "core/device_info.hpp"

namespace twinblast {

// Compiles kernels for a device into the binary cache, with no context of the caller's.
struct Precompiler {
  DeviceInfo device;
  std::function<void(const KernelSpec&)> compile;
};

}  // namespace twinblast
