// What routines and planners may know of a device. Both shims fill it in; tests can make one up.
#pragma once

#include <string>

#include "core/index.hpp"

namespace twinblast {

// Every routine runs within these limits. Portable kernels take groups of any power of two from the first.
inline constexpr int kLeastGroupSize = 64;
inline constexpr int kLeastLocalBytes = 16 << 10;

struct DeviceInfo {
  std::string name;
  // Everything besides source and options that decides a compiled binary: device, driver and compiler.
  std::string identity;
  bool is_cpu = false;
  bool has_double = false;
  // NVIDIA's compute capability, 90 for Hopper, through either back end. 0 on other devices.
  int nvidia_sm = 0;
  int compute_units = 1;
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

// The group size of a kernel that has no preference: the largest power of two that the device allows, up to 256.
inline int PlainGroupSize(const DeviceInfo& device) {
  int size = 256;
  while (size > device.max_group_size) size /= 2;
  return size;
}

}  // namespace twinblast
