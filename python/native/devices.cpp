// The interpreter's lock guards what this file keeps.
#include "native/devices.hpp"

#include <nanobind/stl/string.h>

#include <map>

#include "core/system/linux/process.hpp"
#if TWINBLAST_HAS_CUDA
#include "support/cuda_device.hpp"
#endif

namespace twinblast::python {
namespace {

// Runs open(), which starts drivers. PoCL's compiler takes the process's signals as it starts.
template <typename Open>
void Opening(const Open& open) {
  const SignalHandlers programs_own;
  open();
  programs_own.Restore();
}

// A driver loses its threads in a fork, and would hang the child.
void CheckProcess() {
  static const int kFirst = ProcessId();
  if (ProcessId() == kFirst) return;
  throw std::runtime_error(
      "twinblast was used before this process was forked, and drivers do not survive that; "
      "start workers with multiprocessing.get_context('spawn')");
}

}  // namespace

support::Device& DefaultDevice() {
  static support::Device* device = nullptr;
  CheckProcess();
  if (device == nullptr) Opening([] { device = support::OpenBestDevice().release(); });
  return *device;
}

support::Device& CudaDeviceNumbered([[maybe_unused]] int number) {
#if TWINBLAST_HAS_CUDA
  static auto* const kDevices = new std::map<int, support::CudaDevice>;
  return kDevices->try_emplace(number, support::CudaDevice::Context::kPrimary, number).first->second;
#else
  throw nanobind::value_error("the arrays are on a CUDA device, and this build has no CUDA back end");
#endif
}

nanobind::list ListDevices() {
  CheckProcess();
  nanobind::list devices;
  Opening([&] {
    for (const support::Opener& open : support::AllDevices([](const std::string& /*reason*/) {})) {
      const std::unique_ptr<support::Device> device = open();
      devices.append(
          nanobind::make_tuple(BackendName(device->backend()), device->facts().name, device->facts().memory_bytes));
    }
  });
  return devices;
}

}  // namespace twinblast::python
