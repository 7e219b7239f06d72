#pragma once

#include <functional>

#include "core/compile/kernel_spec.hpp"
#include "core/compile/pack.hpp"
#include "core/device_info.hpp"

namespace twinblast {

struct Program {
  PackEntry entry;
  std::string binary;
};

// Compiles kernels for a device, with no context of the caller's. One that no pack holds goes to the binary cache.
struct Precompiler {
  DeviceInfo device;
  std::function<Program(const KernelSpec&)> compile;
};

}  // namespace twinblast
