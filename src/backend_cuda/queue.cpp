#include "backend_cuda/queue.hpp"

#include "core/launch/queue_impl.hpp"

namespace twinblast {

template class BasicQueue<cuda_backend::Channel>;

Precompiler cuda_backend::PrecompilerFor(DeviceId device) {
  const DeviceInfo info = DescribeDevice(device);
  return {info, [info](const KernelSpec& spec) { Kernel::Precompile(info, spec); }};
}

}  // namespace twinblast
