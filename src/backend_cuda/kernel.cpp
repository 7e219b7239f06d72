#include "backend_cuda/kernel.hpp"

#include <array>
#include <string>

#include "backend_cuda/compiler.hpp"
#include "core/compile/binary_cache.hpp"

namespace twinblast::cuda_backend {
namespace {

void CheckLaunch(CUresult result, const char* entry) {
  if (result == CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES) {
    throw LaunchRefused(StatusCode::kOpenCLOutOfResources, "the device refused to launch " + std::string(entry));
  }
  Check(result, entry);
}

}  // namespace

Kernel::Kernel(const DeviceInfo& info, const KernelSpec& spec)
    : entry_(spec.entry()), group_size_(spec.group_size()), pool_bytes_(spec.pool_bytes()) {
  const DriverTable& driver = Driver();
  const Compiler compiler(info.nvidia_sm, DriverRelease());
  starts_early_ = spec.starts_early() && compiler.target().sm >= 90;
  const auto load = [&](const std::string& code) {
    return driver.cuModuleLoadData(&module_, code.data()) == CUDA_SUCCESS;
  };
  const auto compile = [&] {
    std::string code = compiler.Compile(spec);
    Check(driver.cuModuleLoadData(&module_, code.data()), "loading a kernel");
    return code;
  };
  LoadOrCompile({spec, info, compiler.SourceOf(spec), compiler.OptionFor(spec)}, load, compile);

  CUresult result = driver.cuModuleGetFunction(&function_, module_, entry_);
  if (result == CUDA_SUCCESS && pool_bytes_ > 0) {
    result = driver.cuFuncSetAttribute(function_, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, pool_bytes_);
  }
  if (result != CUDA_SUCCESS) Unload();
  Check(result, "loading a kernel");
}

void Kernel::Precompile(const DeviceInfo& info, const KernelSpec& spec) {
  const Compiler compiler(info.nvidia_sm, DriverRelease());
  LoadOrCompile(
      {spec, info, compiler.SourceOf(spec), compiler.OptionFor(spec)}, [](const std::string&) { return true; },
      [&] { return compiler.Compile(spec); });
}

void Kernel::Unload() { Driver().cuModuleUnload(module_); }

void Kernel::Enqueue(CUstream stream, Index groups, KernelArguments arguments, bool is_captured) const {
  std::array<void*, kMaxKernelArguments> addresses{};
  std::size_t count = 0;
  for (const KernelArgument& argument : arguments) addresses.at(count++) = const_cast<void*>(argument.data);
  // In a graph an early start is a kind of edge that older drivers lack.
  if (starts_early_ && !is_captured) {
    CUlaunchAttribute early = {};
    early.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION;
    early.value.programmaticStreamSerializationAllowed = 1;
    const CUlaunchConfig config = {static_cast<unsigned>(groups),
                                   1,
                                   1,
                                   static_cast<unsigned>(group_size_),
                                   1,
                                   1,
                                   static_cast<unsigned>(pool_bytes_),
                                   stream,
                                   &early,
                                   1};
    return CheckLaunch(Driver().cuLaunchKernelEx(&config, function_, addresses.data(), nullptr), entry_);
  }
  CheckLaunch(Driver().cuLaunchKernel(function_, static_cast<unsigned>(groups), 1, 1, group_size_, 1, 1, pool_bytes_,
                                      stream, addresses.data(), nullptr),
              entry_);
}

}  // namespace twinblast::cuda_backend
