// The entry points of the CUDA driver.
#pragma once

#include <cuda.h>

#include "core/system/shared_library.hpp"

// CUDA 13's header has only a later version, which the first drivers of CUDA 12 lack.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" CUresult cuStreamGetCaptureInfo_v2(CUstream, CUstreamCaptureStatus*, cuuint64_t*, CUgraph*,
                                              const CUgraphNode**, size_t*);

#define TWINBLAST_CUDA_ENTRIES(X)      \
  X(cuCtxGetCurrent)                   \
  X(cuCtxGetDevice)                    \
  X(cuCtxGetId)                        \
  X(cuCtxPopCurrent)                   \
  X(cuCtxPushCurrent)                  \
  X(cuDeviceGet)                       \
  X(cuDeviceGetAttribute)              \
  X(cuDeviceGetCount)                  \
  X(cuDeviceGetName)                   \
  X(cuDevicePrimaryCtxRelease)         \
  X(cuDevicePrimaryCtxRetain)          \
  X(cuDeviceTotalMem)                  \
  X(cuDriverGetVersion)                \
  X(cuEventCreate)                     \
  X(cuEventDestroy)                    \
  X(cuEventQuery)                      \
  X(cuEventRecord)                     \
  X(cuFuncSetAttribute)                \
  X(cuGetErrorName)                    \
  X(cuGraphDestroy)                    \
  X(cuGraphExecDestroy)                \
  X(cuGraphInstantiateWithFlags)       \
  X(cuGraphLaunch)                     \
  X(cuGraphRetainUserObject)           \
  X(cuInit)                            \
  X(cuLaunchKernelEx)                  \
  X(cuMemAlloc)                        \
  X(cuMemAllocAsync)                   \
  X(cuMemFree)                         \
  X(cuMemFreeAsync)                    \
  X(cuMemFreeHost)                     \
  X(cuMemGetAddressRange)              \
  X(cuMemHostAlloc)                    \
  X(cuMemRelease)                      \
  X(cuMemRetainAllocationHandle)       \
  X(cuMemcpy2DAsync)                   \
  X(cuMemcpyDtoHAsync)                 \
  X(cuMemcpyHtoDAsync)                 \
  X(cuModuleGetFunction)               \
  X(cuModuleLoadData)                  \
  X(cuModuleUnload)                    \
  X(cuPointerGetAttribute)             \
  X(cuStreamBeginCapture)              \
  X(cuStreamCreate)                    \
  X(cuStreamDestroy)                   \
  X(cuStreamEndCapture)                \
  X(cuStreamGetCaptureInfo_v2)         \
  X(cuStreamGetCtx)                    \
  X(cuStreamIsCapturing)               \
  X(cuStreamSynchronize)               \
  X(cuStreamWaitEvent)                 \
  X(cuTensorMapEncodeTiled)            \
  X(cuThreadExchangeStreamCaptureMode) \
  X(cuUserObjectCreate)                \
  X(cuUserObjectRelease)

namespace twinblast::cuda_backend {

struct DriverTable {
  TWINBLAST_CUDA_ENTRIES(TWINBLAST_DECLARE_ENTRY)
};

// Opens and initialises the driver at first use.
const DriverTable& Driver();

// The latest CUDA release that the driver supports, numbered as CUDA_VERSION is.
int DriverRelease();

// Throws if `result` is an error.
void Check(CUresult result, const char* action);

// Makes a context current for a scope, and then restores the thread's own. Meanwhile a stream capture, by this thread
// or any other, allows one-off set-up such as loading a kernel.
class CurrentContext {
 public:
  explicit CurrentContext(CUcontext context);
  ~CurrentContext();
  CurrentContext(const CurrentContext&) = delete;
  CurrentContext& operator=(const CurrentContext&) = delete;

 private:
  CUstreamCaptureMode mode_ = CU_STREAM_CAPTURE_MODE_RELAXED;
  bool pushed_ = false;
};

}  // namespace twinblast::cuda_backend
