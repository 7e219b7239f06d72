#include "support/cuda_device.hpp"

#include <array>
#include <string>
#include <vector>

#include "backend_cuda/driver.hpp"
#include "core/error.hpp"

namespace twinblast::support {
namespace {

// Giving things back can only fail once the context is broken, which an earlier call has reported.
template <typename Function>
void IgnoreFailure(const Function& function) noexcept {
  try {
    function();
  } catch (const std::exception&) {
    return;
  }
}

int Attribute(CUdevice device, CUdevice_attribute name) {
  int value = 0;
  TWINBLAST_CUDA(cuDeviceGetAttribute, &value, name, device);
  return value;
}

// The shim's scope, in which another thread's stream capture is not disturbed.
using Scope = cuda_backend::CurrentContext;

class CudaLane final : public Lane {
 public:
  explicit CudaLane(const CudaDevice& device) : context_(device.context()), stream_(device.NewStream()) {
    const Scope current(context_);
    cuda_backend::Check(driver_.cuMemHostAlloc(&staging_, kBytes, 0), "allocating a staging buffer");
  }

  ~CudaLane() override {
    IgnoreFailure([this] {
      const Scope current(context_);
      driver_.cuMemFreeHost(staging_);
    });
  }

  std::byte* staging() const override { return static_cast<std::byte*>(staging_); }

  void Upload(BufferHandle target, size_t offset, size_t bytes) override {
    const Scope current(context_);
    Finish(driver_.cuMemcpyHtoDAsync(target + offset, staging_, bytes, stream_.get()), "copying to the device");
  }

  void Download(BufferHandle source, size_t offset, size_t bytes) override {
    const Scope current(context_);
    Finish(driver_.cuMemcpyDtoHAsync(staging_, source + offset, bytes, stream_.get()), "copying from the device");
  }

 private:
  void Finish(CUresult started, const char* action) const {
    cuda_backend::Check(started, action);
    cuda_backend::Check(driver_.cuStreamSynchronize(stream_.get()), action);
  }

