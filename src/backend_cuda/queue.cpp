#include "backend_cuda/queue.hpp"

#include "backend_cuda/compiler.hpp"
#include "core/launch/queue_impl.hpp"

namespace twinblast {

template class BasicQueue<cuda_backend::Channel>;

Precompiler cuda_backend::PrecompilerFor(DeviceId device) {
  const DeviceInfo info = DescribeDevice(device);
  return {info,
          [sm = info.nvidia_sm](const KernelSpec& spec) { return Kernel::Precompile(sm, DriverRelease(), spec); }};
}

Precompiler cuda_backend::PackerFor(const DeviceInfo& device, int driver_release) {
  const int sm = device.nvidia_sm;
  const Compiler compiler(sm, driver_release);
  if (compiler.target().is_ptx) {
    Fail(StatusCode::kInvalidOperation, "%s has no machine code for sm_%d", compiler.Name().c_str(), sm);
  }
  return {device, [=](const KernelSpec& spec) { return Kernel::Precompile(sm, driver_release, spec); }};
}

}  // namespace twinblast
