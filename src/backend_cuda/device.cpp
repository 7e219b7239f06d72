#include "backend_cuda/device.hpp"

#include <array>
#include <string>

#include "backend_cuda/compiler.hpp"
#include "core/compile/pack.hpp"

namespace twinblast::cuda_backend {

namespace {

// Never destroyed, since a call may come during exit.
const DeviceInfo* other_card = nullptr;

}  // namespace

void StandInFor(const DeviceInfo& card) { other_card = new DeviceInfo(card); }

DeviceInfo DescribeArchitecture(int sm) {
  // The most local memory of a group, from the table of compute capabilities in the CUDA programming guide.
  const int pool_kilobytes = sm < 70                ? 48
                             : sm < 75              ? 96
                             : sm == 75             ? 64
                             : sm == 80 || sm == 87 ? 163
                             : sm >= 90 && sm < 120 ? 227
                                                    : 99;
  DeviceInfo info;
  info.name = PackName(sm);
  info.has_double = true;
  info.nvidia_sm = sm;
  info.cuda_release = CUDA_VERSION;
  info.has_clusters = info.has_host_maps = sm >= 90;
  info.compute_units = 132;
  info.max_group_size = 1024;
  info.local_bytes = 48 << 10;
  info.pool_bytes = pool_kilobytes << 10;
  info.max_allocation_bytes = Index{20} << 30;
  return info;
}

DeviceInfo DescribeDevice(DeviceId device) {
  if (other_card != nullptr) {
    DeviceInfo info = *other_card;
    info.serial = NewDeviceSerial();
    info.stands_in = true;
    return info;
  }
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

  DeviceInfo info = DescribeArchitecture(attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) * 10 +
                                         attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR));
  info.serial = NewDeviceSerial();
  info.name = name.data();
  info.identity = "CUDA|" + info.name + '|' + std::to_string(DriverRelease()) + '|';
  // Opening NVRTC takes longer than a first call should, and with a pack it need not even be installed.
  if (HasPack(PackName(info.nvidia_sm))) {
    info.identity += "the pack " + PackName(info.nvidia_sm);
    info.cuda_release = DriverRelease();
  } else {
    const Compiler compiler(info.nvidia_sm, DriverRelease());
    info.identity += compiler.Name();
    info.cuda_release = compiler.target().is_ptx ? DriverRelease() : compiler.release();
  }
  info.compute_units = attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  info.megahertz = attribute(CU_DEVICE_ATTRIBUTE_CLOCK_RATE) / 1000;
  // Kilohertz and bits, with two transfers a cycle.
  info.bytes_per_nanosecond = attribute(CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE) * 2e-6 *
                              attribute(CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH) / 8;
  info.cache_bytes = attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE);
  info.max_group_size = attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  info.local_bytes = attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK);
  info.pool_bytes = attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
  // A quarter of the memory, as the same card reports through OpenCL.
  info.max_allocation_bytes = static_cast<Index>(memory / 4);
  return info;
}

}  // namespace twinblast::cuda_backend
