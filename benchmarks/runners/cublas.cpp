// cuBLAS's runner: the default math mode, half summed in float, and results left on the device. With the argument "lt"
// it is cuBLASLt's.

#include <map>
#include <optional>
#include <string_view>

#include "runners/cublaslt.hpp"

#define PEER_S(name) cublasS##name
#define PEER_D(name) cublasD##name
#define PEER_C(name) cublasC##name
#define PEER_Z(name) cublasZ##name

namespace twinblast::benchmark {
namespace {

struct Bound : PeerArguments {
  Bound(const Arguments& x, size_t at, cublasHandle_t on, const support::DeviceArray* pointers)
      : PeerArguments(x, at), handle(on), lists(pointers) {}

  // The pointers to this copy's members of A (0) or C (1).
  Pointer List(size_t which) const {
    return {Operand{*lists, 0, 0}, ((offset - of.offset) / of.step * 2 + which) * of.batch, Type::kD};
  }

  cublasHandle_t handle;
  const support::DeviceArray* lists;
  cublasOperation_t a_op = Operation(of.a_transpose);
  cublasOperation_t b_op = Operation(of.b_transpose);
  cublasSideMode_t side = of.side == clblast::Side::kLeft ? CUBLAS_SIDE_LEFT : CUBLAS_SIDE_RIGHT;
  cublasFillMode_t fill = of.triangle == clblast::Triangle::kLower ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER;
};

using Calls = std::map<std::string, cublasStatus_t (*)(const Bound&)>;

constexpr auto kNonUnit = CUBLAS_DIAG_NON_UNIT;

#define PRODUCT x.handle, x.a_op, x.b_op, x.m, x.n, x.k, x.alpha
#define TRIANGLE x.handle, x.fill, x.a_op, kNonUnit, x.m

cublasStatus_t Solve(const Bound& bound) {
  const Case& c = bound.of;
  const Pointer residual(bound.of.c, bound.offset + c.m, c.type);
  const Pointer norm(bound.of.c, bound.offset + 2 * c.m, c.type);
  const Scalar one(c, 1);
  for (int iteration = 0; iteration < kSolverIterations; ++iteration) {
    Check(REAL_WITH(&, copy, x.handle, x.m, x.b, 1, residual, 1)(bound));
    Check(REAL_WITH(&, gemv, x.handle, CUBLAS_OP_N, x.m, x.m, x.alpha, x.a, x.lda, x.c, 1, one, residual, 1)(bound));
    Check(REAL_WITH(&, axpy, x.handle, x.m, x.alpha, residual, 1, x.c, 1)(bound));
    Check(cublasSetPointerMode(bound.handle, CUBLAS_POINTER_MODE_DEVICE));
    Check(REAL_WITH(&, nrm2, x.handle, x.m, residual, 1, norm)(bound));
    Check(cublasSetPointerMode(bound.handle, CUBLAS_POINTER_MODE_HOST));
  }
  return CUBLAS_STATUS_SUCCESS;
}

const Calls kCalls = {
    {"solver", Solve},
    {"axpy", EVERY(axpy, x.handle, x.m, x.alpha, x.a, 1, x.c, 1)},
    {"copy", EVERY(copy, x.handle, x.m, x.a, 1, x.c, 1)},
    {"scal", EVERY(scal, x.handle, x.m, x.alpha, x.c, 1)},
    {"swap", EVERY(swap, x.handle, x.m, x.b, 1, x.c, 1)},
    {"dot", REAL(dot, x.handle, x.m, x.a, 1, x.b, 1, x.c)},
    {"nrm2", REAL(nrm2, x.handle, x.m, x.a, 1, x.c)},
    {"asum", REAL(asum, x.handle, x.m, x.a, 1, x.c)},
    {"gemv", EVERY(gemv, x.handle, x.a_op, x.m, x.n, x.alpha, x.a, x.lda, x.b, 1, x.beta, x.c, 1)},
    {"gbmv", EVERY(gbmv, x.handle, x.a_op, x.m, x.n, x.band, x.band, x.alpha, x.a, x.lda, x.b, 1, x.beta, x.c, 1)},
    {"symv", REAL(symv, x.handle, x.fill, x.m, x.alpha, x.a, x.lda, x.b, 1, x.beta, x.c, 1)},
    {"sbmv", REAL(sbmv, x.handle, x.fill, x.m, x.band, x.alpha, x.a, x.lda, x.b, 1, x.beta, x.c, 1)},
    {"spmv", REAL(spmv, x.handle, x.fill, x.m, x.alpha, x.a, x.b, 1, x.beta, x.c, 1)},
    {"trmv", EVERY(trmv, TRIANGLE, x.a, x.lda, x.c, 1)},
    {"tbmv", EVERY(tbmv, TRIANGLE, x.band, x.a, x.lda, x.c, 1)},
    {"tpmv", EVERY(tpmv, TRIANGLE, x.a, x.c, 1)},
    {"trsv", EVERY(trsv, TRIANGLE, x.a, x.lda, x.c, 1)},
    {"tbsv", EVERY(tbsv, TRIANGLE, x.band, x.a, x.lda, x.c, 1)},
    {"tpsv", EVERY(tpsv, TRIANGLE, x.a, x.c, 1)},
    {"ger", REAL(ger, x.handle, x.m, x.n, x.alpha, x.a, 1, x.b, 1, x.c, x.ldc)},
    {"syr", REAL(syr, x.handle, x.fill, x.m, x.alpha, x.a, 1, x.c, x.ldc)},
    {"gemm", EVERY(gemm, PRODUCT, x.a, x.lda, x.b, x.ldb, x.beta, x.c, x.ldc)},
    {"gemmstridedbatched", EVERY(gemmStridedBatched, PRODUCT, x.a, x.lda, x.of.a.stride, x.b, x.ldb, x.of.b.stride,
                                 x.beta, x.c, x.ldc, x.of.c.stride, x.of.batch)},
    {"symm", EVERY(symm, x.handle, x.side, x.fill, x.m, x.n, x.alpha, x.a, x.lda, x.b, x.ldb, x.beta, x.c, x.ldc)},
    {"syrk", EVERY(syrk, x.handle, x.fill, x.a_op, x.m, x.k, x.alpha, x.a, x.lda, x.beta, x.c, x.ldc)},
    {"syr2k", EVERY(syr2k, x.handle, x.fill, x.a_op, x.m, x.k, x.alpha, x.a, x.lda, x.b, x.ldb, x.beta, x.c, x.ldc)},
    // In place, as the BLAS defines it.
    {"trmm",
     EVERY(trmm, x.handle, x.side, x.fill, x.a_op, kNonUnit, x.m, x.n, x.alpha, x.a, x.lda, x.c, x.ldc, x.c, x.ldc)},
    {"trsm", EVERY(trsm, x.handle, x.side, x.fill, x.a_op, kNonUnit, x.m, x.n, x.alpha, x.a, x.lda, x.c, x.ldc)},
    {"trsmstridedbatched", EVERY(trsmBatched, x.handle, x.side, x.fill, x.a_op, kNonUnit, x.m, x.n, x.alpha, x.List(0),
                                 x.lda, x.List(1), x.ldc, x.of.batch)},
    // C = alpha op(A) + 0 C, where the sizes are those of C.
    {"omatcopy",
     EVERY(geam, x.handle, x.a_op, CUBLAS_OP_N, x.a_op == CUBLAS_OP_N ? x.m : x.n, x.a_op == CUBLAS_OP_N ? x.n : x.m,
           x.alpha, x.a, x.lda, Scalar(x.of, 0), x.c, x.ldc, x.c, x.ldc)},
};

// For the types that have no functions of their own.
const Calls kNarrowCalls = {
    {"gemm",
     [](const Bound& x) {
       const auto [input, output, sums] = DataTypesOf(x.of);
       return cublasGemmEx(PRODUCT, x.a, input, x.lda, x.b, input, x.ldb, x.beta, x.c, output, x.ldc, sums,
                           CUBLAS_GEMM_DEFAULT);
     }},
    {"gemmstridedbatched",
     [](const Bound& x) {
       const auto [input, output, sums] = DataTypesOf(x.of);
       return cublasGemmStridedBatchedEx(PRODUCT, x.a, input, x.lda, x.of.a.stride, x.b, input, x.ldb, x.of.b.stride,
                                         x.beta, x.c, output, x.ldc, x.of.c.stride, x.of.batch, sums,
                                         CUBLAS_GEMM_DEFAULT);
     }},
};

class Cublas final : public NvidiaLibrary {
 public:
  Cublas() {
    Check(cublasCreate(&handle_));
    Check(cublasSetStream(handle_, stream()));
    Check(cublasSetWorkspace(handle_, workspace(), kWorkspaceBytes));
  }
  ~Cublas() override { cublasDestroy(handle_); }

