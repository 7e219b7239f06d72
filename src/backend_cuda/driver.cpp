#include "backend_cuda/driver.hpp"

#include "core/error.hpp"

namespace twinblast::cuda_backend {
namespace {

const char* NameOf(const DriverTable& driver, CUresult result) {
  const char* name = nullptr;
  return driver.cuGetErrorName(result, &name) == CUDA_SUCCESS ? name : "an unknown CUDA error";
}

StatusCode StatusOf(CUresult result) {
  switch (result) {
    case CUDA_ERROR_OUT_OF_MEMORY: return StatusCode::kTempBufferAllocFailure;
    case CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES: return StatusCode::kOpenCLOutOfResources;
    case CUDA_ERROR_INVALID_CONTEXT:
    case CUDA_ERROR_CONTEXT_IS_DESTROYED: return StatusCode::kInvalidCommandQueue;
    case CUDA_ERROR_INVALID_DEVICE:
    case CUDA_ERROR_INVALID_VALUE: return StatusCode::kInvalidValue;
    case CUDA_ERROR_INVALID_IMAGE:
    case CUDA_ERROR_NO_BINARY_FOR_GPU: return StatusCode::kInvalidBinary;
    default: return StatusCode::kUnknownError;
  }
}

}  // namespace

const DriverTable& Driver() {
  // Not const, so that a test may stand in for the driver.
  static DriverTable entries = [] {
    const SharedLibrary library(CudaDriver());
    DriverTable table;
    TWINBLAST_CUDA_ENTRIES(TWINBLAST_BIND_ENTRY)
    if (const CUresult result = table.cuInit(0); result != CUDA_SUCCESS) {
      Fail(StatusCode::kInvalidOperation, "the CUDA driver does not start: %s", NameOf(table, result));
    }
    return table;
  }();
  return entries;
}

int DriverRelease() {
  int release = 0;
  Check(Driver().cuDriverGetVersion(&release), "asking the driver's version");
  return release;
}

void Check(CUresult result, const char* action) {
  if (result != CUDA_SUCCESS) Fail(StatusOf(result), "%s failed with %s", action, NameOf(Driver(), result));
}

CurrentContext::CurrentContext(CUcontext context) {
  if (context == nullptr) Fail(StatusCode::kInvalidCommandQueue, "context is null; it must be a CUDA context");
  CUcontext current = nullptr;
  Driver().cuCtxGetCurrent(&current);
  pushed_ = current != context;
  if (const CUresult result = pushed_ ? Driver().cuCtxPushCurrent(context) : CUDA_SUCCESS; result != CUDA_SUCCESS) {
    Fail(StatusCode::kInvalidCommandQueue, "context %p cannot be used: %s", static_cast<void*>(context),
         NameOf(Driver(), result));
  }
  Driver().cuThreadExchangeStreamCaptureMode(&mode_);
}

CurrentContext::~CurrentContext() {
  Driver().cuThreadExchangeStreamCaptureMode(&mode_);
  CUcontext popped = nullptr;
  if (pushed_) Driver().cuCtxPopCurrent(&popped);
}

}  // namespace twinblast::cuda_backend
