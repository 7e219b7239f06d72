#include <optional>

#include "backend_cuda/driver.hpp"
#include "cublas/device.hpp"
#include "support/cuda_handles.hpp"

namespace twinblast::cublas {
namespace {

using cuda_backend::Check;
using cuda_backend::Driver;

// The H100 SXM and the H200. Other Hopper cards, and parts of one, have fewer multiprocessors.
bool IsMeasured(CUdevice device) {
  const auto attribute = [&](CUdevice_attribute which) {
    int value = 0;
    Check(Driver().cuDeviceGetAttribute(&value, which, device), "describing the device");
    return value;
  };
  return attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) == 9 &&
         attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT) == 132;
}

}  // namespace

bool IsMeasuredCard() {
  thread_local std::optional<CUdevice> last;
  thread_local bool is_measured = false;
  CUdevice device = 0;
  Check(Driver().cuCtxGetDevice(&device), "finding the current device");
  if (last != device) is_measured = IsMeasured(device);
  last = device;
  return is_measured;
}

CLBlastHandle HandleOn(Stream stream) { return support::CudaHandleOn(stream); }

}  // namespace twinblast::cublas
