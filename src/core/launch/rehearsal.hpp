// A stand-in for a device. On a Queue made from it, a launch only shows its kernel to `visit`, and scratch is null, so
// running a routine there tells which kernels it needs.
#pragma once

#include <functional>

#include "core/compile/kernel_spec.hpp"
#include "core/device_info.hpp"

namespace twinblast {

struct Rehearsal {
  DeviceInfo device;
  std::function<void(const KernelSpec&)> visit;
};

}  // namespace twinblast
