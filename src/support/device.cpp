#include "support/device.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "support/environment.hpp"
#if TWINBLAST_HAS_OPENCL
#include "support/opencl_device.hpp"
#endif
#if TWINBLAST_HAS_CUDA
#include "support/cuda_device.hpp"
#endif

namespace twinblast::support {

Choice Choice::FromEnvironment() {
  Choice choice = {NumberIn<size_t>("CLBLAST_PLATFORM"), NumberIn<size_t>("CLBLAST_DEVICE")};
  // Those of Open MPI, MVAPICH, MPICH and Intel MPI, Cray's launcher, and Slurm, under which the others may run.
  for (const char* variable : {"OMPI_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID",
                               "PALS_LOCAL_RANKID", "SLURM_LOCALID"}) {
    if (const std::optional<size_t> rank = ParseNumber<size_t>(TextIn(variable))) {
      choice.local_rank = *rank;
      break;
    }
  }
  return choice;
}

size_t Choice::Among(const std::vector<int64_t>& merits) const {
  if (device) {
    if (*device < merits.size()) return *device;
    Fail(StatusCode::kInvalidValue, "CLBLAST_DEVICE is %zu; it must be below %zu", *device, merits.size());
  }
  const int64_t highest = *std::max_element(merits.begin(), merits.end());
  std::vector<size_t> best;
  for (size_t i = 0; i < merits.size(); ++i) {
    if (merits[i] == highest) best.push_back(i);
  }
  return best[local_rank % best.size()];
}

const char* BackendName(Backend backend) { return backend == Backend::kOpenCl ? "opencl" : "cuda"; }

std::unique_ptr<Device> OpenDevice(Backend backend) {
#if TWINBLAST_HAS_OPENCL
  if (backend == Backend::kOpenCl) return std::make_unique<OpenClDevice>();
#endif
#if TWINBLAST_HAS_CUDA
  if (backend == Backend::kCuda) return std::make_unique<CudaDevice>();
#endif
  throw NoDevice(std::string("this build has no ") + BackendName(backend) + " back end");
}

DeviceArray::DeviceArray(DeviceArray&& other) noexcept
    : device_(other.device_), bytes_(other.bytes_), handle_(std::exchange(other.handle_, 0)) {}

DeviceArray& DeviceArray::operator=(DeviceArray&& other) noexcept {
  std::swap(device_, other.device_);
  std::swap(bytes_, other.bytes_);
  std::swap(handle_, other.handle_);
  return *this;
}

DeviceArray::~DeviceArray() {
  if (handle_ != 0) device_->Free(handle_);
}

}  // namespace twinblast::support
