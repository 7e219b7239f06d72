#include "runners/cublaslt.hpp"

#include <numeric>

namespace twinblast::benchmark {
namespace {

// Its GELU is the approximation by tanh.
cublasLtEpilogue_t EpilogueOf(const Case& c) {
  switch (c.activation) {
    case clblast::Activation::kNone: return c.has_bias ? CUBLASLT_EPILOGUE_BIAS : CUBLASLT_EPILOGUE_DEFAULT;
    case clblast::Activation::kRelu: return c.has_bias ? CUBLASLT_EPILOGUE_RELU_BIAS : CUBLASLT_EPILOGUE_RELU;
    case clblast::Activation::kGeluTanh: return c.has_bias ? CUBLASLT_EPILOGUE_GELU_BIAS : CUBLASLT_EPILOGUE_GELU;
    default: throw Lacking();
  }
}

cudaDataType ScaleTypeOf(const DataTypes& types) {
  return types.input == CUDA_R_16F || types.input == CUDA_R_16BF ? CUDA_R_32F : types.output;
}

cublasLtMatrixLayoutOpaque_t LayoutOf(const Arguments& x, const Operand& operand, cudaDataType type) {
  cublasLtMatrixLayoutOpaque_t layout{};
  Check(cublasLtMatrixLayoutInit(&layout, type, operand.ld - x.pad, operand.stride / operand.ld, operand.ld));
  const auto batch = static_cast<int>(x.batch);
  Check(cublasLtMatrixLayoutSetAttribute(&layout, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &batch, sizeof batch));
  Check(cublasLtMatrixLayoutSetAttribute(&layout, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, &operand.stride,
                                         sizeof operand.stride));
  return layout;
}

struct Product : PeerArguments {
  Product(const Arguments& x, cublasLtHandle_t handle)
      : PeerArguments(x, x.offset),
        types(DataTypesOf(x)),
        a_layout(LayoutOf(x, x.a, types.input)),
        b_layout(LayoutOf(x, x.b, types.input)),
        c_layout(LayoutOf(x, x.c, types.output)) {
    Check(cublasLtMatmulDescInit(&description, types.sums, ScaleTypeOf(types)));
    const auto set = [&](cublasLtMatmulDescAttributes_t name, auto value) {
      Check(cublasLtMatmulDescSetAttribute(&description, name, &value, sizeof value));
    };
    set(CUBLASLT_MATMUL_DESC_TRANSA, Operation(x.a_transpose));
    set(CUBLASLT_MATMUL_DESC_TRANSB, Operation(x.b_transpose));
    set(CUBLASLT_MATMUL_DESC_EPILOGUE, EpilogueOf(x));
    if (x.has_bias) set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, static_cast<const void*>(a));

    cublasLtMatmulPreferenceOpaque_t preference{};
    Check(cublasLtMatmulPreferenceInit(&preference));
    const auto prefer = [&](cublasLtMatmulPreferenceAttributes_t name, auto value) {
      Check(cublasLtMatmulPreferenceSetAttribute(&preference, name, &value, sizeof value));
    };
    prefer(CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, kWorkspaceBytes);
    const auto alignment = static_cast<uint32_t>(std::gcd(x.offset * SizeOf(x.type), 256));
    for (const auto name : {CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES,
                            CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES}) {
      prefer(name, alignment);
    }
    int found = 0;
    Check(cublasLtMatmulAlgoGetHeuristic(handle, &description, &a_layout, &b_layout, &c_layout, &c_layout, &preference,
                                         1, &choice, &found));
    if (found == 0) throw Lacking();
  }

  DataTypes types;
  cublasLtMatrixLayoutOpaque_t a_layout, b_layout, c_layout;
  cublasLtMatmulDescOpaque_t description{};
  cublasLtMatmulHeuristicResult_t choice{};
};

}  // namespace

void Check(cublasStatus_t status) {
  if (status == CUBLAS_STATUS_NOT_SUPPORTED) throw Lacking();
  if (status != CUBLAS_STATUS_SUCCESS) throw std::runtime_error(cublasGetStatusString(status));
}

cublasOperation_t Operation(clblast::Transpose transpose) {
  if (transpose == clblast::Transpose::kNo) return CUBLAS_OP_N;
  return transpose == clblast::Transpose::kYes ? CUBLAS_OP_T : CUBLAS_OP_C;
}

DataTypes DataTypesOf(const Case& c) {
  switch (c.type) {
    case Type::kH: return {CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_32F};
    case Type::kBFloat: return {CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F};
    case Type::kInt8: return {CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I};
    case Type::kD: return {CUDA_R_64F, CUDA_R_64F, CUBLAS_COMPUTE_64F};
    case Type::kC: return {CUDA_C_32F, CUDA_C_32F, CUBLAS_COMPUTE_32F};
    case Type::kZ: return {CUDA_C_64F, CUDA_C_64F, CUBLAS_COMPUTE_64F};
    default: return {CUDA_R_32F, CUDA_R_32F, c.IsTf32() ? CUBLAS_COMPUTE_32F_FAST_TF32 : CUBLAS_COMPUTE_32F};
  }
}

CallOnCopy CublasLt::Bind(const Arguments& arguments) {
  if (arguments.routine != "gemm" && arguments.routine != "gemmstridedbatched" && arguments.routine != "matmul")
    throw Lacking();
  return [this, product = Product(arguments, handle_)](size_t offset) mutable {
    const PeerArguments x(product.of, offset);
    Check(cublasLtMatmul(handle_, &product.description, x.alpha, x.a, &product.a_layout, x.b, &product.b_layout, x.beta,
                         x.c, &product.c_layout, x.c, &product.c_layout, &product.choice.algo, workspace(),
                         kWorkspaceBytes, stream()));
  };
}

}  // namespace twinblast::benchmark
