#pragma once

#include "backend_opencl/channel.hpp"
#include "core/compile/precompiler.hpp"
#include "core/launch/queue.hpp"

namespace twinblast {
extern template class BasicQueue<opencl_backend::Channel>;
}  // namespace twinblast

namespace twinblast::opencl_backend {

using Queue = BasicQueue<Channel>;
using Scratch = Queue::Scratch;

Precompiler PrecompilerFor(DeviceId device);

}  // namespace twinblast::opencl_backend
