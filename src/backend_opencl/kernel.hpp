// One compiled kernel variant in one OpenCL context.
#pragma once

#include <array>
#include <atomic>

#include "backend_opencl/driver.hpp"
#include "core/compile/kernel_spec.hpp"
#include "core/compile/precompiler.hpp"
#include "core/device_info.hpp"
#include "core/error.hpp"
#include "core/launch/kernel_argument.hpp"

namespace twinblast::opencl_backend {

class Kernel {
 public:
  // Loads the kernel from a pack or the binary cache, or compiles it.
  Kernel(cl_context context, cl_device_id device, const DeviceInfo& info, const KernelSpec& spec);
  ~Kernel();
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;

  static Program Precompile(cl_context context, cl_device_id device, const DeviceInfo& info, const KernelSpec& spec);

  void Enqueue(cl_command_queue queue, Index groups, KernelArguments arguments, cl_uint waits,
               const cl_event* wait_list, cl_event* event);

  // Whether the driver says so.
  bool IsTooLarge() const { return is_too_large_; }

 private:
  Owned<cl_kernel> TakeObject();
  void GiveObject(Owned<cl_kernel> object);

  bool is_too_large_ = false;
  Owned<cl_program> program_;
  // A kernel object holds the arguments until it is enqueued, so threads that launch at the same time each need one.
  std::array<std::atomic<cl_kernel>, 16> idle_objects_{};
  const char* entry_;
  size_t group_size_;
};

}  // namespace twinblast::opencl_backend
