// A client's device as the library's planners see it.
#pragma once

#include "core/device_info.hpp"
#include "support/call.hpp"
#if TWINBLAST_HAS_OPENCL
#include "backend_opencl/queue.hpp"
#endif
#if TWINBLAST_HAS_CUDA
#include "backend_cuda/queue.hpp"
#endif

namespace twinblast::support {

inline DeviceInfo Describe(Device& device) {
#if TWINBLAST_HAS_OPENCL
  if (device.backend() == Backend::kOpenCl) return opencl_backend::DescribeDevice(AsOpenCl(device).id());
#endif
#if TWINBLAST_HAS_CUDA
  if (device.backend() == Backend::kCuda) return cuda_backend::DescribeDevice(AsCuda(device).id());
#endif
  throw NoDevice("this build lacks the device's back end");
}

inline Precompiler PrecompilerFor(Device& device) {
#if TWINBLAST_HAS_OPENCL
  if (device.backend() == Backend::kOpenCl) return opencl_backend::PrecompilerFor(AsOpenCl(device).id());
#endif
#if TWINBLAST_HAS_CUDA
  if (device.backend() == Backend::kCuda) return cuda_backend::PrecompilerFor(AsCuda(device).id());
#endif
  throw NoDevice("this build lacks the device's back end");
}

}  // namespace twinblast::support
