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
namespace {

std::optional<Backend> NamedBackend() {
  const char* name = TextIn("CLBLAST_BACKEND");
  if (*name == '\0') return std::nullopt;
  for (const Backend backend : {Backend::kOpenCl, Backend::kCuda}) {
    if (std::string_view(name) == BackendName(backend)) return backend;
  }
  Fail(StatusCode::kInvalidValue, "CLBLAST_BACKEND is '%s'; it must be opencl or cuda", name);
}

}  // namespace

Choice Choice::FromEnvironment() {
  Choice choice = {NumberIn<size_t>("CLBLAST_PLATFORM"), NumberIn<size_t>("CLBLAST_DEVICE")};
  choice.backend = NamedBackend();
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

std::vector<Backend> Choice::Backends() const {
  if (backend) return {*backend};
  if (platform) return {Backend::kOpenCl};
  return {Backend::kCuda, Backend::kOpenCl};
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

std::unique_ptr<Device> OpenBestDevice() {
  const Choice choice = Choice::FromEnvironment();
  std::string reasons;
  for (const Backend backend : choice.Backends()) {
    try {
#if TWINBLAST_HAS_CUDA
      if (backend == Backend::kCuda)
        return std::make_unique<CudaDevice>(CudaDevice::Context::kPrimary, ChooseCudaDevice(choice));
#endif
      return OpenDevice(backend);
    } catch (const std::runtime_error& reason) {
      reasons += std::string("\n") + BackendName(backend) + ": " + reason.what();
    }
  }
  throw NoDevice("there is no device" + reasons);
}

std::vector<Opener> AllDevices(const std::function<void(const std::string&)>& absent) {
  std::vector<Opener> openers;
#if TWINBLAST_HAS_OPENCL
  try {
    BestOpenClDevice();
    for (cl_device_id id : OpenClDevices()) {
      openers.emplace_back([id] { return std::make_unique<OpenClDevice>(id); });
    }
  } catch (const NoDevice& missing) {
    absent(std::string("OpenCL: ") + missing.what());
  }
#else
  absent("OpenCL: this build lacks it");
#endif
#if TWINBLAST_HAS_CUDA
  try {
    int count = 0;
    TWINBLAST_CUDA(cuInit, 0);
    TWINBLAST_CUDA(cuDeviceGetCount, &count);
    for (int i = 0; i < count; ++i) {
      openers.emplace_back([i] { return std::make_unique<CudaDevice>(CudaDevice::Context::kPrimary, i); });
    }
  } catch (const std::runtime_error& missing) {
    absent(std::string("CUDA: ") + missing.what());
  }
#else
  absent("CUDA: this build lacks it");
#endif
  return openers;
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
