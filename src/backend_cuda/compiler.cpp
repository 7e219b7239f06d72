#include "backend_cuda/compiler.hpp"

#include <cuda.h>
#include <nvrtc.h>

#include <array>
#include <memory>
#include <type_traits>

#include "core/error.hpp"
#include "core/system/shared_library.hpp"

#define TWINBLAST_NVRTC_ENTRIES(X) \
  X(nvrtcCompileProgram)           \
  X(nvrtcCreateProgram)            \
  X(nvrtcDestroyProgram)           \
  X(nvrtcGetCUBIN)                 \
  X(nvrtcGetCUBINSize)             \
  X(nvrtcGetErrorString)           \
  X(nvrtcGetProgramLog)            \
  X(nvrtcGetProgramLogSize)        \
  X(nvrtcVersion)

namespace twinblast::cuda_backend {
namespace {

struct NvrtcTable {
  TWINBLAST_NVRTC_ENTRIES(TWINBLAST_DECLARE_ENTRY)
};

const NvrtcTable& Nvrtc() {
  static const NvrtcTable kTable = [] {
    // The major version that we were built with comes first: it is the one that this machine's driver is known to run.
    const SharedLibrary library(
        {CUDA_VERSION < 13000 ? "libnvrtc.so.12" : "libnvrtc.so.13", "libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so"},
        "install NVRTC from CUDA 12 or later, and put its folder on the library path");
    NvrtcTable table;
    TWINBLAST_NVRTC_ENTRIES(TWINBLAST_BIND_ENTRY)
    return table;
  }();
  return kTable;
}

void CheckNvrtc(nvrtcResult result) {
  if (result != NVRTC_SUCCESS) {
    Fail(StatusCode::kOpenCLBuildProgramFailure, "NVRTC failed with %s", Nvrtc().nvrtcGetErrorString(result));
  }
}

struct DestroyProgram {
  void operator()(nvrtcProgram program) const { Nvrtc().nvrtcDestroyProgram(&program); }
};

}  // namespace

std::string CompilerVersion() {
  int major = 0;
  int minor = 0;
  CheckNvrtc(Nvrtc().nvrtcVersion(&major, &minor));
  return "NVRTC " + std::to_string(major) + '.' + std::to_string(minor);
}

std::string SourceFor(const KernelSpec& spec, int sm) { return spec.Source("kernels/dialect/cuda.cl", sm); }

std::string TargetOption(const KernelSpec& spec, int sm) {
  return "-arch=sm_" + std::to_string(sm) + (spec.sm90a() ? "a" : "");
}

std::string CompileToCubin(const KernelSpec& spec, int sm) {
  const NvrtcTable& nvrtc = Nvrtc();
  nvrtcProgram program = nullptr;
  CheckNvrtc(nvrtc.nvrtcCreateProgram(&program, SourceFor(spec, sm).c_str(), spec.entry(), 0, nullptr, nullptr));
  const std::unique_ptr<std::remove_pointer_t<nvrtcProgram>, DestroyProgram> owner(program);

  const std::string target = TargetOption(spec, sm);
  const std::array options = {target.c_str(), "-w"};
  const nvrtcResult result = nvrtc.nvrtcCompileProgram(program, options.size(), options.data());
  if (result == NVRTC_ERROR_INVALID_OPTION) {
    Fail(StatusCode::kOpenCLBuildProgramFailure,
         "%s cannot compile for sm_%d: install NVRTC from a CUDA release that supports this GPU",
         CompilerVersion().c_str(), sm);
  }
  size_t size = 0;
  if (result != NVRTC_SUCCESS) {
    CheckNvrtc(nvrtc.nvrtcGetProgramLogSize(program, &size));
    std::string log(size, '\0');
    CheckNvrtc(nvrtc.nvrtcGetProgramLog(program, log.data()));
    Fail(StatusCode::kOpenCLBuildProgramFailure, "cannot build %s (%s):\n%s", spec.Describe().c_str(),
         nvrtc.nvrtcGetErrorString(result), log.c_str());
  }
  CheckNvrtc(nvrtc.nvrtcGetCUBINSize(program, &size));
  std::string cubin(size, '\0');
  CheckNvrtc(nvrtc.nvrtcGetCUBIN(program, cubin.data()));
  return cubin;
}

}  // namespace twinblast::cuda_backend
