// What the library keeps for one device of one OpenCL context.
#pragma once

#include <atomic>
#include <memory>

#include "backend_opencl/buffer.hpp"
#include "backend_opencl/device.hpp"
#include "backend_opencl/kernel.hpp"
#include "core/compile/kernel_cache.hpp"
#include "core/memory/scratch_pool.hpp"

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
  KernelCache<Kernel>& kernels() { return kernels_; }

  // Loads a kernel from the binary cache, or compiles it. Any thread may call.
  std::unique_ptr<Kernel> MakeKernel(const KernelSpec& spec) const;

  // Bounds the idle scratch of the device's other contexts, which their owners may have released.
  void TrimOthers() const;

 private:
  Owned<cl_context> context_;
  cl_device_id device_id_;
  DeviceInfo device_;
  KernelCache<Kernel> kernels_;
  ScratchPool<Block> scratch_;
  std::atomic<bool> is_registered_ = true;
  // How many contexts had been registered when this one was last used.
  std::atomic<Index> last_use_ = 0;
};

}  // namespace twinblast::opencl_backend
