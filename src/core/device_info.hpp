// What routines and planners may know of a device. Both shims fill it in; tests can make one up.
#pragma once

#include <algorithm>
#include <atomic>
#include <optional>
#include <string>
#include <utility>

#include "core/index.hpp"

namespace twinblast {

// Every routine runs within these limits. Portable kernels take groups of any power of two from the first.
inline constexpr int kLeastGroupSize = 64;
inline constexpr int kLeastLocalBytes = 16 << 10;

struct DeviceInfo {
  std::string name;
  // The device, its driver and its compiler.
  std::string identity;
  // Tells descriptions apart for the plan cache. One that was made up or altered has 0, and its plans are not kept.
  Index serial = 0;
  bool is_cpu = false;
  bool has_double = false;
  // NVIDIA's compute capability, 90 for Hopper, through either back end. 0 on other devices.
  int nvidia_sm = 0;
  // The CUDA release whose assembler makes its machine code, numbered as CUDA_VERSION is: 12040 is 12.4.
  int cuda_release = 0;
  // Set for a call in which a kernel has failed: the families other than GEMM then keep to their portable kernels.
  bool only_portable = false;
  // Launches can take clusters of groups, and tensor maps that the host has made: through CUDA, from Hopper on.
  bool has_clusters = false;
  bool has_host_maps = false;
  // It describes an earlier card than the real one, whose driver finishes the PTX for that.
  bool stands_in = false;
  int compute_units = 1;
  // Each is 0 where the driver does not say: the highest clock, memory's peak rate, and the cache that all units share.
  int megahertz = 0;
  double bytes_per_nanosecond = 0;
  Index cache_bytes = 0;
  int max_group_size = 1;
  // The local memory that a portable kernel may declare.
  int local_bytes = 0;
  // The most that a KernelSpec::Pool may hold: more than local_bytes on recent NVIDIA devices.
  int pool_bytes = 0;
  // The width of a CPU's vector registers.
  int vector_bytes = kWideBytes;
  Index max_allocation_bytes = 0;
  // A part of a buffer that serves as a buffer itself starts at a multiple of this.
  int buffer_alignment = 256;
  // The host's time to enqueue a kernel. This is CUDA's.
  int enqueue_nanoseconds = 3500;
  // How much longer the device idles before each kernel than it does through CUDA.
  int gap_nanoseconds = 0;
};

inline Index NewDeviceSerial() {
  static std::atomic<Index> last = 0;
  return ++last;
}

// The group size of a kernel that has no preference: the largest power of two that the device allows, up to 256.
inline int PlainGroupSize(const DeviceInfo& device) {
  int size = 256;
  while (size > device.max_group_size) size /= 2;
  return size;
}

// The device as a call should next see it if a kernel cannot be used, or nothing once it is down to the least limits.
inline std::optional<DeviceInfo> Lowered(DeviceInfo device) {
  device.serial = 0;
  if (!std::exchange(device.only_portable, true)) return device;
  if (device.max_group_size <= kLeastGroupSize && device.local_bytes <= kLeastLocalBytes) return std::nullopt;
  const auto halved = [](int limit, int least) { return std::max(limit / 2, std::min(limit, least)); };
  device.max_group_size = halved(PlainGroupSize(device), kLeastGroupSize);
  device.local_bytes = halved(std::min(device.local_bytes, 4 * kLeastLocalBytes), kLeastLocalBytes);
  return device;
}

}  // namespace twinblast
