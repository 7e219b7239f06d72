#include "backend_opencl/kernel.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "core/compile/binary_cache.hpp"
#include "core/compile/sm90a_ptx.hpp"
#include "core/error.hpp"

namespace twinblast::opencl_backend {
namespace {

// Builds programs for one device of a context, which may have others.
class Builder {
 public:
  Builder(cl_context context, cl_device_id device, const DeviceInfo& info, const KernelSpec& spec)
      : context_(context), device_(device), spec_(spec) {
    // Some compilers print their warnings, and the library prints nothing.
    options_ = "-cl-std=CL1.2 -w";
    // A capped kernel does not declare its group's size, and then the driver may allow it no more than this.
    constexpr int kLargestUndeclaredGroup = 256;
    if (info.nvidia_sm != 0 && spec.caps_registers() && spec.group_size() <= kLargestUndeclaredGroup) {
      constexpr int kRegistersPerUnit = 65536;
      const int registers =
          kRegistersPerUnit / static_cast<int>(RoundUp(Index{spec.group_size()} * spec.resident(), 128));
      options_ += " -DREGISTERS_CAPPED -cl-nv-maxrregcount=" + std::to_string(std::min(255, registers / 8 * 8));
    }
  }

  // Offers `load` the binary from a pack or the binary cache, or else gives `take` a program that is newly built.
  PackEntry Obtain(const DeviceInfo& info, const std::function<bool(const std::string&)>& load,
                   const std::function<void(Owned<cl_program>, const std::string&)>& take) const {
    const std::string source = spec_.Source("kernels/dialect/opencl.cl", info.nvidia_sm);
    const std::string target = info.identity + '\n' + options_;
    PackEntry entry("opencl", target, spec_, source);
    if (LoadPacked(entry, load)) return entry;
    LoadOrCompile({spec_, source, target}, load, [&] {
      Owned<cl_program> program = FromSource(source);
      std::string binary = BinaryOf(program.get());
      if (spec_.sm90a()) {
        binary = EnableSm90a(binary);
        program = FromBinary(binary);
      }
      take(std::move(program), binary);
      return binary;
    });
    return entry;
  }

  Owned<cl_program> FromSource(const std::string& source) const {
    const char* text = source.c_str();
    cl_int status = CL_SUCCESS;
    Owned<cl_program> program(Driver().clCreateProgramWithSource(context_, 1, &text, nullptr, &status));
    Check(status, "creating a program");
    Build(program.get());
    return program;
  }

  Owned<cl_program> FromBinary(const std::string& binary) const {
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    const size_t size = binary.size();
    cl_int status = CL_SUCCESS;
    Owned<cl_program> program(
        Driver().clCreateProgramWithBinary(context_, 1, &device_, &size, &bytes, nullptr, &status));
    Check(status, "loading a program");
    Build(program.get());
    return program;
  }

  // Empty if the driver has none to give.
  std::string BinaryOf(cl_program program) const {
    cl_uint count = 0;
    if (!ReadInfo(Driver().clGetProgramInfo, program, CL_PROGRAM_NUM_DEVICES, count)) return {};
    std::vector<cl_device_id> devices(count);
    std::vector<size_t> sizes(count);
    if (!ReadList(program, CL_PROGRAM_DEVICES, devices) || !ReadList(program, CL_PROGRAM_BINARY_SIZES, sizes))
      return {};
    std::vector<std::string> binaries(count);
    std::vector<char*> destinations(count);
    for (cl_uint i = 0; i < count; ++i) {
      binaries[i].resize(sizes[i]);
      destinations[i] = binaries[i].data();
    }
    const auto ours = std::find(devices.begin(), devices.end(), device_);
    if (ours == devices.end() || !ReadList(program, CL_PROGRAM_BINARIES, destinations)) return {};
    return binaries[ours - devices.begin()];
  }

 private:
  template <typename T>
  static bool ReadList(cl_program program, cl_program_info name, std::vector<T>& list) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): some lists are of handles
    return Driver().clGetProgramInfo(program, name, list.size() * sizeof(T), list.data(), nullptr) == CL_SUCCESS;
  }

