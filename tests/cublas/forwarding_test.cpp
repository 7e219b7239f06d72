// Which calls go to cuBLAS, and what the others take from their handle.

#include <thread>

#include "cublas/scene.hpp"
#include "harness/child.hpp"

namespace twinblast::test {
namespace {

// A valid product that nothing computes.
struct Offer : Scene {
  Offer() { device.canned = CLBlastSuccess; }

  cublasStatus_t Run() const {
    return cublasGemmStridedBatchedEx(used_handle, of_a, CUBLAS_OP_N, m, side, side, alpha, a, a_type, a_ld, a_stride,
                                      device.arena, b_type, side, 0, alpha, device.arena, c_type, side, 1LL << 33,
                                      count, compute, algorithm);
  }
  bool IsOurs() const { return Run() == CUBLAS_STATUS_SUCCESS; }

  cublasHandle_t used_handle = handle;
  cublasOperation_t of_a = CUBLAS_OP_N;
  int side = 256, m = 256, a_ld = 256, count = 1;
  long long a_stride = 0;
  const void* alpha = Factor();
  const void* a = device.arena;
  cudaDataType a_type = CUDA_R_32F, b_type = CUDA_R_32F, c_type = CUDA_R_32F;
  cublasComputeType_t compute = CUBLAS_COMPUTE_32F;
  cublasGemmAlgo_t algorithm = CUBLAS_GEMM_DEFAULT;
};

template <typename Change>
bool IsForwarded(const Change& change) {
  Offer offer;
  change(offer);
  return offer.Run() == kForwarded;
}

void MakeInt8(Offer& offer) {
  offer.a_type = offer.b_type = CUDA_R_8I;
  offer.c_type = CUDA_R_32I;
  offer.compute = CUBLAS_COMPUTE_32I;
}

OPENCL_TEST("Invalid and empty and unknown calls go to cuBLAS", "S", "default") {
  REQUIRE(Offer().IsOurs());
  CHECK(IsForwarded([](Offer& o) { o.used_handle = nullptr; }));
  CHECK(IsForwarded([](Offer& o) { o.of_a = CUBLAS_OP_CONJG; }));
  CHECK(IsForwarded([](Offer& o) { o.m = -1; }));
  CHECK(IsForwarded([](Offer& o) { o.m = 0; }));
  CHECK(IsForwarded([](Offer& o) { o.a_ld = 255; }));
  CHECK(IsForwarded([](Offer& o) { o.a_stride = -1; }));
  CHECK(IsForwarded([](Offer& o) { o.count = 0; }));
  CHECK(IsForwarded([](Offer& o) { o.alpha = nullptr; }));
  CHECK(IsForwarded([](Offer& o) { o.a = nullptr; }));
  CHECK(IsForwarded([](Offer& o) { o.a_type = CUDA_R_16F; }));
  CHECK(IsForwarded([](Offer& o) { o.a_type = o.b_type = CUDA_R_8F_E4M3; }));
  CHECK(IsForwarded([](Offer& o) { o.a_type = o.b_type = CUDA_R_8I; }));
  CHECK(IsForwarded([](Offer& o) { o.c_type = CUDA_R_16F; }));
  CHECK(IsForwarded([](Offer& o) { o.compute = CUBLAS_COMPUTE_64F; }));
  CHECK(IsForwarded([](Offer& o) { o.compute = CUBLAS_COMPUTE_32F_PEDANTIC; }));
  CHECK(IsForwarded([](Offer& o) { o.algorithm = CUBLAS_GEMM_ALGO3; }));
  CHECK_FALSE(IsForwarded(MakeInt8));
  CHECK(IsForwarded([](Offer& o) { MakeInt8(o), o.a_ld = 257; }));
  CHECK(IsForwarded([](Offer& o) { cublasSetMathMode(o.handle, CUBLAS_PEDANTIC_MATH); }));
  CHECK(IsForwarded([](Offer& o) { cublasSetSmCountTarget(o.handle, 8); }));
  CHECK_FALSE(
      IsForwarded([](Offer& o) { cublasSetMathMode(o.handle, CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION); }));

  Offer o;
  const Address x = o.Random(1);
  const cublasFillMode_t lower = CUBLAS_FILL_MODE_LOWER;
  CHECK(cublasSaxpy(o.handle, 4, x, x, -1, x, 1) == kForwarded);
  CHECK(cublasSgbmv(o.handle, CUBLAS_OP_N, 4, 4, 1, 1, x, x, 2, x, 1, x, x, 1) == kForwarded);
  CHECK(cublasSsyrk(o.handle, CUBLAS_FILL_MODE_FULL, CUBLAS_OP_N, 4, 4, x, x, 4, x, x, 4) == kForwarded);
  CHECK(cublasCsyrk(o.handle, lower, CUBLAS_OP_C, 4, 4, x, x, 4, x, x, 4) == kForwarded);
  CHECK(cublasCherk(o.handle, lower, CUBLAS_OP_T, 4, 4, x, x, 4, x, x, 4) == kForwarded);
  CHECK(cublasStrsm(o.handle, CUBLAS_SIDE_RIGHT, lower, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, 2, 4, x, x, 2, x, 2) ==
        kForwarded);
}

OPENCL_TEST("A forwarded call arrives as it was made", "S", "default") {
  Offer o;
  o.m = -3;
  o.a_stride = (1LL << 40) + 1;
  o.count = 7;
  o.algorithm = CUBLAS_GEMM_ALGO3;
  REQUIRE(o.Run() == kForwarded);
  const MockCall& call = *MockLastCall();
  CHECK(call.name == std::string("cublasGemmStridedBatchedEx"));
  CHECK(call.arguments[0] == reinterpret_cast<uintptr_t>(o.handle));
  CHECK(static_cast<int>(call.arguments[3]) == -3);
  CHECK(call.arguments[6] == reinterpret_cast<uintptr_t>(o.alpha));
  CHECK(call.arguments[10] == (1ULL << 40) + 1);
  CHECK(call.arguments[19] == 1ULL << 33);
  CHECK(static_cast<int>(call.arguments[20]) == 7);
  CHECK(static_cast<int>(call.arguments[22]) == CUBLAS_GEMM_ALGO3);

  REQUIRE(cublasSaxpy_64(o.handle, 1LL << 35, nullptr, nullptr, -(1LL << 34), nullptr, 1) == kForwarded);
  CHECK(call.name == std::string("cublasSaxpy_v2_64"));
  CHECK(call.arguments[1] == 1ULL << 35);
  CHECK(static_cast<int64_t>(call.arguments[4]) == -(1LL << 34));
}

OPENCL_TEST("What cuBLAS calls while it serves a forwarded call stays its own", "S", "default") {
  static bool was_forwarded = false;
  Offer o;
  o.m = 0;
  MockLastCall()->during = [] { was_forwarded = Offer().Run() == kForwarded; };
  CHECK(o.Run() == kForwarded);
  CHECK(was_forwarded);
  CHECK(Offer().IsOurs());
}

OPENCL_TEST("A call has its own handle's stream and workspace, on any thread", "S", "default") {
  Offer o;
  Offer other;
  const auto workspace = [](const Offer& offer) {
    REQUIRE(offer.IsOurs());
    return offer.device.workspace_bytes;
  };
  cublasSetStream(o.handle, cudaStreamPerThread);
  CHECK(workspace(o) == std::nullopt);
  CHECK(o.device.stream == cudaStreamPerThread);

  std::thread([&] { cublasSetWorkspace(o.handle, o.device.arena, 4096); }).join();
  CHECK(workspace(o) == 4096);
  CHECK(workspace(other) == std::nullopt);
  CHECK(other.device.stream == nullptr);
  CHECK(cublasSetWorkspace(o.handle, o.device.arena + 4, 512) == CUBLAS_STATUS_INVALID_VALUE);
  CHECK(workspace(o) == 4096);
  cublasSetWorkspace(o.handle, nullptr, 0);
  CHECK(workspace(o) == 0);
  cublasSetStream(o.handle, nullptr);
  CHECK(workspace(o) == std::nullopt);

  cublasSetWorkspace(o.handle, o.device.arena, 4096);
  cublasDestroy(o.handle);
  cublasCreate(&o.handle);
  o.used_handle = o.handle;
  CHECK(workspace(o) == std::nullopt);
}

OPENCL_TEST("cuBLAS gets what the library refuses, and all of a function that has no compiler", "S", "default") {
  Offer o;
  const Address x = o.Random(1);
  const auto run = [&] { return cublasSaxpy(o.handle, 1, x, x, 1, x, 1); };
  o.device.has_context = false;
  CHECK(run() == kForwarded);
  o.device.has_context = true;
  o.device.canned = CLBlastInsufficientMemoryTemp;
  CHECK(run() == kForwarded);
  o.device.canned = CLBlastSuccess;
  CHECK(run() == CUBLAS_STATUS_SUCCESS);

  o.device.canned = CLBlastInvalidOperation;
  CHECK(run() == kForwarded);
  o.device.canned = CLBlastSuccess;
  CHECK(run() == kForwarded);
  CHECK(o.IsOurs());
}

OPENCL_TEST("By default a call is ours where we are faster on a measured card", "S", "default") {
  if (ChildRole().empty()) {
    const ScopedVariable log("CLBLAST_LOG", "1");
    const std::string output = RequireChildPasses("faster");
    const std::string counts =
        ": 2 on Twinblast, 5 on cuBLAS: 1 not known to us, 3 not faster here, 1 on a card that is not measured\n";
    CHECK(output == "[twinblast] cublasGemmStridedBatchedEx" + counts + "[twinblast] In all" + counts);
    return;
  }
  CHECK(Offer().IsOurs());
  CHECK(IsForwarded([](Offer& o) { o.m = 0; }));
  CHECK(IsForwarded([](Offer& o) { o.m = 1; }));
  CHECK(IsForwarded([](Offer& o) { cublasSetMathMode(o.handle, CUBLAS_TF32_TENSOR_OP_MATH); }));
  CHECK(IsForwarded([](Offer& o) { o.compute = CUBLAS_COMPUTE_32F_FAST_16BF; }));
  CHECK_FALSE(IsForwarded([](Offer& o) { o.algorithm = CUBLAS_GEMM_DEFAULT_TENSOR_OP; }));
  CHECK(IsForwarded([](Offer& o) { o.device.is_measured_card = false; }));
}

OPENCL_TEST("CLBLAST_CUBLAS gives us every card or no call", "S", "default") {
  if (!ChildRole().empty()) {
    CHECK(Offer().Run() == kForwarded);
    return;
  }
  CHECK_FALSE(IsForwarded([](Offer& o) { o.device.is_measured_card = false; }));
  CHECK(RequireChildPasses("none").empty());
  CHECK(RequireChildPasses("some") ==
        "[twinblast] CLBLAST_CUBLAS is 'some'; it must be faster, all or none. cuBLAS gets every call.\n");
}

}  // namespace
}  // namespace twinblast::test
