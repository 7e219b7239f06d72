#pragma once

#include <functional>

#include "cases/operands.hpp"
#include "clblast_handle.h"

namespace twinblast::benchmark {

// The case as a call of a new handle on the device's queue, or on the current CUDA context's default stream.
std::function<void()> BindToHandle(const Arguments& arguments, support::Device& device);

// The same, for any copy of the operands, and with CUDA on `stream`.
CallOnCopy BindCopiesToHandle(const Arguments& arguments, support::Device& device, clblast::Cuda::Stream stream);

}  // namespace twinblast::benchmark
