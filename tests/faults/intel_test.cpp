// What Intel's driver says of its GPUs.

#include <cstring>

#include "faults/stand_in.hpp"
#include "support/describe.hpp"

#if TWINBLAST_HAS_OPENCL

namespace twinblast::test {
namespace {

std::string extensions;
cl_device_type type = 0;

cl_int CL_API_CALL DeviceInfoOfArc(cl_device_id device, cl_device_info name, size_t room, void* value, size_t* size) {
  const auto give = [&](const void* bytes, size_t count) {
    if (size != nullptr) *size = count;
    if (value != nullptr) std::memcpy(value, bytes, count);
    return CL_SUCCESS;
  };
  const cl_uint count = name == CL_DEVICE_MAX_COMPUTE_UNITS ? 512 : 16;
  switch (name) {
    case CL_DEVICE_EXTENSIONS: return give(extensions.c_str(), extensions.size() + 1);
    case CL_DEVICE_TYPE: return give(&type, sizeof type);
    case CL_DEVICE_MAX_COMPUTE_UNITS:
    case CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL: return give(&count, sizeof count);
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
