// Real GPUs. The limits of NVIDIA's units agree with the CUDA toolkit's cuda_occupancy.h and with what ptxas accepts.
// The other figures are the makers' as commonly quoted, and unconfirmed: replace them from users' `clblast check
// --report`.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "internal/devices.hpp"

namespace twinblast::test {

struct RealDevice {
  DeviceInfo Described() const {
    DeviceInfo device = NvidiaDevice(sm);
    device.name = name;
    device.has_double = floats_per_double != 0;
    device.compute_units = units;
    device.megahertz = megahertz;
    // Only CUDA says these.
    device.bytes_per_nanosecond = sm != 0 ? gigabytes_per_second : 0;
    device.cache_bytes = sm != 0 ? Index{cache_megabytes} << 20 : 0;
    device.max_group_size = group_size;
    device.local_bytes = (sm != 0 ? 48 : group_kilobytes) << 10;
    device.pool_bytes = group_kilobytes << 10;
    device.max_allocation_bytes = Index{1} << 30;
    return device;
  }

  const char* name;  // As its driver gives it.
  int sm;
  int units;
  // The most of a group, and of a unit.
  int group_size, group_kilobytes;
  int unit_items, unit_kilobytes;
  int floats_per_double;  // 0 without double.
  int megahertz, gigabytes_per_second, cache_megabytes;
};

inline constexpr std::array kRealDevices = {
    RealDevice{"Tesla T4", 75, 40, 1024, 64, 1024, 64, 32, 1590, 320, 4},
    RealDevice{"NVIDIA A100-SXM4-40GB", 80, 108, 1024, 163, 2048, 164, 2, 1410, 1555, 40},
    RealDevice{"NVIDIA GeForce RTX 3060", 86, 28, 1024, 99, 1536, 100, 64, 1777, 360, 3},
    RealDevice{"NVIDIA GeForce RTX 4090", 89, 128, 1024, 99, 1536, 100, 64, 2520, 1008, 72},
    RealDevice{"NVIDIA GeForce RTX 5090", 120, 170, 1024, 99, 1536, 100, 64, 2407, 1792, 96},
    RealDevice{"NVIDIA H100 80GB HBM3", 90, 132, 1024, 227, 2048, 228, 2, 1980, 3352, 50},
    RealDevice{"NVIDIA H20", 90, 78, 1024, 227, 2048, 228, 44, 1980, 4000, 60},
    // The Radeon VII.
    RealDevice{"gfx906:sramecc+:xnack-", 0, 60, 256, 64, 2560, 64, 4, 1750, 1024, 4},
    // The Radeon RX 6800 and 7900 XTX, whose units OpenCL counts in pairs, and one die of the Instinct MI250.
    RealDevice{"gfx1030", 0, 30, 256, 64, 2048, 128, 16, 2105, 512, 128},
    RealDevice{"gfx1100", 0, 48, 256, 64, 2048, 128, 32, 2500, 960, 96},
    RealDevice{"gfx90a:sramecc+:xnack-", 0, 104, 256, 64, 2048, 64, 1, 1700, 1638, 8},
    // A unit is a core of 16 execution units, here at 16 work-items a thread.
    RealDevice{"Intel(R) Arc(TM) A770 Graphics", 0, 32, 1024, 64, 2048, 128, 0, 2400, 560, 16},
    RealDevice{"Intel(R) Iris(R) Xe Graphics", 0, 6, 512, 64, 1792, 64, 0, 1300, 68, 4},
    RealDevice{"Mali-G610 r0p0", 0, 4, 1024, 32, 2048, 32, 0, 1000, 34, 1},
    RealDevice{"QUALCOMM Adreno(TM) 750", 0, 6, 1024, 32, 2048, 32, 0, 903, 77, 3},
};

inline DeviceInfo Named(std::string_view part) {
  const auto has_part = [&](const RealDevice& real) {
    return std::string_view(real.name).find(part) != std::string_view::npos;
  };
  return kRealDevices.at(std::find_if(kRealDevices.begin(), kRealDevices.end(), has_part) - kRealDevices.begin())
      .Described();
}

}  // namespace twinblast::test
