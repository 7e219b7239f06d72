// Made-up devices and products, for tests of what needs none.
#pragma once

#include "core/device_info.hpp"
#include "planning/gemm/problem.hpp"

namespace twinblast::test {

inline DeviceInfo NvidiaDevice(int sm) {
  DeviceInfo device;
  device.name = "sm_" + std::to_string(sm);
  device.has_double = true;
  device.nvidia_sm = sm;
  device.cuda_release = 13000;
  device.has_clusters = device.has_host_maps = sm >= 90;
  device.compute_units = 132;
  device.bytes_per_nanosecond = 3352;
  device.cache_bytes = 50 << 20;
  device.max_group_size = 1024;
  device.local_bytes = 48 * 1024;
  device.pool_bytes = (sm == 90 ? 227 : 99) * 1024;
  device.max_allocation_bytes = Index{20} << 30;
  return device;
}

// Another maker's, whose units hold as many groups as the H100's.
inline DeviceInfo RoomyDevice() {
  DeviceInfo device = NvidiaDevice(0);
  device.name = "roomy";
  device.local_bytes = device.pool_bytes = 228 * 1024;
  return device;
}

inline DeviceInfo SmallDevice() {
  DeviceInfo device = NvidiaDevice(0);
  device.compute_units = 4;
  device.bytes_per_nanosecond = 102;
  device.cache_bytes = 1550 << 10;
  device.max_group_size = 64;
  device.local_bytes = device.pool_bytes = 16 * 1024;
  return device;
}

inline GemmProblem Oriented(GemmProblem problem, bool a_k_major, bool b_k_major) {
  problem.a.k_major = a_k_major;
  problem.b.k_major = b_k_major;
  return problem;
}

}  // namespace twinblast::test
