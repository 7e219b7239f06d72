// A device and its arrays as a client of the library has them, alike for both back ends. The Netlib library, the tools
// and the tests are such clients.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#if TWINBLAST_HAS_OPENCL
#include "clblast.h"
#endif
#if TWINBLAST_HAS_CUDA
#include "clblast_cuda.h"
#endif

namespace twinblast::support {

enum class Backend { kOpenCl, kCuda };

// "opencl" or "cuda".
const char* BackendName(Backend backend);

// The machine, or this build, lacks the back end. Any other failure is an Error.
class NoDevice : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct DeviceFacts {
  std::string name;
  bool is_cpu = false;
  bool shares_host_memory = false;
  bool has_double = false;
  int nvidia_architecture = 0;  // 90 for sm_90; 0 for other vendors.
  size_t memory_bytes = 0;
  size_t largest_array_bytes = 0;
};

// Which device to take.
struct Choice {
  // CLBLAST_BACKEND, CLBLAST_PLATFORM and CLBLAST_DEVICE, and the rank that an MPI launcher gives. Throws if one of the
  // three is malformed.
  static Choice FromEnvironment();

  // Those to try, in order.
  std::vector<Backend> Backends() const;

  // The number of the device that is named, or else of this rank's among those with the highest merit.
  size_t Among(const std::vector<int64_t>& merits) const;

  std::optional<size_t> platform;
  std::optional<size_t> device;
  // Among the MPI ranks of this node.
  size_t local_rank = 0;
  std::optional<Backend> backend = std::nullopt;
};

// A cl_mem or a CUdeviceptr.
using BufferHandle = uint64_t;

// One thread's pinned buffer, through which it copies while kernels and other lanes run. A copy is finished on return.
class Lane {
 public:
  static constexpr size_t kBytes = 2 << 20;

  virtual ~Lane() = default;
  virtual std::byte* staging() const = 0;
  virtual void Upload(BufferHandle target, size_t offset, size_t bytes) = 0;
  virtual void Download(BufferHandle source, size_t offset, size_t bytes) = 0;
};

// A context on one device, with one queue.
class Device {
 public:
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  Backend backend() const { return backend_; }
  const DeviceFacts& facts() const { return facts_; }
  // For tests that run an earlier card's kernels.
  void StandInFor(int nvidia_architecture) { facts_.nvidia_architecture = nvidia_architecture; }
  // False once the program has reset the device, which takes its arrays and lanes with it.
  virtual bool IsAlive() const { return true; }

  // One thread at a time calls this.
  virtual std::unique_ptr<Lane> NewLane() = 0;

  // Waits for everything that was enqueued.
  virtual void Finish() = 0;

 protected:
  explicit Device(Backend backend) : backend_(backend) {}

  DeviceFacts facts_;

 private:
  friend class DeviceArray;

  virtual BufferHandle Allocate(size_t bytes) = 0;
  virtual void Free(BufferHandle buffer) noexcept = 0;
  virtual void Write(BufferHandle buffer, size_t offset, const void* source, size_t bytes) = 0;
  virtual void Read(BufferHandle buffer, size_t offset, void* target, size_t bytes) = 0;

  Backend backend_;
};

// OpenCL: what the environment chooses. CUDA: the first device, in its primary context. Throws NoDevice where there is
// none.
std::unique_ptr<Device> OpenDevice(Backend backend);

// The best that the environment allows. Throws NoDevice, with each back end's reason, where there is none.
std::unique_ptr<Device> OpenBestDevice();

// What opens each device: OpenCL's, then CUDA's. `absent` is told why a back end has none.
using Opener = std::function<std::unique_ptr<Device>()>;
std::vector<Opener> AllDevices(const std::function<void(const std::string&)>& absent);

// Device memory. It converts to the buffer argument of either back end. Sizes and offsets count bytes, and transfers
// wait until they are done.
class DeviceArray {
 public:
  DeviceArray(Device& device, size_t bytes) : device_(&device), bytes_(bytes), handle_(device.Allocate(bytes)) {}

  template <typename T>
  DeviceArray(Device& device, const std::vector<T>& values) : DeviceArray(device, values.size() * sizeof(T)) {
    Upload(values);
  }

  DeviceArray(DeviceArray&& other) noexcept;
  DeviceArray& operator=(DeviceArray&& other) noexcept;
  ~DeviceArray();

  size_t bytes() const { return bytes_; }
  BufferHandle handle() const { return handle_; }
  // The same for the structs of clblast_handle_c.h.
  const void* memory() const { return reinterpret_cast<const void*>(handle_); }

  // NOLINTBEGIN(google-explicit-constructor)
#if TWINBLAST_HAS_OPENCL
  operator cl_mem() const { return reinterpret_cast<cl_mem>(handle_); }
#endif
#if TWINBLAST_HAS_CUDA
  operator CUdeviceptr() const { return handle_; }
#endif
  // NOLINTEND(google-explicit-constructor)

  void Write(size_t offset, const void* source, size_t bytes) const { device_->Write(handle_, offset, source, bytes); }
  void Read(size_t offset, void* target, size_t bytes) const { device_->Read(handle_, offset, target, bytes); }

  template <typename T>
  void Upload(const std::vector<T>& values) const {
    Write(0, values.data(), values.size() * sizeof(T));
  }

  template <typename T = std::byte>
  std::vector<T> Download() const {
    std::vector<T> values(bytes_ / sizeof(T));
    Read(0, values.data(), values.size() * sizeof(T));
    return values;
  }

 private:
  Device* device_;
  size_t bytes_;
  BufferHandle handle_;
};

}  // namespace twinblast::support