  void Build(cl_program program) const {
    const cl_int status = Driver().clBuildProgram(program, 1, &device_, options_.c_str(), nullptr, nullptr);
    if (status == CL_SUCCESS) return;
    size_t size = 0;
    Driver().clGetProgramBuildInfo(program, device_, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
    std::vector<char> log(size + 1);
    Driver().clGetProgramBuildInfo(program, device_, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
    Fail(static_cast<StatusCode>(status), "cannot build %s (OpenCL error %d):\n%s", spec_.Describe().c_str(), status,
         log.data());
  }

  cl_context context_;
  cl_device_id device_;
  const KernelSpec& spec_;
  std::string options_;
};

}  // namespace

Kernel::Kernel(cl_context context, cl_device_id device, const DeviceInfo& info, const KernelSpec& spec)
    : entry_(spec.entry()), group_size_(spec.group_size()) {
  const Builder builder(context, device, info, spec);
  Owned<cl_kernel> object;
  const auto adopt = [&](Owned<cl_program> program) {
    program_ = std::move(program);
    object = TakeObject();
  };
  const auto load = [&](const std::string& binary) {
    try {
      adopt(builder.FromBinary(binary));
      return true;
    } catch (const Error&) {
      return false;
    }
  };
  builder.Obtain(info, load,
                 [&](Owned<cl_program> program, const std::string& /*binary*/) { adopt(std::move(program)); });

  const auto asked = [&](cl_kernel_work_group_info name, auto value) {
    Driver().clGetKernelWorkGroupInfo(object.get(), device, name, sizeof value, &value, nullptr);
    return value;
  };
  // NVIDIA's compiler is given the limits that the launch needs, whatever its driver reports.
  is_too_large_ =
      info.nvidia_sm == 0 && (asked(CL_KERNEL_WORK_GROUP_SIZE, group_size_) < group_size_ ||
                              asked(CL_KERNEL_LOCAL_MEM_SIZE, cl_ulong{0}) > static_cast<cl_ulong>(info.pool_bytes));
  GiveObject(std::move(object));
}

// A stored binary is built too, since a driver may finish it then, and keep the result in a cache of its own.
Program Kernel::Precompile(cl_context context, cl_device_id device, const DeviceInfo& info, const KernelSpec& spec) {
  const Builder builder(context, device, info, spec);
  std::string kept;
  const auto load = [&](const std::string& binary) {
    try {
      builder.FromBinary(kept = binary);
      return true;
    } catch (const Error&) {
      return false;
    }
  };
  PackEntry entry = builder.Obtain(info, load, [&](Owned<cl_program>, const std::string& binary) { kept = binary; });
  return {std::move(entry), std::move(kept)};
}

Kernel::~Kernel() {
  for (std::atomic<cl_kernel>& idle : idle_objects_) const Owned<cl_kernel> released(idle);
}

Owned<cl_kernel> Kernel::TakeObject() {
  for (std::atomic<cl_kernel>& idle : idle_objects_) {
    if (cl_kernel object = idle != nullptr ? idle.exchange(nullptr) : nullptr) return Owned<cl_kernel>(object);
  }
  cl_int status = CL_SUCCESS;
  Owned<cl_kernel> object(Driver().clCreateKernel(program_.get(), entry_, &status));
  Check(status, "creating a kernel");
  return object;
}

void Kernel::GiveObject(Owned<cl_kernel> object) {
  for (std::atomic<cl_kernel>& idle : idle_objects_) {
    object.reset(idle.exchange(object.release()));
    if (!object) return;
  }
}

void Kernel::Enqueue(cl_command_queue queue, Index groups, KernelArguments arguments, cl_uint waits,
                     const cl_event* wait_list, cl_event* event) {
  const DriverTable& driver = Driver();
  Owned<cl_kernel> object = TakeObject();
  cl_uint position = 0;
  for (const KernelArgument& argument : arguments) {
    Check(driver.clSetKernelArg(object.get(), position++, argument.size, argument.data), entry_);
  }
  const size_t items = static_cast<size_t>(groups) * group_size_;
  const cl_int status =
      driver.clEnqueueNDRangeKernel(queue, object.get(), 1, nullptr, &items, &group_size_, waits, wait_list, event);
  GiveObject(std::move(object));
  if (status == CL_INVALID_WORK_GROUP_SIZE || status == CL_OUT_OF_RESOURCES) {
    throw LaunchRefused(static_cast<StatusCode>(status), "the device refused to launch " + std::string(entry_));
  }
  Check(status, entry_);
}

}  // namespace twinblast::opencl_backend
