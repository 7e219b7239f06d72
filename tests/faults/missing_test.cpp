// Machines that lack a library which we open at first use.

#include <fstream>

#include "core/error.hpp"
#include "core/system/shared_library.hpp"
#include "harness/child.hpp"
#include "harness/harness.hpp"
#if TWINBLAST_HAS_CUDA
#include "backend_cuda/compiler.hpp"
#include "support/cuda_device.hpp"
#endif

namespace twinblast::test {
namespace {

void CheckAdvises(StatusCode status, const char* advice) {
  const std::string message = LastErrorMessage();
  CAPTURE(message);
  CHECK(status == StatusCode::kInvalidOperation);
  CHECK(message.find(advice) != std::string::npos);
}

TEST_CASE("A missing library gives a status and says what to install") {
  CheckAdvises(Guarded("Gemm", [] { SharedLibrary({{"libabsent.so.1"}, "install it"}); }), "install it");
}

#if TWINBLAST_HAS_CUDA
// Empty files at the head of the library path end the loader's search.
void RequireChildPassesWithout(std::initializer_list<const char*> libraries) {
  const TemporaryFolder folder;
  for (const char* library : libraries) REQUIRE(std::ofstream(folder.path() / library).good());
  const char* path = std::getenv("LD_LIBRARY_PATH");
  const ScopedVariable hidden("LD_LIBRARY_PATH", folder.path().string() + ':' + (path != nullptr ? path : ""));
  RequireChildPasses("without");
}

void RequireChildPassesWithoutNvrtc() {
  RequireChildPassesWithout({"libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so"});
}

TEST_CASE("Without a CUDA driver a call says what to install") {
  if (ChildRole().empty()) return RequireChildPassesWithout({"libcuda.so.1"});
  int unused = 0;
  CheckAdvises(clblast::Scal<float>(1, 2, CUdeviceptr{256}, 0, 1, reinterpret_cast<CUcontext>(&unused), 0),
               "install an NVIDIA driver");
}

TEST_CASE("Without NVRTC the compiler says what to install") {
  if (ChildRole().empty()) return RequireChildPassesWithoutNvrtc();
  CheckAdvises(Guarded("Gemm", [] { cuda_backend::Compiler(90, 13000); }), "install NVRTC");
}

CUDA_TEST("Without NVRTC a call says what to install", "S", "default") {
  if (ChildRole().empty()) return RequireChildPassesWithoutNvrtc();
  const support::CudaDevice& device = support::AsCuda(setting.device);
  const support::DeviceArray x(setting.device, sizeof(float));
  CheckAdvises(clblast::Scal<float>(1, 2, CUdeviceptr{x.handle()}, 0, 1, device.context(), device.id()),
               "install NVRTC");
}
#endif

}  // namespace
}  // namespace twinblast::test
