#pragma once

#include "backend_cuda/channel.hpp"
#include "core/compile/precompiler.hpp"
#include "core/launch/queue.hpp"

namespace twinblast {
extern template class BasicQueue<cuda_backend::Channel>;
}  // namespace twinblast

namespace twinblast::cuda_backend {

using Queue = BasicQueue<Channel>;
using Scratch = Queue::Scratch;

Precompiler PrecompilerFor(DeviceId device);

// It makes only machine code, for drivers of that release's major version and later. It needs no driver.
Precompiler PackerFor(const DeviceInfo& device, int driver_release);

}  // namespace twinblast::cuda_backend
