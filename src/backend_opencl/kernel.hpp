// One compiled kernel variant in one OpenCL context.
#pragma once

#include <atomic>
#include <mutex>

#include "backend_opencl/driver.hpp"
#include "core/compile/kernel_spec.hpp"
#include "core/device_info.hpp"
#include "core/error.hpp"
#include "core/launch/kernel_argument.hpp"

namespace twinblast::opencl_backend {

// The device would not launch a kernel, and may launch a smaller one.
class Refusal : public Error {
 public:
  using Error::Error;
};

class Kernel {
 public:
  // Loads the kernel from the binary cache, or compiles it.
  Kernel(cl_context context, cl_device_id device, const DeviceInfo& info, const KernelSpec& spec);

  void Enqueue(cl_command_queue queue, Index groups, KernelArguments arguments, cl_uint waits,
               const cl_event* wait_list, cl_event* event);

  // Whether the driver says that it is too large, or has once failed to launch it.
  bool is_refused() const { return is_refused_; }

 private:
  std::atomic<bool> is_refused_ = false;
  Owned<cl_program> program_;
  Owned<cl_kernel> kernel_;
  const char* entry_;
  size_t group_size_;
  std::mutex mutex_;  // A kernel object's arguments are shared by all threads until it is enqueued.
};

}  // namespace twinblast::opencl_backend
