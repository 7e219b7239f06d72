#include "backend_opencl/device.hpp"

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "core/error.hpp"

namespace twinblast::opencl_backend {
namespace {

template <typename T>
T Property(cl_device_id device, cl_device_info name) {
  T value{};
  if (!ReadInfo(Driver().clGetDeviceInfo, device, name, value)) {
    Fail(StatusCode::kInvalidValue, "device %p is no OpenCL device", static_cast<void*>(device));
  }
  return value;
}

template <typename Getter, typename Object>
std::string Text(Getter getter, Object object, cl_uint name) {
  size_t size = 0;
  Check(getter(object, name, 0, nullptr, &size), "describing the device");
  std::vector<char> text(size + 1);
  Check(getter(object, name, size, text.data(), nullptr), "describing the device");
  return text.data();
}

int MaxGroupSize(cl_device_id device) {
  std::vector<size_t> sides(Property<cl_uint>(device, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS));
  Check(Driver().clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sides.size() * sizeof(size_t), sides.data(),
                                 nullptr),
        "describing the device");
  return static_cast<int>(
      std::min({sides.at(0), Property<size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE), size_t{1024}}));
}

// NVIDIA's OpenCL reports 48 KB of local memory, yet gives a static array all that the hardware has, less a
// little for itself. That is not documented, so a tile that does not build gives way to a smaller one.
int NvidiaPoolBytes(int sm) {
  if (sm == 90 || sm == 100) return 226 * 1024;
  return sm == 80 ? 162 * 1024 : 98 * 1024;
}

// Intel's driver counts a GPU's execution units, whereas a group runs on a core of several. Drivers that do not say how
// many are for GPUs that have eight.
int ExecutionUnitsPerCore(cl_device_id device, const std::string& extensions) {
  constexpr cl_device_info kUnitsPerSubSlice = 0x4254;  // Of cl_intel_device_attribute_query, which old headers lack.
  cl_uint count = 0;
  if (extensions.find("cl_intel_device_attribute_query") != std::string::npos &&
      ReadInfo(Driver().clGetDeviceInfo, device, kUnitsPerSubSlice, count) && count != 0) {
    return static_cast<int>(count);
  }
  return extensions.find("cl_intel_required_subgroup_size") != std::string::npos ? 8 : 1;
}

// NVIDIA's platform calls itself "OpenCL 3.0 CUDA 12.4.131". 0 for any other form.
int CudaReleaseIn(const std::string& platform_version) {
  std::istringstream words(platform_version.substr(std::min(platform_version.find("CUDA"), platform_version.size())));
  words.imbue(std::locale::classic());
  std::string name;
  int major = 0;
  char dot = 0;
  int minor = 0;
  return words >> name >> major >> dot >> minor ? 1000 * major + 10 * minor : 0;
}

}  // namespace

DeviceInfo DescribeDevice(DeviceId device) {
  auto* const platform = Property<cl_platform_id>(device, CL_DEVICE_PLATFORM);
  const auto text = [&](cl_device_info name) { return Text(Driver().clGetDeviceInfo, device, name); };
  const std::string extensions = text(CL_DEVICE_EXTENSIONS);

  DeviceInfo info;
  info.serial = NewDeviceSerial();
  info.name = text(CL_DEVICE_NAME);
  const std::string platform_version = Text(Driver().clGetPlatformInfo, platform, CL_PLATFORM_VERSION);
  info.identity =
      "OpenCL|" + platform_version + '|' + info.name + '|' + text(CL_DEVICE_VERSION) + '|' + text(CL_DRIVER_VERSION);
  // A simulator claims every device type, and should run what GPUs run.
  const auto type = Property<cl_device_type>(device, CL_DEVICE_TYPE);
  info.is_cpu = (type & CL_DEVICE_TYPE_CPU) != 0 && (type & CL_DEVICE_TYPE_GPU) == 0;
  info.has_double = extensions.find("cl_khr_fp64") != std::string::npos;
  info.compute_units = static_cast<int>(Property<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS));
  if (!info.is_cpu) info.compute_units = std::max(1, info.compute_units / ExecutionUnitsPerCore(device, extensions));
  // The cache that drivers report is often a unit's own, so it is not asked for.
  info.megahertz = static_cast<int>(Property<cl_uint>(device, CL_DEVICE_MAX_CLOCK_FREQUENCY));
  info.max_group_size = MaxGroupSize(device);
  info.local_bytes =
      static_cast<int>(std::min<cl_ulong>(Property<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE), 1 << 24));
  info.pool_bytes = info.local_bytes;
  info.vector_bytes = static_cast<int>(Property<cl_uint>(device, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT) * sizeof(float));
  info.max_allocation_bytes = static_cast<Index>(Property<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE));
  info.buffer_alignment =
      std::max<int>(info.buffer_alignment, Property<cl_uint>(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8);
  // NVIDIA's, which stand for the others.
  info.enqueue_nanoseconds = 6500;
  info.gap_nanoseconds = 1500;

  // Other implementations drive NVIDIA's cards too, but only its own takes inline PTX.
  if (extensions.find("cl_nv_compiler_options") != std::string::npos) {
    info.nvidia_sm = static_cast<int>(Property<cl_uint>(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) * 10 +
                                      Property<cl_uint>(device, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV));
    info.cuda_release = CudaReleaseIn(platform_version);
    if (info.nvidia_sm >= 80) info.pool_bytes = NvidiaPoolBytes(info.nvidia_sm);
  }
  return info;
}

}  // namespace twinblast::opencl_backend
