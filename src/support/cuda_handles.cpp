#include "support/cuda_handles.hpp"

#include <algorithm>
#include <memory>
#include <vector>

#include "backend_cuda/driver.hpp"
#include "core/error.hpp"
#include "core/system/per_thread.hpp"

namespace twinblast::support {
namespace {

// Dropping a handle waits for the device. PyTorch takes a device's streams in turn from pools of 32.
constexpr size_t kMostHandles = 128;

struct Known {
  // Unlike a context's address, never used again in this process.
  unsigned long long context;
  CUstream stream;
  std::shared_ptr<CLBlastHandle_> handle;
};

}  // namespace

CLBlastHandle CudaHandleOn(CUstream stream) {
  unsigned long long context = 0;
  cuda_backend::Check(cuda_backend::Driver().cuCtxGetId(nullptr, &context), "finding the current context");
  // The latest comes first.
  auto& handles = PerThread<std::vector<Known>>();
  auto found = std::find_if(handles.begin(), handles.end(),
                            [&](const Known& known) { return known.context == context && known.stream == stream; });
  if (found == handles.end()) {
    CLBlastHandle made = nullptr;
    if (const CLBlastStatusCode status = CLBlastCreateCudaHandle(stream, &made); status != CLBlastSuccess) {
      throw Error(static_cast<StatusCode>(status), CLBlastLastError());
    }
    if (handles.size() == kMostHandles) handles.pop_back();
    found = handles.insert(handles.end(), {context, stream, {made, CLBlastDestroyHandle}});
  }
  std::rotate(handles.begin(), found, found + 1);
  return handles.front().handle.get();
}

}  // namespace twinblast::support