  const cuda_backend::DriverTable& driver_ = cuda_backend::Driver();
  CUcontext context_;
  std::shared_ptr<CUstream_st> stream_;
  void* staging_ = nullptr;
};

}  // namespace

void* CudaSymbol(const char* name) {
  static void* const kDriver = [] {
    std::string reason;
    return OpenLibrary(CudaDriver().names[0], reason);
  }();
  if (kDriver == nullptr)
    throw NoDevice("there is no CUDA driver (" + CudaDriver().names[0] + "); install NVIDIA's driver");
  void* symbol = FindSymbol(kDriver, name, false);
  if (symbol == nullptr) Fail(StatusCode::kInvalidOperation, "the CUDA driver lacks %s", name);
  return symbol;
}

void CheckCuda(CUresult result, const char* function) {
  if (result == CUDA_SUCCESS) return;
  const std::string message = std::string(function) + " returned " + std::to_string(result);
  if (result == CUDA_ERROR_NO_DEVICE || result == CUDA_ERROR_STUB_LIBRARY) throw NoDevice("no CUDA device: " + message);
  throw Error(result == CUDA_ERROR_OUT_OF_MEMORY ? StatusCode::kTempBufferAllocFailure : StatusCode::kUnknownError,
              message);
}

CurrentContext::CurrentContext(CUcontext context) { TWINBLAST_CUDA(cuCtxPushCurrent, context); }

CurrentContext::~CurrentContext() {
  CUcontext popped = nullptr;
  IgnoreFailure([&] { TWINBLAST_CUDA(cuCtxPopCurrent, &popped); });
}

int ChooseCudaDevice(const Choice& choice) {
  int count = 0;
  TWINBLAST_CUDA(cuInit, 0);
  TWINBLAST_CUDA(cuDeviceGetCount, &count);
  if (count == 0) throw NoDevice("the CUDA driver lists no device");
  std::vector<int64_t> merits;
  for (int number = 0; number < count; ++number) {
    CUdevice device = 0;
    TWINBLAST_CUDA(cuDeviceGet, &device, number);
    merits.push_back(Attribute(device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT));
  }
  return static_cast<int>(choice.Among(merits));
}

CudaDevice::CudaDevice(Context kind, int number) : Device(Backend::kCuda), kind_(kind) {
  TWINBLAST_CUDA(cuInit, 0);
  TWINBLAST_CUDA(cuDeviceGet, &id_, number);

  std::array<char, 256> name{};
  TWINBLAST_CUDA(cuDeviceGetName, name.data(), static_cast<int>(name.size()), id_);
  TWINBLAST_CUDA(cuDeviceTotalMem, &facts_.memory_bytes, id_);
  facts_.largest_array_bytes = facts_.memory_bytes;
  facts_.shares_host_memory = Attribute(id_, CU_DEVICE_ATTRIBUTE_INTEGRATED) != 0;
  facts_.name = name.data();
  facts_.has_double = true;
  facts_.nvidia_architecture = 10 * Attribute(id_, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                               Attribute(id_, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);

  if (kind == Context::kPrimary) {
    TWINBLAST_CUDA(cuDevicePrimaryCtxRetain, &context_, id_);
  } else {
    // cuCtxCreate takes other arguments in CUDA 13 than in 12, but every driver has this version.
    CheckCuda(CudaEntry<CUresult(CUcontext*, unsigned, CUdevice)>("cuCtxCreate_v2")(&context_, 0, id_), "cuCtxCreate");
    TWINBLAST_CUDA(cuCtxPopCurrent, &context_);
  }
  TWINBLAST_CUDA(cuCtxGetId, context_, &context_id_);
}

CudaDevice::~CudaDevice() {
  IgnoreFailure([this] {
    if (kind_ == Context::kPrimary) {
      TWINBLAST_CUDA(cuDevicePrimaryCtxRelease, id_);
    } else {
      TWINBLAST_CUDA(cuCtxDestroy, context_);
    }
  });
}

std::shared_ptr<CUstream_st> CudaDevice::NewStream() const {
  const Scope current(context_);
  CUstream stream = nullptr;
  TWINBLAST_CUDA(cuStreamCreate, &stream, CU_STREAM_NON_BLOCKING);
  return {stream, cuda_backend::Driver().cuStreamDestroy};
}

bool CudaDevice::IsAlive() const {
  unsigned long long id = 0;
  return cuda_backend::Driver().cuCtxGetId(context_, &id) == CUDA_SUCCESS && id == context_id_;
}

std::unique_ptr<Lane> CudaDevice::NewLane() { return std::make_unique<CudaLane>(*this); }

void CudaDevice::Finish() {
  const CurrentContext current(context_);
  CheckCuda(CudaEntry<CUresult()>("cuCtxSynchronize")(), "cuCtxSynchronize");
}

BufferHandle CudaDevice::Allocate(size_t bytes) {
  const Scope current(context_);
  CUdeviceptr pointer = 0;
  TWINBLAST_CUDA(cuMemAlloc, &pointer, bytes);
  return pointer;
}

void CudaDevice::Free(BufferHandle buffer) noexcept {
  IgnoreFailure([&] {
    const Scope current(context_);
    TWINBLAST_CUDA(cuMemFree, buffer);
  });
}

void CudaDevice::Write(BufferHandle buffer, size_t offset, const void* source, size_t bytes) {
  const CurrentContext current(context_);
  TWINBLAST_CUDA(cuMemcpyHtoD, buffer + offset, source, bytes);
  // A copy from pageable memory returns once the source is staged.
  TWINBLAST_CUDA(cuStreamSynchronize, nullptr);
}

void CudaDevice::Read(BufferHandle buffer, size_t offset, void* target, size_t bytes) {
  const CurrentContext current(context_);
  TWINBLAST_CUDA(cuMemcpyDtoH, target, buffer + offset, bytes);
}

}  // namespace twinblast::support
