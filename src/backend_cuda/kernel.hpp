// One compiled kernel variant in one CUDA context.
#pragma once

#include "backend_cuda/driver.hpp"
#include "core/compile/kernel_spec.hpp"
#include "core/compile/precompiler.hpp"
#include "core/device_info.hpp"
#include "core/launch/kernel_argument.hpp"

namespace twinblast::cuda_backend {

class Kernel {
 public:
  // Loads the kernel into the current context from a pack or the binary cache, or compiles it.
  Kernel(const DeviceInfo& info, const KernelSpec& spec);

  // It needs no context and no driver.
  static Program Precompile(int sm, int driver_release, const KernelSpec& spec);

  // NVRTC is given the limits that the launch needs.
  static bool IsTooLarge() { return false; }

  // Not the destructor's job: if the caller has destroyed the context, the module went with it.
  void Unload();

  void Enqueue(CUstream stream, Grid grid, KernelArguments arguments, bool is_captured) const;

 private:
  CUmodule module_ = nullptr;
  CUfunction function_ = nullptr;
  const char* entry_;
  int group_size_;
  int pool_bytes_;
  bool starts_early_ = false;
  // In a graph an early start is a kind of edge that came with CUDA 12.3.
  bool starts_early_in_graphs_ = DriverRelease() >= 12030;
};

}  // namespace twinblast::cuda_backend
