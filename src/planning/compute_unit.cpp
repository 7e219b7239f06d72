#include "planning/compute_unit.hpp"

#include <algorithm>
#include <initializer_list>

namespace twinblast {
namespace {

bool IsAmong(int sm, std::initializer_list<int> all) { return std::count(all.begin(), all.end(), sm) != 0; }

bool NameHas(const DeviceInfo& device, std::initializer_list<const char*> parts) {
  const std::string name = device.name + ' ';
  return std::any_of(parts.begin(), parts.end(),
                     [&](const char* part) { return name.find(part) != std::string::npos; });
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
  const bool is_full = IsAmong(sm, {60, 70, 80, 90, 100}) && !NameHas(device, {" H20 ", " H20-"});
  return {items, kilobytes << 10, sm >= 80 ? 1024 : 0, is_full ? 2 : sm < 80 ? 32 : 64};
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
  ComputeUnit unit = {2048, device.local_bytes, 0, is_full ? 2 : 32};
  if (!device.is_cpu && NameHas(device, {"Intel"})) unit.kept_bytes = 128;
  return unit;
}

}  // namespace twinblast
