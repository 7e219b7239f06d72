// Devices that refuse launches, have no memory left, lack double precision or compute wrongly.

#include <cstring>

#include "faults/stand_in.hpp"
#include "harness/gemm_trial.hpp"
#include "level3/problem.hpp"

namespace twinblast::test {
namespace {

int faults_injected = 0;

// What can do without scratch is right. What cannot says so, and has written nothing.
void CheckWithoutScratch(Setting& setting) {
  faults_injected = 0;
  GemmTrial(setting, {16, 12, 60000}).Check();
  CHECK(faults_injected > 0);
  for (const Kind kind : {Kind::kTrsm, Kind::kSyrk}) ProblemTrial(setting, {kind, 300, 40}).Check();
  for (const Kind kind : {Kind::kTrmm, Kind::kSymm}) {
    ProblemTrial call(setting, {kind, 300, 40});
    call.trial.RequireRefusal(StatusCode::kTempBufferAllocFailure, call.routine(), call.arguments());
  }
}

// The groups of the hopper tier's small tiles, and no others, are whole warpgroups and two warps.
bool IsHoppers(size_t group_size) { return group_size > 128 && group_size % 128 != 0; }

void CheckNextTierTakesOver(Setting& setting) {
  faults_injected = 0;
  GemmTrial(setting, {264, 136, 200}).Check();
  CHECK(faults_injected == 1);
  CHECK(LastTier() != "hopper");
}

#if TWINBLAST_HAS_OPENCL
OPENCL_TEST("A call is planned again where the driver says that a kernel is too large", "S", "portable") {
  if (setting.device.facts().nvidia_architecture != 0) return Skip("NVIDIA's kernels are compiled to fit");
  const OpenClStandIn driver(opencl_backend::Driver());
  driver->clGetKernelWorkGroupInfo = [](auto kernel, auto device, auto name, size_t size, void* value,
                                        size_t* written) {
    const cl_int status = OpenClStandIn::real.clGetKernelWorkGroupInfo(kernel, device, name, size, value, written);
    if (name == CL_KERNEL_WORK_GROUP_SIZE) *static_cast<size_t*>(value) = 64;
    return status;
  };
  driver->clEnqueueNDRangeKernel = [](auto queue, auto kernel, auto sides, auto offset, auto items, const size_t* group,
                                      auto... events) {
    faults_injected += *group > 64 ? 1 : 0;
    return OpenClStandIn::real.clEnqueueNDRangeKernel(queue, kernel, sides, offset, items, group, events...);
  };
  faults_injected = 0;
  for (const Kind kind : {Kind::kTrsm, Kind::kTrmm}) ProblemTrial(setting, {kind, 300, 140}).Check();
  CHECK(faults_injected == 0);
}

OPENCL_TEST("A launch that the device refuses falls back to smaller groups", "S", "portable") {
  if (setting.device.facts().nvidia_architecture != 0) return Skip("NVIDIA's kernels are compiled to fit");
  const OpenClStandIn driver(opencl_backend::Driver());
  driver->clEnqueueNDRangeKernel = [](auto queue, auto kernel, auto sides, auto offset, auto items, const size_t* group,
                                      auto... events) {
    if (*group > 64) return CL_OUT_OF_RESOURCES;
    return OpenClStandIn::real.clEnqueueNDRangeKernel(queue, kernel, sides, offset, items, group, events...);
  };
  GemmTrial(setting, {256, 256, 100}).Check();
  ProblemTrial(setting, {Kind::kTrsm, 300, 140}).Check();
  // Here a launch that is refused follows one that was not.
  GemmTrial(setting, {16, 12, 60000}).Check();
}

// As an assembler does that refuses large shared arrays, it fails every program with more than 64 work-items.
OPENCL_TEST("A kernel that does not build gives way to another plan", "SH", "portable mma") {
  const ScopedVariable no_cache("CLBLAST_CACHE_DIR", "/dev/null/none");
  const OpenClStandIn driver(opencl_backend::Driver());
  driver->clCreateProgramWithSource = [](auto context, auto count, const char** texts, auto /*sizes*/, auto status) {
    const bool fails = std::stoi(std::strstr(*texts, "GROUP_SIZE ") + std::strlen("GROUP_SIZE ")) > 64;
    faults_injected += fails ? 1 : 0;
    const char* broken = "no program";
    return OpenClStandIn::real.clCreateProgramWithSource(context, count, fails ? &broken : texts, nullptr, status);
  };
  faults_injected = 0;
  const auto run = [&] {
    GemmTrial(setting, {1024, 512, 100}).Check();
    ProblemTrial(setting, {Kind::kTrmm, 300, 140}).Check();
  };
  run();
  CHECK(faults_injected > 0);
  faults_injected = 0;
  run();
  CHECK(faults_injected == 0);
}

OPENCL_TEST("Without memory for scratch a call is right or refused", "S", kPlainTiers) {
  const OpenClStandIn driver(opencl_backend::Driver());
  driver->clCreateBuffer = [](cl_context, cl_mem_flags, size_t, void*, cl_int* status) -> cl_mem {
    ++faults_injected;
    *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return nullptr;
  };
  CheckWithoutScratch(setting);
}

OPENCL_TEST("A device without double refuses it and runs the rest", "SDCZH", "default") {
  const OpenClStandIn driver(opencl_backend::Driver());
  driver->clGetDeviceInfo = [](cl_device_id device, cl_device_info name, size_t size, void* value, size_t* written) {
    const cl_int status = OpenClStandIn::real.clGetDeviceInfo(device, name, size, value, written);
    char* found = name == CL_DEVICE_EXTENSIONS && value != nullptr
                      ? std::strstr(static_cast<char*>(value), "cl_khr_fp64")
                      : nullptr;
    if (found != nullptr) *found = '_';
    return status;
  };
  GemmTrial gemm(setting, {40, 30, 20});
  if (!IsDouble(setting.type)) return gemm.Check();
  gemm.trial.RequireRefusal(StatusCode::kNoDoublePrecision, gemm.routine(), gemm.arguments());
}

OPENCL_TEST("The next tier takes over where the self-check fails", "H", "hopper") {
  const OpenClStandIn driver(opencl_backend::Driver());
  driver->clEnqueueNDRangeKernel = [](auto queue, auto kernel, auto sides, auto offset, auto items, const size_t* group,
                                      auto... events) {
    if (!IsHoppers(*group))
      return OpenClStandIn::real.clEnqueueNDRangeKernel(queue, kernel, sides, offset, items, group, events...);
    ++faults_injected;
    return clEnqueueMarkerWithWaitList(queue, events...);
  };
  CheckNextTierTakesOver(setting);
}
#endif

#if TWINBLAST_HAS_CUDA
CUDA_TEST("Without memory for scratch a call is right or refused", "S", "portable") {
  const CudaStandIn driver(cuda_backend::Driver());
  // The library's one byte that shows whether the context still exists is no scratch.
  driver->cuMemAlloc = [](CUdeviceptr* address, size_t bytes) {
    if (bytes == 1) return CudaStandIn::real.cuMemAlloc(address, bytes);
    ++faults_injected;
    return CUDA_ERROR_OUT_OF_MEMORY;
  };
  CheckWithoutScratch(setting);
}

CUDA_TEST("The next tier takes over where the self-check fails", "H", "hopper") {
  const CudaStandIn driver(cuda_backend::Driver());
  driver->cuLaunchKernelEx = [](const CUlaunchConfig* config, auto... rest) {
    if (!IsHoppers(config->blockDimX)) return CudaStandIn::real.cuLaunchKernelEx(config, rest...);
    ++faults_injected;
    return CUDA_SUCCESS;
  };
  CheckNextTierTakesOver(setting);
}
#endif

}  // namespace
}  // namespace twinblast::test
