// What Intel's driver says of its GPUs.

#include "faults/stand_in.hpp"
#include "support/describe.hpp"

#if TWINBLAST_HAS_OPENCL
#include "harness/info_reply.hpp"

namespace twinblast::test {
namespace {

std::string extensions;
cl_device_type type = 0;

cl_int CL_API_CALL DeviceInfoOfArc(cl_device_id device, cl_device_info name, size_t room, void* value, size_t* size) {
  const InfoReply reply = {room, value, size};
  const cl_uint count = name == CL_DEVICE_MAX_COMPUTE_UNITS ? 512 : 16;
  switch (name) {
    case CL_DEVICE_EXTENSIONS: return reply.Text(extensions.c_str());
    case CL_DEVICE_TYPE: return reply.Number(type);
    case CL_DEVICE_MAX_COMPUTE_UNITS:
    case CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL: return reply.Number(count);
    default: return OpenClStandIn::real.clGetDeviceInfo(device, name, room, value, size);
  }
}

OPENCL_TEST("Intel's execution units are counted in cores", "S", "default") {
  const OpenClStandIn driver(opencl_backend::Driver());
  driver->clGetDeviceInfo = DeviceInfoOfArc;
  const auto units = [&](cl_device_type kind, const char* names) {
    type = kind;
    extensions = names;
    return support::Describe(setting.device).compute_units;
  };
  CHECK(units(CL_DEVICE_TYPE_GPU, "cl_intel_required_subgroup_size cl_intel_device_attribute_query") == 32);
  CHECK(units(CL_DEVICE_TYPE_GPU, "cl_intel_required_subgroup_size") == 64);
  CHECK(units(CL_DEVICE_TYPE_GPU, "cl_khr_fp64") == 512);
  CHECK(units(CL_DEVICE_TYPE_CPU, "cl_intel_required_subgroup_size cl_intel_device_attribute_query") == 512);
}

}  // namespace
}  // namespace twinblast::test

#endif
