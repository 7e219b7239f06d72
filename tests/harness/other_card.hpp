// Runs a described card's plans on the device at hand.
#pragma once

#include <memory>

#include "core/device_info.hpp"
#include "support/device.hpp"

namespace twinblast::test {

// From now on the library takes CUDA's devices for an NVIDIA `card`, and OpenCL's for any other.
std::unique_ptr<support::Device> OpenAs(const DeviceInfo& card, support::Backend backend);

}  // namespace twinblast::test
