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

}  // namespace twinblast::cuda_backend
