// The devices that the package opens itself.
#pragma once

#include <nanobind/nanobind.h>

#include "support/device.hpp"

namespace twinblast::python {

// Where arrays on the host are computed on. It stays open.
support::Device& DefaultDevice();

// A CUDA device in its primary context, which is the one that the array libraries use. It stays open.
support::Device& CudaDeviceNumbered(int number);

// A tuple of the back end, the name and the memory's size for each device.
nanobind::list ListDevices();

}  // namespace twinblast::python
