#include "backend_opencl/queue.hpp"

#include "core/launch/queue_impl.hpp"

namespace twinblast {

template class BasicQueue<opencl_backend::Channel>;

Precompiler opencl_backend::PrecompilerFor(DeviceId device) {
  const std::shared_ptr<Context> context = Context::Private(device);
  return {context->device(), [context](const KernelSpec& spec) {
            return Kernel::Precompile(context->handle(), context->device_id(), context->device(), spec);
          }};
}

}  // namespace twinblast
