#include "harness/other_card.hpp"

#include <utility>

#if TWINBLAST_HAS_CUDA
#include "backend_cuda/device.hpp"
#endif
#if TWINBLAST_HAS_OPENCL
#include "harness/info_reply.hpp"
#endif

namespace twinblast::test {
namespace {

#if TWINBLAST_HAS_OPENCL
DeviceInfo described;
// Not a StandIn: a test's own may come on top, and those do not nest.
decltype(opencl_backend::DriverTable::clGetDeviceInfo) real_info = nullptr;

cl_int CL_API_CALL DescribedInfo(cl_device_id device, cl_device_info name, size_t room, void* value, size_t* size) {
  const InfoReply reply = {room, value, size};
  switch (name) {
    case CL_DEVICE_NAME: return reply.Text(described.name.c_str());
    case CL_DEVICE_EXTENSIONS: return reply.Text(described.has_double ? "cl_khr_fp64" : "");
    case CL_DEVICE_DOUBLE_FP_CONFIG: return reply.Number(cl_device_fp_config{described.has_double ? CL_FP_FMA : 0U});
    case CL_DEVICE_TYPE: return reply.Number(cl_device_type{CL_DEVICE_TYPE_GPU});
    case CL_DEVICE_VENDOR_ID: return reply.Number(cl_uint{0});
    case CL_DEVICE_MAX_COMPUTE_UNITS: return reply.Number(described.compute_units);
    case CL_DEVICE_MAX_CLOCK_FREQUENCY: return reply.Number(described.megahertz);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE: return reply.Number(static_cast<size_t>(described.max_group_size));
    case CL_DEVICE_LOCAL_MEM_SIZE: return reply.Number(static_cast<cl_ulong>(described.local_bytes));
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
