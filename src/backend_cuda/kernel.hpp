// One compiled kernel variant in one CUDA context.
#pragma once

#include "backend_cuda/driver.hpp"
#include "core/compile/kernel_spec.hpp"
#include "core/device_info.hpp"
#include "core/launch/kernel_argument.hpp"

namespace twinblast::cuda_backend {

class Kernel {
 public:
  // Loads the kernel into the current context from the binary cache, or compiles it.
  Kernel(const DeviceInfo& info, const KernelSpec& spec);

  // Only fills the binary cache, which needs no context.
  static void Precompile(const DeviceInfo& info, const KernelSpec& spec);

  // NVRTC is given the limits that the launch needs.
  static bool IsTooLarge() { return false; }

  // Not the destructor's job: if the caller has destroyed the context, the module went with it.
  void Unload();

  void Enqueue(CUstream stream, Index groups, KernelArguments arguments, bool is_captured) const;

 private:
  CUmodule module_ = nullptr;
  CUfunction function_ = nullptr;
  const char* entry_;
  int group_size_;
  int pool_bytes_;
  bool starts_early_ = false;
};

}  // namespace twinblast::cuda_backend
