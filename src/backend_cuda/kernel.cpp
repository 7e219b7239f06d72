#include "backend_cuda/kernel.hpp"

#include <array>
#include <string>

#include "backend_cuda/compiler.hpp"
#include "core/compile/binary_cache.hpp"

namespace twinblast::cuda_backend {

Kernel::Kernel(const DeviceInfo& info, const KernelSpec& spec)
    : entry_(spec.entry()),
      group_size_(spec.group_size()),
      pool_bytes_(spec.pool_bytes()),
      starts_early_(spec.starts_early() && info.nvidia_sm >= 90) {
  const DriverTable& driver = Driver();
  const auto load = [&](const std::string& cubin) {
    return driver.cuModuleLoadData(&module_, cubin.data()) == CUDA_SUCCESS;
  };
  const auto compile = [&] {
    std::string cubin = CompileToCubin(spec, info.nvidia_sm);
    Check(driver.cuModuleLoadData(&module_, cubin.data()), "loading a kernel");
    return cubin;
  };
  LoadOrCompile({spec, info, SourceFor(spec, info.nvidia_sm), TargetOption(spec, info.nvidia_sm)}, load, compile);

  CUresult result = driver.cuModuleGetFunction(&function_, module_, entry_);
  if (result == CUDA_SUCCESS && pool_bytes_ > 0) {
    result = driver.cuFuncSetAttribute(function_, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, pool_bytes_);
  }
  if (result != CUDA_SUCCESS) Unload();
  Check(result, "loading a kernel");
}

void Kernel::Precompile(const DeviceInfo& info, const KernelSpec& spec) {
  LoadOrCompile(
      {spec, info, SourceFor(spec, info.nvidia_sm), TargetOption(spec, info.nvidia_sm)},
      [](const std::string&) { return true; }, [&] { return CompileToCubin(spec, info.nvidia_sm); });
}

void Kernel::Unload() { Driver().cuModuleUnload(module_); }

void Kernel::Enqueue(CUstream stream, Index groups, KernelArguments arguments, bool is_captured) const {
  CheckGroupCount(groups);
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
    return Check(Driver().cuLaunchKernelEx(&config, function_, addresses.data(), nullptr), entry_);
  }
  Check(Driver().cuLaunchKernel(function_, static_cast<unsigned>(groups), 1, 1, group_size_, 1, 1, pool_bytes_, stream,
                                addresses.data(), nullptr),
        entry_);
}

}  // namespace twinblast::cuda_backend
