#include "planning/compute_unit.hpp"

#include <algorithm>
#include <initializer_list>

namespace twinblast {
namespace {

bool IsAmong(int sm, std::initializer_list<int> all) { return std::count(all.begin(), all.end(), sm) != 0; }

bool NameHas(const DeviceInfo& device, std::initializer_list<const char*> parts) {
  return std::any_of(parts.begin(), parts.end(),
                     [&](const char* part) { return device.name.find(part) != std::string::npos; });
}

constexpr int kTablesMegahertz = 1980;
constexpr int kTablesLanes = 128;

// Some phones' drivers report 1.
double Megahertz(const DeviceInfo& device) {
  return device.megahertz >= 100 && !device.is_cpu ? device.megahertz : kTablesMegahertz;
}

double Speed(const DeviceInfo& device, int lanes) {
  return Megahertz(device) / kTablesMegahertz * lanes / kTablesLanes;
}

// Within a generation, cards have about the same for each unit.
MemoryShare UsualShare(const DeviceInfo& device) {
  const int sm = device.nvidia_sm;
  if (device.is_cpu || (sm >= 90 && sm < 120)) return {25.4, 397e3};
  if (sm >= 89) return {sm == 89 ? 8 : 10.5, 590e3};
  if (sm == 80) return {14.4, 388e3};
  if (sm != 0) return {sm > 80 ? 12.0 : 9.0, 100e3};
  if (NameHas(device, {"gfx103", "gfx11", "gfx12"})) return {18, 2e6};
  if (NameHas(device, {"gfx9", "Instinct"})) return {15, 80e3};
  return {NameHas(device, {"Arc"}) ? 17.0 : 11.0, 500e3};
}

ComputeUnit NvidiaUnit(const DeviceInfo& device) {
  const int sm = device.nvidia_sm;
  const int items = sm == 75 ? 1024 : sm <= 80 || IsAmong(sm, {90, 100, 103}) ? 2048 : 1536;
  const int kilobytes = IsAmong(sm, {52, 61, 70, 72}) ? 96
                        : sm < 80                     ? 64
                        : IsAmong(sm, {80, 87})       ? 164
                        : sm >= 90 && sm < 120        ? 228
                                                      : 100;
  // The H20 is a Hopper with few double units.
  const bool is_full = IsAmong(sm, {60, 70, 80, 90, 100}) && (!NameHas(device, {" H20"}) || NameHas(device, {" H200"}));
  const int lanes = IsAmong(sm, {60, 70, 72, 75, 80}) ? 64 : 128;
  ComputeUnit unit = {items, kilobytes << 10, sm >= 80 ? 1024 : 0,
                      is_full   ? 2
                      : sm < 80 ? 32
                                : 64,
                      Speed(device, lanes)};
  // A GeForce sums in float at half the rate.
  if (sm < 90 || sm >= 120)
    unit.tensor_rate = Megahertz(device) / 1000 *
                       (IsAmong(sm, {80, 87})          ? 1024
                        : NameHas(device, {"GeForce"}) ? 256
                                                       : 512);
  return unit;
}

}  // namespace

int ComputeUnit::Resident(int group_size, int group_local_bytes) const {
  return std::max(1, std::min(items / group_size, local_bytes / std::max(group_local_bytes + reserved_bytes, 1)));
}

// Elsewhere a unit has at least the local memory that one group may take. Only the cards for data centres are quick in
// double; the others are 16 to 64 times slower than in float.
ComputeUnit UnitOf(const DeviceInfo& device) {
  if (device.nvidia_sm != 0) return NvidiaUnit(device);
  const bool is_full =
      device.is_cpu || NameHas(device, {"gfx906", "gfx908", "gfx90a", "gfx94", "gfx95", "Instinct", "GPU Max"});
  ComputeUnit unit = {2048, device.local_bytes, 0, is_full ? 2 : 32,
                      Speed(device, NameHas(device, {"gfx8", "gfx9", "Instinct", "Mali"}) ? 64 : 128)};
  if (!device.is_cpu && NameHas(device, {"Intel"})) unit.kept_bytes = unit.accumulator_bytes = 128;
  // With more, a SIMD has only one wave.
  if (NameHas(device, {"gfx8", "gfx900", "gfx902", "gfx906", "gfx908", "gfx90c"})) unit.accumulator_bytes = 128;
  return unit;
}

MemoryShare MemoryShareOf(const DeviceInfo& device) {
  if (device.bytes_per_nanosecond <= 0 || device.cache_bytes <= 0) return UsualShare(device);
  return {device.bytes_per_nanosecond / device.compute_units,
          static_cast<double>(device.cache_bytes) / device.compute_units};
}

}  // namespace twinblast
