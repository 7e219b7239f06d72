#include "backend_cuda/device.hpp"

#include <array>
#include <string>

#include "backend_cuda/compiler.hpp"

namespace twinblast::cuda_backend {

DeviceInfo DescribeDevice(DeviceId device) {
  const DriverTable& driver = Driver();
  const auto attribute = [&](CUdevice_attribute name) {
    int value = 0;
    Check(driver.cuDeviceGetAttribute(&value, name, device), "describing the device");
    return value;
  };
  std::array<char, 256> name{};
  size_t memory = 0;
  Check(driver.cuDeviceGetName(name.data(), name.size(), device), "describing the device");
  Check(driver.cuDeviceTotalMem(&memory, device), "describing the device");

  DeviceInfo info;
  info.serial = NewDeviceSerial();
  info.name = name.data();
  info.has_double = true;
  info.nvidia_sm = attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) * 10 +
                   attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  const Compiler compiler(info.nvidia_sm, DriverRelease());
  info.identity = "CUDA|" + info.name + '|' + std::to_string(DriverRelease()) + '|' + compiler.Name();
  info.cuda_release = compiler.target().is_ptx ? DriverRelease() : compiler.release();
  info.compute_units = attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  info.max_group_size = attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  info.local_bytes = attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK);
  info.pool_bytes = attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
  // A quarter of the memory, as the same card reports through OpenCL.
  info.max_allocation_bytes = static_cast<Index>(memory / 4);
  return info;
}

}  // namespace twinblast::cuda_backend
