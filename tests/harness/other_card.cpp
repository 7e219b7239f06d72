#include "harness/other_card.hpp"

#include <cstring>
#include <utility>

#if TWINBLAST_HAS_CUDA
#include "backend_cuda/device.hpp"
#endif
#if TWINBLAST_HAS_OPENCL
#include "backend_opencl/driver.hpp"
#endif

namespace twinblast::test {
namespace {

#if TWINBLAST_HAS_OPENCL
DeviceInfo described;
decltype(opencl_backend::DriverTable::clGetDeviceInfo) real_info = nullptr;

cl_int CL_API_CALL DescribedInfo(cl_device_id device, cl_device_info name, size_t room, void* value, size_t* size) {
  const auto bytes = [&](const void* first, size_t count) {
    if (value != nullptr && room < count) return CL_INVALID_VALUE;
    if (size != nullptr) *size = count;
    if (value != nullptr) std::memcpy(value, first, count);
    return CL_SUCCESS;
  };
  const auto text = [&](const char* words) { return bytes(words, std::strlen(words) + 1); };
  const auto number = [&](auto given) { return bytes(&given, sizeof given); };
  switch (name) {
    case CL_DEVICE_NAME: return text(described.name.c_str());
    case CL_DEVICE_EXTENSIONS: return text(described.has_double ? "cl_khr_fp64" : "");
    case CL_DEVICE_DOUBLE_FP_CONFIG: return number(cl_device_fp_config{described.has_double ? CL_FP_FMA : 0U});
    case CL_DEVICE_TYPE: return number(cl_device_type{CL_DEVICE_TYPE_GPU});
    case CL_DEVICE_VENDOR_ID: return number(cl_uint{0});
    case CL_DEVICE_MAX_COMPUTE_UNITS: return number(described.compute_units);
    case CL_DEVICE_MAX_CLOCK_FREQUENCY: return number(described.megahertz);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE: return number(static_cast<size_t>(described.max_group_size));
    case CL_DEVICE_LOCAL_MEM_SIZE: return number(static_cast<cl_ulong>(described.local_bytes));
    default: return real_info(device, name, room, value, size);
  }
}
#endif

}  // namespace

std::unique_ptr<support::Device> OpenAs(const DeviceInfo& card, support::Backend backend) {
#if TWINBLAST_HAS_OPENCL
  if (backend == support::Backend::kOpenCl && card.nvidia_sm == 0) {
    described = card;
    auto& driver = const_cast<opencl_backend::DriverTable&>(opencl_backend::Driver());
    real_info = std::exchange(driver.clGetDeviceInfo, DescribedInfo);
  }
#endif
  std::unique_ptr<support::Device> device = support::OpenDevice(backend);
#if TWINBLAST_HAS_CUDA
  if (backend == support::Backend::kCuda && card.nvidia_sm != 0) {
    cuda_backend::StandInFor(card);
    device->StandInFor(card.nvidia_sm);
  }
#endif
  return device;
}

}  // namespace twinblast::test
