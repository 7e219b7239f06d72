#include "backend_cuda/kernel.hpp"

#include <array>
#include <string>

#include "backend_cuda/compiler.hpp"
#include "backend_cuda/device.hpp"
#include "core/compile/binary_cache.hpp"

namespace twinblast::cuda_backend {
namespace {

void CheckLaunch(CUresult result, const char* entry) {
  if (result == CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES || result == CUDA_ERROR_INVALID_CLUSTER_SIZE) {
    throw LaunchRefused(StatusCode::kOpenCLOutOfResources, "the device refused to launch " + std::string(entry));
  }
  Check(result, entry);
}

PackEntry EntryOf(int sm, const KernelSpec& spec) { return {PackName(sm), "", spec, SourceFor(spec, sm)}; }

// A stored binary is offered to `load`, and a new one given to `take`.
void Obtain(const Compiler& compiler, const KernelSpec& spec, const std::function<bool(const std::string&)>& load,
            const std::function<void(const std::string&)>& take) {
  const std::string source = SourceFor(spec, compiler.target().sm);
  LoadOrCompile({spec, source, compiler.Name() + compiler.OptionFor(spec)}, load, [&] {
    std::string code = compiler.Compile(spec);
    take(code);
    return code;
  });
}

}  // namespace

Kernel::Kernel(const DeviceInfo& info, const KernelSpec& spec)
    : entry_(spec.entry()), group_size_(spec.group_size()), pool_bytes_(spec.pool_bytes()) {
  const DriverTable& driver = Driver();
  const auto load = [&](const std::string& code) {
    return driver.cuModuleLoadData(&module_, code.data()) == CUDA_SUCCESS;
  };
  int target_sm = info.nvidia_sm;
  if (info.stands_in || !HasPack(PackName(target_sm)) || !LoadPacked(EntryOf(target_sm, spec), load)) {
    const Compiler compiler(info.nvidia_sm, DriverRelease());
    target_sm = compiler.target().sm;
    Obtain(info.stands_in ? compiler.ToPtx() : compiler, spec, load,
           [&](const std::string& code) { Check(driver.cuModuleLoadData(&module_, code.data()), "loading a kernel"); });
  }
  starts_early_ = spec.starts_early() && target_sm >= 90;

  CUresult result = driver.cuModuleGetFunction(&function_, module_, entry_);
  if (result == CUDA_SUCCESS && pool_bytes_ > 0) {
    result = driver.cuFuncSetAttribute(function_, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, pool_bytes_);
  }
  if (result != CUDA_SUCCESS) Unload();
  Check(result, "loading a kernel");
}

Program Kernel::Precompile(int sm, int driver_release, const KernelSpec& spec) {
  Program program = {EntryOf(sm, spec), ""};
  const auto keep = [&](const std::string& code) { return !(program.binary = code).empty(); };
  if (!LoadPacked(program.entry, keep)) Obtain(Compiler(sm, driver_release), spec, keep, keep);
  return program;
}

void Kernel::Unload() { Driver().cuModuleUnload(module_); }

void Kernel::Enqueue(CUstream stream, Grid grid, KernelArguments arguments, bool is_captured) const {
  std::array<void*, kMaxKernelArguments>
      addresses;  // NOLINT(cppcoreguidelines-pro-type-member-init): only those that are set are read
  std::size_t count = 0;
  for (const KernelArgument& argument : arguments) addresses.at(count++) = const_cast<void*>(argument.data);
  std::array<CUlaunchAttribute, 2> attributes{};
  CUlaunchConfig config = {static_cast<unsigned>(grid.groups),
                           1,
                           1,
                           static_cast<unsigned>(group_size_),
                           1,
                           1,
                           static_cast<unsigned>(pool_bytes_),
                           stream,
                           attributes.data(),
                           0};
  const auto add = [&](CUlaunchAttributeID id) -> CUlaunchAttributeValue& {
    CUlaunchAttribute& attribute = attributes.at(config.numAttrs++);
    attribute.id = id;
    return attribute.value;
  };
  if (starts_early_ && (!is_captured || starts_early_in_graphs_)) {
    add(CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION).programmaticStreamSerializationAllowed = 1;
  }
  if (grid.cluster > 1)
    add(CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION).clusterDim = {static_cast<unsigned>(grid.cluster), 1, 1};
  CheckLaunch(Driver().cuLaunchKernelEx(&config, function_, addresses.data(), nullptr), entry_);
}

}  // namespace twinblast::cuda_backend
