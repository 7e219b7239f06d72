// What the library keeps for one device of one OpenCL context.
#pragma once

#include <memory>

#include "backend_opencl/buffer.hpp"
#include "backend_opencl/device.hpp"
#include "backend_opencl/kernel.hpp"
#include "core/compile/kernel_cache.hpp"
#include "core/memory/scratch_pool.hpp"
#include "core/tier_health.hpp"

namespace twinblast::opencl_backend {

class Context {
 public:
  // Holds a reference to `context`, so its address cannot be reused while we know it.
  Context(cl_context context, cl_device_id device);

  // The state for a caller's context. It outlives ClearAll for as long as a call uses it.
  static std::shared_ptr<Context> For(cl_context context, cl_device_id device);

  // A context of the library's own.
  static std::shared_ptr<Context> Private(DeviceId device);

  static void ClearAll();

  cl_context handle() const { return context_.get(); }
  cl_device_id device_id() const { return device_id_; }
  const DeviceInfo& device() const { return device_; }
  ScratchPool<Block>& scratch() { return scratch_; }
  TierHealth& health() { return health_; }

  Kernel& KernelFor(const KernelSpec& spec);
  Kernel* LoadedKernel(const KernelSpec& spec) { return kernels_.Loaded(spec); }

 private:
  Owned<cl_context> context_;
  cl_device_id device_id_;
  DeviceInfo device_;
  KernelCache<Kernel> kernels_;
  ScratchPool<Block> scratch_;
  TierHealth health_;
};

}  // namespace twinblast::opencl_backend
