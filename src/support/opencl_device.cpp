#include "support/opencl_device.hpp"

#include <array>
#include <utility>

#include "core/error.hpp"

namespace twinblast::support {
namespace {

// A copy of the shim's table, so that what stands in for the driver there sees the library's calls alone.
const opencl_backend::DriverTable& Driver() {
  static const opencl_backend::DriverTable kEntries = opencl_backend::Driver();
  return kEntries;
}

// Zero where the device does not know the query, as with another vendor's.
template <typename T>
T Info(cl_device_id device, cl_device_info query) {
  T value{};
  opencl_backend::ReadInfo(Driver().clGetDeviceInfo, device, query, value);
  return value;
}

// What list(capacity, items, &count) gives, or nothing if it fails.
template <typename T, typename List>
std::vector<T> Listed(const List& list) {
  cl_uint count = 0;
  if (list(0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<T> items(count);
  CheckOpenCl(list(count, items.data(), nullptr), "listing the devices");
  return items;
}

int Rank(cl_device_id device) {
  const auto type = Info<cl_device_type>(device, CL_DEVICE_TYPE);
  if ((type & CL_DEVICE_TYPE_GPU) == 0) return (type & CL_DEVICE_TYPE_ACCELERATOR) != 0 ? 1 : 0;
  return Info<cl_bool>(device, CL_DEVICE_HOST_UNIFIED_MEMORY) == CL_TRUE ? 2 : 3;
}

cl_mem Memory(BufferHandle buffer) { return reinterpret_cast<cl_mem>(buffer); }

cl_mem NewBuffer(cl_context context, cl_mem_flags flags, size_t bytes) {
  cl_int status = CL_SUCCESS;
  cl_mem buffer = Driver().clCreateBuffer(context, CL_MEM_READ_WRITE | flags, bytes, nullptr, &status);
  CheckOpenCl(status, "clCreateBuffer");
  return buffer;
}

class OpenClLane final : public Lane {
 public:
  // A mapped buffer that the driver allocated is how OpenCL offers pinned memory.
  OpenClLane(cl_context context, cl_command_queue uploads, cl_command_queue downloads)
      : uploads_(uploads), downloads_(downloads), pinned_(NewBuffer(context, CL_MEM_ALLOC_HOST_PTR, kBytes)) {
    cl_int status = CL_SUCCESS;
    staging_ = Driver().clEnqueueMapBuffer(uploads, pinned_.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, kBytes, 0,
                                           nullptr, nullptr, &status);
    CheckOpenCl(status, "mapping a staging buffer");
  }

  ~OpenClLane() override {
    Driver().clEnqueueUnmapMemObject(uploads_, pinned_.get(), staging_, 0, nullptr, nullptr);
    Driver().clFinish(uploads_);
  }

  std::byte* staging() const override { return static_cast<std::byte*>(staging_); }
  void Upload(BufferHandle target, size_t offset, size_t bytes) override {
    Copy(Driver().clEnqueueWriteBuffer, uploads_, target, offset, bytes, "copying to the device");
  }
  void Download(BufferHandle source, size_t offset, size_t bytes) override {
    Copy(Driver().clEnqueueReadBuffer, downloads_, source, offset, bytes, "copying from the device");
  }

 private:
  // A blocking write would promise only that the staging is free again, and the kernels are on another queue.
  template <typename Enqueue>
  void Copy(Enqueue enqueue, cl_command_queue queue, BufferHandle buffer, size_t offset, size_t bytes,
            const char* action) {
    cl_event event = nullptr;
    CheckOpenCl(enqueue(queue, Memory(buffer), CL_FALSE, offset, bytes, staging_, 0, nullptr, &event), action);
    const Owned<cl_event> owner(event);
    CheckOpenCl(Driver().clWaitForEvents(1, &event), action);
  }

  cl_command_queue uploads_;
  cl_command_queue downloads_;
  Owned<cl_mem> pinned_;
  void* staging_ = nullptr;
};

}  // namespace

std::vector<cl_device_id> OpenClDevices(const Choice& choice) {
  std::vector<cl_platform_id> platforms = Listed<cl_platform_id>(Driver().clGetPlatformIDs);
  if (choice.platform && !platforms.empty()) {
    if (*choice.platform >= platforms.size()) {
      Fail(StatusCode::kInvalidValue, "CLBLAST_PLATFORM is %zu; it must be below %zu", *choice.platform,
           platforms.size());
    }
    platforms = {platforms[*choice.platform]};
  }
  std::vector<cl_device_id> devices;
  for (cl_platform_id platform : platforms) {
    const std::vector<cl_device_id> own = Listed<cl_device_id>(
        [&](auto... list) { return Driver().clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, list...); });
    devices.insert(devices.end(), own.begin(), own.end());
  }
  return devices;
}

cl_device_id BestOpenClDevice(const Choice& choice) {
  const std::vector<cl_device_id> devices = OpenClDevices(choice);
  if (devices.empty()) {
    throw NoDevice("no OpenCL platform has a device; install your GPU's OpenCL driver, or pocl-opencl-icd");
  }
  // Among equals the earlier platform wins, since two platforms may list the same card.
  std::vector<int64_t> merits;
  cl_platform_id previous = nullptr;
  int64_t platforms = 0;
  for (cl_device_id device : devices) {
    auto* const platform = Info<cl_platform_id>(device, CL_DEVICE_PLATFORM);
    if (std::exchange(previous, platform) != platform) ++platforms;
    merits.push_back((int64_t{Rank(device)} << 32) - platforms);
  }
  return devices[choice.Among(merits)];
}

OpenClDevice::OpenClDevice(cl_device_id id) : Device(Backend::kOpenCl), id_(id) {
  cl_int status = CL_SUCCESS;
  context_.reset(Driver().clCreateContext(nullptr, 1, &id_, nullptr, nullptr, &status));
  CheckOpenCl(status, "clCreateContext");
  queue_ = NewQueue();

  facts_.name = Info<std::array<char, 1024>>(id_, CL_DEVICE_NAME).data();
  facts_.is_cpu = Rank(id_) == 0;
  facts_.shares_host_memory = facts_.is_cpu || Info<cl_bool>(id_, CL_DEVICE_HOST_UNIFIED_MEMORY) == CL_TRUE;
  facts_.has_double = Info<cl_device_fp_config>(id_, CL_DEVICE_DOUBLE_FP_CONFIG) != 0;
  constexpr cl_uint kNvidia = 0x10de;
  if (Info<cl_uint>(id_, CL_DEVICE_VENDOR_ID) == kNvidia) {
    facts_.nvidia_architecture = 10 * Info<cl_int>(id_, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) +
                                 Info<cl_int>(id_, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
  }
  facts_.memory_bytes = Info<cl_ulong>(id_, CL_DEVICE_GLOBAL_MEM_SIZE);
  facts_.largest_array_bytes = Info<cl_ulong>(id_, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
}

Owned<cl_command_queue> OpenClDevice::NewQueue(cl_command_queue_properties properties) const {
  properties &= Info<cl_command_queue_properties>(id_, CL_DEVICE_QUEUE_PROPERTIES);
  cl_int status = CL_SUCCESS;
  Owned<cl_command_queue> created(Driver().clCreateCommandQueue(context(), id_, properties, &status));
  CheckOpenCl(status, "clCreateCommandQueue");
  return created;
}

std::unique_ptr<Lane> OpenClDevice::NewLane() {
  if (!uploads_) uploads_ = NewQueue();
  if (!downloads_) downloads_ = NewQueue();
  return std::make_unique<OpenClLane>(context(), uploads_.get(), downloads_.get());
}

void OpenClDevice::Finish() { CheckOpenCl(Driver().clFinish(queue()), "clFinish"); }

BufferHandle OpenClDevice::Allocate(size_t bytes) {
  return reinterpret_cast<BufferHandle>(NewBuffer(context(), 0, bytes));
}

void OpenClDevice::Free(BufferHandle buffer) noexcept { Driver().clReleaseMemObject(Memory(buffer)); }

void OpenClDevice::Write(BufferHandle buffer, size_t offset, const void* source, size_t bytes) {
  CheckOpenCl(
      Driver().clEnqueueWriteBuffer(queue(), Memory(buffer), CL_TRUE, offset, bytes, source, 0, nullptr, nullptr),
      "clEnqueueWriteBuffer");
  // A blocking write promises only that the source is free again, and another queue may read the buffer next.
  Finish();
}

void OpenClDevice::Read(BufferHandle buffer, size_t offset, void* target, size_t bytes) {
  CheckOpenCl(
      Driver().clEnqueueReadBuffer(queue(), Memory(buffer), CL_TRUE, offset, bytes, target, 0, nullptr, nullptr),
      "clEnqueueReadBuffer");
}

}  // namespace twinblast::support
