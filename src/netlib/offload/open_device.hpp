// Finds the process's device.
#pragma once

#include <memory>
#include <string>

#include "netlib/settings.hpp"
#include "support/device.hpp"

namespace twinblast::netlib {

struct OpenedDevice {
  std::unique_ptr<support::Device> device;
  // Such as "CUDA device 0 (NVIDIA H100)".
  std::string title;
};

// The back end's device that the settings name, or its best one. Throws where there is none.
OpenedDevice OpenDevice(support::Backend backend, const Settings& settings);

}  // namespace twinblast::netlib
