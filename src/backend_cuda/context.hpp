// What the library keeps for one CUDA context.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "backend_cuda/buffer.hpp"
#include "backend_cuda/device.hpp"
#include "backend_cuda/kernel.hpp"
#include "core/compile/kernel_cache.hpp"
#include "core/memory/scratch_pool.hpp"

namespace twinblast::cuda_backend {

class Context {
 public:
  // `context` is current, here and in For.
  Context(CUcontext context, unsigned long long id);
  ~Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  // The state for a caller's context. It outlives ClearAll for as long as a call uses it.
  static std::shared_ptr<Context> For(CUcontext context);

  static void ClearAll();

  CUcontext handle() const { return context_; }
  DeviceId device_id() const { return device_id_; }
  const DeviceInfo& device() const { return device_; }
  ScratchPool<Block>& scratch() { return *scratch_; }
  KernelCache<Kernel>& kernels() { return kernels_; }

  // Loads a kernel from the binary cache, or compiles it. Any thread may call.
  std::unique_ptr<Kernel> MakeKernel(const KernelSpec& spec) const;

  // A graph names kernels for as long as it likes, so from now on they stay loaded until the CUDA context ends.
  void KeepKernels() { keeps_kernels_ = true; }

  // Keeps an idle block for as long as this object lives, since freeing it now would wait for the whole device.
  void Park(std::unique_ptr<Block> block);
  // One of those that holds `bytes`, or null.
  std::unique_ptr<Block> Unpark(Index bytes);

  // Runs `release` with the context current, unless the caller has destroyed it, and with it all that was made there.
  void IfAlive(const std::function<void()>& release) const noexcept;

 private:
  CUcontext context_;
  unsigned long long id_;
  DeviceId device_id_;
  DeviceInfo device_;
  // A context cannot be retained, and the handle of a destroyed one must not be touched. This allocation dies with it,
  // and asking after an address is always safe.
  std::unique_ptr<Block> witness_;
  KernelCache<Kernel> kernels_;
  std::unique_ptr<ScratchPool<Block>> scratch_;
  std::atomic<bool> is_registered_{true};
  std::atomic<bool> keeps_kernels_{false};
  std::mutex parked_mutex_;
  std::vector<std::unique_ptr<Block>> parked_;
};

}  // namespace twinblast::cuda_backend
