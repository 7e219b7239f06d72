#include "support/opencl_device.hpp"

#include <CL/cl_ext.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <vector>

namespace twinblast::support {
namespace {

// Zero where the device does not know the query, as with another vendor's.
template <typename T>
T Info(cl_device_id device, cl_device_info query) {
  T value{};
  clGetDeviceInfo(device, query, sizeof value, &value, nullptr);
  return value;
}

// The item whose number the environment variable holds, or all items where it is not set.
template <typename T>
std::vector<T> Chosen(const std::vector<T>& items, const char* variable) {
  const char* choice = std::getenv(variable);
  if (choice == nullptr || *choice == '\0') return items;
  for (size_t i = 0; i < items.size(); ++i) {
    if (std::to_string(i) == choice) return {items[i]};
  }
  throw std::runtime_error(std::string(variable) + " is '" + choice + "', but must be a number below " +
                           std::to_string(items.size()));
}

int Rank(cl_device_id device) {
  const auto type = Info<cl_device_type>(device, CL_DEVICE_TYPE);
  if ((type & CL_DEVICE_TYPE_GPU) == 0) return (type & CL_DEVICE_TYPE_ACCELERATOR) != 0 ? 1 : 0;
  // A card with memory of its own is faster than the GPU in the processor.
  return Info<cl_bool>(device, CL_DEVICE_HOST_UNIFIED_MEMORY) == CL_TRUE ? 2 : 3;
}

cl_mem Memory(BufferHandle buffer) { return reinterpret_cast<cl_mem>(buffer); }

}  // namespace

std::vector<cl_device_id> OpenClDevices() {
  cl_uint count = 0;
  if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<cl_platform_id> platforms(count);
  CheckOpenCl(clGetPlatformIDs(count, platforms.data(), nullptr), "clGetPlatformIDs");

  std::vector<cl_device_id> devices;
  for (cl_platform_id platform : Chosen(platforms, "CLBLAST_PLATFORM")) {
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS || count == 0) continue;
    const size_t first = devices.size();
    devices.resize(first + count);
    CheckOpenCl(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, &devices[first], nullptr), "clGetDeviceIDs");
  }
  return devices;
}

cl_device_id BestOpenClDevice() {
  const std::vector<cl_device_id> all = OpenClDevices();
  if (all.empty())
    throw NoDevice("no OpenCL platform has a device; install your GPU's OpenCL driver, or pocl-opencl-icd");
  const std::vector<cl_device_id> chosen = Chosen(all, "CLBLAST_DEVICE");
  return *std::max_element(chosen.begin(), chosen.end(), [](auto a, auto b) { return Rank(a) < Rank(b); });
}

void CheckOpenCl(cl_int status, const char* function) {
  if (status != CL_SUCCESS) throw std::runtime_error(std::string(function) + " returned " + std::to_string(status));
}

OpenClDevice::OpenClDevice(cl_device_id id) : Device(Backend::kOpenCl), id_(id) {
  cl_int status = CL_SUCCESS;
  context_.reset(clCreateContext(nullptr, 1, &id_, nullptr, nullptr, &status));
  CheckOpenCl(status, "clCreateContext");
  queue_ = NewQueue();

  facts_.name = Info<std::array<char, 1024>>(id_, CL_DEVICE_NAME).data();
  facts_.is_cpu = Rank(id_) == 0;
  facts_.has_double = Info<cl_device_fp_config>(id_, CL_DEVICE_DOUBLE_FP_CONFIG) != 0;
  constexpr cl_uint kNvidia = 0x10de;
  if (Info<cl_uint>(id_, CL_DEVICE_VENDOR_ID) == kNvidia) {
    facts_.nvidia_architecture = 10 * Info<cl_int>(id_, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) +
                                 Info<cl_int>(id_, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
  }
  facts_.largest_array_bytes = Info<cl_ulong>(id_, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
}

Owned<cl_command_queue> OpenClDevice::NewQueue(cl_command_queue_properties properties) const {
  properties &= Info<cl_command_queue_properties>(id_, CL_DEVICE_QUEUE_PROPERTIES);
  cl_int status = CL_SUCCESS;
  Owned<cl_command_queue> created(clCreateCommandQueue(context(), id_, properties, &status));
  CheckOpenCl(status, "clCreateCommandQueue");
  return created;
}

void OpenClDevice::Finish() { CheckOpenCl(clFinish(queue()), "clFinish"); }

BufferHandle OpenClDevice::Allocate(size_t bytes) {
  cl_int status = CL_SUCCESS;
  cl_mem buffer = clCreateBuffer(context(), CL_MEM_READ_WRITE, bytes, nullptr, &status);
  CheckOpenCl(status, "clCreateBuffer");
  return reinterpret_cast<BufferHandle>(buffer);
}

void OpenClDevice::Free(BufferHandle buffer) noexcept { clReleaseMemObject(Memory(buffer)); }

void OpenClDevice::Write(BufferHandle buffer, size_t offset, const void* source, size_t bytes) {
  CheckOpenCl(clEnqueueWriteBuffer(queue(), Memory(buffer), CL_TRUE, offset, bytes, source, 0, nullptr, nullptr),
              "clEnqueueWriteBuffer");
  // A blocking write promises only that the source is free again, and another queue may read the buffer next.
  Finish();
}

void OpenClDevice::Read(BufferHandle buffer, size_t offset, void* target, size_t bytes) {
  CheckOpenCl(clEnqueueReadBuffer(queue(), Memory(buffer), CL_TRUE, offset, bytes, target, 0, nullptr, nullptr),
              "clEnqueueReadBuffer");
}

}  // namespace twinblast::support
