// What a CUDA device can do.
#pragma once

#include "backend_cuda/driver.hpp"
#include "core/device_info.hpp"

namespace twinblast::cuda_backend {

using DeviceId = CUdevice;

DeviceInfo DescribeDevice(DeviceId device);

// For tests: from now on every device is described as this NVIDIA card, whose architecture is no later than its own.
void StandInFor(const DeviceInfo& card);

// A large card of the architecture, for which no driver is needed.
DeviceInfo DescribeArchitecture(int sm);

inline std::string PackName(int sm) { return "sm_" + std::to_string(sm); }

}  // namespace twinblast::cuda_backend
