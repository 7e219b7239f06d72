#include "netlib/offload/open_device.hpp"

#include <algorithm>

#if TWINBLAST_HAS_OPENCL
#include "netlib/offload/opencl_drivers.hpp"
#include "support/opencl_device.hpp"
#endif
#if TWINBLAST_HAS_CUDA
#include "support/cuda_device.hpp"
#endif

namespace twinblast::netlib {
namespace {

using support::Backend;

OpenedDevice Titled(std::unique_ptr<support::Device> device, const char* backend, size_t number) {
  std::string title = std::string(backend) + " device " + std::to_string(number) + " (" + device->facts().name + ")";
  return {std::move(device), std::move(title)};
}

}  // namespace

OpenedDevice OpenDevice(Backend backend, const Settings& settings) {
#if TWINBLAST_HAS_CUDA
  if (backend == Backend::kCuda) {
    const int number = support::ChooseCudaDevice(settings.choice);
    // It shares the primary context with whatever else in the program uses CUDA.
    return Titled(std::make_unique<support::CudaDevice>(support::CudaDevice::Context::kPrimary, number), "CUDA",
                  number);
  }
#endif
#if TWINBLAST_HAS_OPENCL
  if (backend == Backend::kOpenCl) {
    const bool takes_any = settings.min_flops || settings.choice.platform || settings.choice.device;
    if (!takes_any && !AnyOpenClDriverHasGpu()) throw support::NoDevice("no driver has a GPU");
    const std::vector<cl_device_id> devices = support::OpenClDevices(settings.choice);
    auto* const id = support::BestOpenClDevice(settings.choice);
    return Titled(std::make_unique<support::OpenClDevice>(id), "OpenCL",
                  std::find(devices.begin(), devices.end(), id) - devices.begin());
  }
#endif
  throw support::NoDevice("the library was built without it");
}

}  // namespace twinblast::netlib
