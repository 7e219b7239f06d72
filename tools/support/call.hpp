// Writes a call of the library once for both back ends:
//
//   Check(Call(device, [&](auto... tail) { return clblast::Scal<float>(n, 2, x, 0, 1, tail...); }));
#pragma once

#include <stdexcept>

#include "core/error.hpp"
#include "support/device.hpp"
#if TWINBLAST_HAS_OPENCL
#include "support/opencl_device.hpp"
#endif
#if TWINBLAST_HAS_CUDA
#include "support/cuda_device.hpp"
#endif

namespace twinblast::support {

// Gives `function` the arguments that end a call: a queue pointer and no event, or a context and a device.
template <typename Function>
clblast::StatusCode Call(Device& device, const Function& function) {
#if TWINBLAST_HAS_OPENCL
  if (device.backend() == Backend::kOpenCl) {
    cl_command_queue queue = AsOpenCl(device).queue();
    return function(&queue, static_cast<cl_event*>(nullptr));
  }
#endif
#if TWINBLAST_HAS_CUDA
  if (device.backend() == Backend::kCuda) return function(AsCuda(device).context(), AsCuda(device).id());
#endif
  throw NoDevice("this build lacks the device's back end");
}

// Turns a failed call into an exception that carries the library's message.
inline void Check(clblast::StatusCode status) {
  if (status != clblast::StatusCode::kSuccess) throw Error(status, clblast::LastError());
}

}  // namespace twinblast::support