  std::string Origin() override {
    int version = 0;
    Check(cublasGetVersion(handle_, &version));
    return FileDefining("cublasCreate_v2") + ", version " + std::to_string(version);
  }

  CallOnCopy Bind(const Arguments& arguments) override {
    if (arguments.routine == "trsmstridedbatched") ListMembers(arguments);
    const bool is_reduction = arguments.routine == "dot" || arguments.routine == "nrm2" || arguments.routine == "asum";
    Check(cublasSetPointerMode(handle_, is_reduction ? CUBLAS_POINTER_MODE_DEVICE : CUBLAS_POINTER_MODE_HOST));
    Check(cublasSetMathMode(handle_, arguments.IsTf32() ? CUBLAS_TF32_TENSOR_OP_MATH : CUBLAS_DEFAULT_MATH));
    const auto call = CallFor(SizeOf(arguments.type) < sizeof(float) ? kNarrowCalls : kCalls, arguments);
    return [this, call, &arguments](size_t offset) {
      Check(call(Bound(arguments, offset, handle_, lists_ ? &*lists_ : nullptr)));
    };
  }

 private:
  void ListMembers(const Arguments& x) {
    std::vector<void*> pointers;
    for (size_t copy = 0; copy < x.copies; ++copy) {
      for (const Operand& operand : {x.a, x.c}) {
        for (size_t i = 0; i < x.batch; ++i)
          pointers.push_back(Pointer(operand, x.offset + copy * x.step + i * operand.stride, x.type));
      }
    }
    const size_t bytes = pointers.size() * sizeof(void*);
    lists_.emplace(device(), bytes).Write(0, static_cast<const void*>(pointers.data()), bytes);
  }

  cublasHandle_t handle_ = nullptr;
  std::optional<support::DeviceArray> lists_;
};

}  // namespace
}  // namespace twinblast::benchmark

int main(int argc, char** argv) {
  namespace benchmark = twinblast::benchmark;
  return benchmark::Serve([&]() -> std::unique_ptr<benchmark::Library> {
    if (argc > 1 && std::string_view(argv[1]) == "lt") return std::make_unique<benchmark::CublasLt>();
    return std::make_unique<benchmark::Cublas>();
  });
}
