#pragma once

#include "support/device.hpp"

// Calls any function of cuda.h and throws if it fails: TWINBLAST_CUDA(cuMemAlloc, &pointer, bytes). The driver is
// opened at first use, so that programs start on a machine without one. The name is expanded before it is quoted, since
// cuda.h maps many names to versioned ones.
#define TWINBLAST_CUDA(function, ...) TWINBLAST_CUDA_VERSIONED(function, __VA_ARGS__)
#define TWINBLAST_CUDA_VERSIONED(function, ...)                                                                \
  ::twinblast::support::CheckCuda(::twinblast::support::CudaEntry<decltype(function)>(#function)(__VA_ARGS__), \
                                  #function)

namespace twinblast::support {

// Throws NoDevice where there is no driver.
void* CudaSymbol(const char* name);

template <typename Function>
Function* CudaEntry(const char* name) {
  return reinterpret_cast<Function*>(CudaSymbol(name));
}

void CheckCuda(CUresult result, const char* function);

// Makes a context current until the end of the scope.
class CurrentContext {
 public:
  explicit CurrentContext(CUcontext context);
  CurrentContext(const CurrentContext&) = delete;
  CurrentContext& operator=(const CurrentContext&) = delete;
  ~CurrentContext();
};

// The number of the device that `choice` names, or of one with the most multiprocessors.
int ChooseCudaDevice(const Choice& choice);

// A CUDA device. Its methods leave the thread's current context as they found it.
class CudaDevice final : public Device {
 public:
  // The primary context is the one that the runtime API and cuBLAS use.
  enum class Context { kPrimary, kNew };

  explicit CudaDevice(Context kind = Context::kPrimary, int number = 0);
  ~CudaDevice() override;

  CUdevice id() const { return id_; }
  CUcontext context() const { return context_; }

  // A stream that does not wait for the default one.
  std::shared_ptr<CUstream_st> NewStream() const;

  bool IsAlive() const override;
  std::unique_ptr<Lane> NewLane() override;
  void Finish() override;

 private:
  BufferHandle Allocate(size_t bytes) override;
  void Free(BufferHandle buffer) noexcept override;
  void Write(BufferHandle buffer, size_t offset, const void* source, size_t bytes) override;
  void Read(BufferHandle buffer, size_t offset, void* target, size_t bytes) override;

  Context kind_;
  CUdevice id_ = 0;
  CUcontext context_ = nullptr;
  unsigned long long context_id_ = 0;
};

inline CudaDevice& AsCuda(Device& device) { return static_cast<CudaDevice&>(device); }

}  // namespace twinblast::support
