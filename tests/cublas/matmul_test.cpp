// cublasLtMatmul, with the real cuBLASLt's descriptors.

#include "cublas/scene.hpp"

namespace twinblast::test {
namespace {

constexpr int kM = 5;
constexpr int kN = 6;
constexpr int kK = 4;
constexpr int64_t kStride = 128;

struct LtMatrix {
  LtMatrix(Scene& scene, Type type, int rows, int columns, int leading)
      : array(scene.Random(2 * kStride, type)), ld(leading) {
    cublasLtMatrixLayoutCreate(&layout, DataTypeOf(type), rows, columns, ld);
  }
  LtMatrix(const LtMatrix&) = delete;
  LtMatrix& operator=(const LtMatrix&) = delete;
  ~LtMatrix() { cublasLtMatrixLayoutDestroy(layout); }

  template <typename T>
  void Set(cublasLtMatrixLayoutAttribute_t attribute, T value) const {
    REQUIRE(cublasLtMatrixLayoutSetAttribute(layout, attribute, &value, sizeof value) == CUBLAS_STATUS_SUCCESS);
  }

  DeviceData& array;
  int ld;
  cublasLtMatrixLayout_t layout = nullptr;
};

// D = A^T B, as PyTorch's linear layers have it.
struct LtProduct : Scene {
  explicit LtProduct(Type data) : Scene(data), type(data) {
    cublasLtMatmulDescCreate(&descriptor, support::IsDouble(type) ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32F,
                             DataTypeOf(alpha.type));
    Set(CUBLASLT_MATMUL_DESC_TRANSA, CUBLAS_OP_T);
  }
  LtProduct(const LtProduct&) = delete;
  LtProduct& operator=(const LtProduct&) = delete;
  ~LtProduct() { cublasLtMatmulDescDestroy(descriptor); }

  template <typename T>
  void Set(cublasLtMatmulDescAttributes_t attribute, T value) const {
    REQUIRE(cublasLtMatmulDescSetAttribute(descriptor, attribute, &value, sizeof value) == CUBLAS_STATUS_SUCCESS);
  }

  void Fuse(cublasLtEpilogue_t epilogue) const {
    Set(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
    Set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias.address);
  }

  cublasStatus_t Run(const void* addend, cublasLtMatrixLayout_t addend_layout) const {
    return cublasLtMatmul(reinterpret_cast<cublasLtHandle_t>(handle), descriptor, alpha, a.array, a.layout, b.array,
                          b.layout, beta, addend, addend_layout, d.array, d.layout, nullptr, workspace, workspace_bytes,
                          stream);
  }
  cublasStatus_t Run() const { return Run(c.array, c.layout); }

  // Sets what a member of D should hold to finish(row, the sum).
  template <typename Finish>
  void Expect(const LtMatrix& addend, size_t member, const Finish& finish) {
    std::vector<Number> sums(addend.array.data(member * kStride), addend.array.data((member + 1) * kStride));
    cblas_zgemm(CblasColMajor, CblasTrans, CblasNoTrans, kM, kN, kK, alpha.data(), a.array.data(member * kStride), a.ld,
                b.array.data(member * kStride), b.ld, beta.data(), sums.data(), addend.ld);
    for (size_t j = 0; j < kN; ++j) {
      for (size_t i = 0; i < kM; ++i)
        *d.array.data(member * kStride + j * d.ld + i) = finish(i, sums[j * addend.ld + i]);
    }
  }
  void Expect(const LtMatrix& addend) {
    Expect(addend, 0, [](size_t /*row*/, Number sum) { return sum; });
  }

  Type type;
  DeviceData &alpha = Factor(ScalarType(type)), &beta = Factor(ScalarType(type)), &bias = Random(2 * kStride);
  LtMatrix a{*this, type, kK, kM, 8}, b{*this, type, kK, kN, 9}, c{*this, type, kM, kN, 10}, d{*this, type, kM, kN, 11};
  cublasLtMatmulDesc_t descriptor = nullptr;
  void* workspace = nullptr;
  size_t workspace_bytes = 0;
  cudaStream_t stream = nullptr;
};

OPENCL_TEST("cublasLtMatmul adds C in place, or has none", "SZB", "default") {
  LtProduct p(setting.type);
  p.Expect(p.d);
  p.RequireRight(p.Run(p.d.array, p.d.layout));
  CHECK(p.Run(nullptr, p.d.layout) == kForwarded);
  p.beta.Set(0, 0);
  p.Expect(p.d);
  p.RequireRight(p.Run(nullptr, p.d.layout));
}

OPENCL_TEST("cublasLtMatmul adds another C and a bias for each row, and applies ReLU or GELU", "SB", "default") {
  const auto gelu = [](double x) { return x * (1 + std::tanh(std::sqrt(2 / M_PI) * (x + 0.044715 * x * x * x))) / 2; };
  for (const cublasLtEpilogue_t epilogue :
       {CUBLASLT_EPILOGUE_DEFAULT, CUBLASLT_EPILOGUE_BIAS, CUBLASLT_EPILOGUE_RELU, CUBLASLT_EPILOGUE_RELU_BIAS,
        CUBLASLT_EPILOGUE_GELU, CUBLASLT_EPILOGUE_GELU_BIAS}) {
    CAPTURE(epilogue);
    LtProduct p(setting.type);
    p.alpha.Set(0, 0.25);
    p.Fuse(epilogue);
    p.Expect(p.c, 0, [&](size_t row, Number sum) {
      const double x = sum.real() + ((epilogue & CUBLASLT_EPILOGUE_BIAS) != 0 ? p.bias.data(row)->real() : 0);
      if ((epilogue & CUBLASLT_EPILOGUE_GELU) != 0) return gelu(x);
      return (epilogue & CUBLASLT_EPILOGUE_RELU) != 0 ? std::max(x, 0.0) : x;
    });
    p.RequireRight(p.Run());
  }
}

OPENCL_TEST("cublasLtMatmul takes batches, scalars on the device, a stream and a workspace", "S", "default") {
  LtProduct p(setting.type);
  for (const LtMatrix* matrix : {&p.a, &p.b, &p.c, &p.d}) {
    matrix->Set(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, int32_t{2});
    matrix->Set(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, kStride);
  }
  p.Fuse(CUBLASLT_EPILOGUE_BIAS);
  p.Set(CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE, int64_t{7});
  p.Set(CUBLASLT_MATMUL_DESC_POINTER_MODE, CUBLASLT_POINTER_MODE_DEVICE);
  p.stream = cudaStreamPerThread;
  p.workspace = p.device.arena;
  p.workspace_bytes = 4096;
  for (size_t member = 0; member < 2; ++member) {
    p.Expect(p.c, member, [&](size_t row, Number sum) { return sum + *p.bias.data(7 * member + row); });
  }
  p.RequireRight(p.Run());
  CHECK(p.device.stream == cudaStreamPerThread);
  CHECK(p.device.workspace_bytes == 4096);
}

OPENCL_TEST("cublasLtMatmul takes row-major matrices", "S", "default") {
  LtProduct p(setting.type);
  for (const LtMatrix* matrix : {&p.a, &p.b, &p.d}) matrix->Set(CUBLASLT_MATRIX_LAYOUT_ORDER, CUBLASLT_ORDER_ROW);
  cblas_zgemm(CblasRowMajor, CblasTrans, CblasNoTrans, kM, kN, kK, p.alpha.data(), p.a.array.data(), p.a.ld,
              p.b.array.data(), p.b.ld, p.beta.data(), p.d.array.data(), p.d.ld);
  p.RequireRight(p.Run(p.d.array, p.d.layout));
}

// E4M3 times E4M3 into float, with k of two blocks. Every element is 1 or 2.
struct Float8Product : LtProduct {
  static constexpr size_t kRows = 132;
  static constexpr size_t kColumns = 4;
  static constexpr size_t kDepth = 144;

  Float8Product() : LtProduct(Type::kS) {
    for (const auto& [matrix, rows, columns] :
         {std::tuple{&a, kDepth, kRows}, {&b, kDepth, kColumns}, {&d, kRows, kColumns}}) {
      if (matrix != &d) matrix->Set(CUBLASLT_MATRIX_LAYOUT_TYPE, CUDA_R_8F_E4M3);
      matrix->Set(CUBLASLT_MATRIX_LAYOUT_ROWS, uint64_t{rows});
      matrix->Set(CUBLASLT_MATRIX_LAYOUT_COLS, uint64_t{columns});
      matrix->Set(CUBLASLT_MATRIX_LAYOUT_LD, uint64_t{rows});
    }
    for (DeviceData* codes : {&left, &right}) {
      for (size_t i = 0; i < codes->values.size(); ++i) codes->Set(i, codes->values[i].real() > 0 ? 0x40 : 0x38);
    }
    beta.Set(0, 0);
    Set(CUBLASLT_MATMUL_DESC_A_SCALE_POINTER, a_scales.address);
    Set(CUBLASLT_MATMUL_DESC_B_SCALE_POINTER, b_scales.address);
  }

  cublasStatus_t Run(cublasLtMatmulMatrixScale_t of_a, cublasLtMatmulMatrixScale_t of_b) {
    Set(CUBLASLT_MATMUL_DESC_A_SCALE_MODE, of_a);
    Set(CUBLASLT_MATMUL_DESC_B_SCALE_MODE, of_b);
    return cublasLtMatmul(reinterpret_cast<cublasLtHandle_t>(handle), descriptor, alpha, left, a.layout, right,
                          b.layout, beta, nullptr, d.layout, result, d.layout, nullptr, nullptr, 0, stream);
  }

  DeviceData &left = Random(kRows * kDepth, Type::kInt8), &right = Random(kColumns * kDepth, Type::kInt8);
  DeviceData &result = Random(kRows * kColumns), &a_scales = Random(2 * kRows), &b_scales = Random(2 * kRows);
};

constexpr auto kPerTensor = CUBLASLT_MATMUL_MATRIX_SCALE_SCALAR_32F;
constexpr auto kPerLine = CUBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F;
constexpr auto kPerRun = CUBLASLT_MATMUL_MATRIX_SCALE_VEC128_32F;
constexpr auto kPerSquare = CUBLASLT_MATMUL_MATRIX_SCALE_BLK128x128_32F;

OPENCL_TEST("cublasLtMatmul scales FP8 by tensor, by line and by block", "S", "default") {
  using P = Float8Product;
  const auto place = [](cublasLtMatmulMatrixScale_t mode, size_t lines, size_t line, size_t k) -> size_t {
    if (mode == kPerSquare) return line / 128 * 4 + k / 128;
    return mode == kPerTensor ? 0 : line + (mode == kPerRun ? k / 128 * lines : 0);
  };
  for (const auto& [of_a, of_b] : {std::pair{kPerTensor, kPerTensor},
                                   {kPerLine, kPerLine},
                                   {kPerSquare, kPerRun},
                                   {kPerRun, kPerSquare},
                                   {kPerRun, kPerRun}}) {
    CAPTURE(of_a, of_b);
    P p;
    for (size_t at = 0; at < P::kRows * P::kColumns; ++at) {
      const size_t i = at % P::kRows;
      const size_t j = at / P::kRows;
      Number sum = 0;
      for (size_t k = 0; k < P::kDepth; ++k) {
        sum += (p.left.data(i * P::kDepth + k)->real() / 8 - 6) * (p.right.data(j * P::kDepth + k)->real() / 8 - 6) *
               *p.a_scales.data(place(of_a, P::kRows, i, k)) * *p.b_scales.data(place(of_b, P::kColumns, j, k));
      }
      *p.result.data(at) = *p.alpha.data() * sum;
    }
    p.RequireRight(p.Run(of_a, of_b));
  }
}

OPENCL_TEST("cuBLASLt gets a product of FP8 that it would refuse, or that has an FP8 output", "S", "default") {
  const auto is_forwarded = [](const auto& change, cublasLtMatmulMatrixScale_t of_a = kPerTensor,
                               cublasLtMatmulMatrixScale_t of_b = kPerTensor) {
    Float8Product p;
    p.device.canned = CLBlastSuccess;
    change(p);
    return p.Run(of_a, of_b) == kForwarded;
  };
  const auto same = [](Float8Product& /*p*/) {};
  REQUIRE_FALSE(is_forwarded([](Float8Product& p) { p.Set(CUBLASLT_MATMUL_DESC_FAST_ACCUM, int8_t{1}); }));
  CHECK(is_forwarded(same, kPerTensor, kPerLine));
  CHECK(is_forwarded(same, kPerSquare, kPerSquare));
  CHECK(is_forwarded(same, CUBLASLT_MATMUL_MATRIX_SCALE_VEC32_UE8M0, CUBLASLT_MATMUL_MATRIX_SCALE_VEC32_UE8M0));
  CHECK(is_forwarded([](Float8Product& p) { p.d.Set(CUBLASLT_MATRIX_LAYOUT_TYPE, CUDA_R_8F_E4M3); }));
  CHECK(is_forwarded([](Float8Product& p) { p.a.Set(CUBLASLT_MATRIX_LAYOUT_LD, int64_t{152}); }));
  CHECK(is_forwarded([](Float8Product& p) { p.Fuse(CUBLASLT_EPILOGUE_BIAS); }));
  CHECK(is_forwarded([](Float8Product& p) {
    for (const LtMatrix* matrix : {&p.a, &p.b}) matrix->Set(CUBLASLT_MATRIX_LAYOUT_TYPE, CUDA_R_8F_E5M2);
  }));
}

OPENCL_TEST("cuBLASLt gets a product with any attribute that we do not implement", "S", "default") {
  const auto is_forwarded = [](const auto& change) {
    LtProduct p(Type::kS);
    p.device.canned = CLBlastSuccess;
    change(p);
    return p.Run() == kForwarded;
  };
  const auto with = [&](cublasLtMatmulDescAttributes_t attribute, auto value) {
    return is_forwarded([&](LtProduct& p) {
      p.Fuse(CUBLASLT_EPILOGUE_BIAS);
      p.Set(attribute, value);
    });
  };
  const auto with_layout = [&](LtMatrix LtProduct::*matrix, cublasLtMatrixLayoutAttribute_t attribute, auto value) {
    return is_forwarded([&](LtProduct& p) { (p.*matrix).Set(attribute, value); });
  };
  const void* pointer = cublasStandIn().arena;
  REQUIRE_FALSE(with(CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE, CUDA_R_32F));
  CHECK(with(CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE, CUDA_R_16F));
  CHECK(with(CUBLASLT_MATMUL_DESC_BIAS_POINTER, static_cast<void*>(nullptr)));
  CHECK(with(CUBLASLT_MATMUL_DESC_COMPUTE_TYPE, CUBLAS_COMPUTE_32F_PEDANTIC));
  CHECK(with(CUBLASLT_MATMUL_DESC_SCALE_TYPE, CUDA_R_16F));
  CHECK(with(CUBLASLT_MATMUL_DESC_POINTER_MODE, CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO));
  CHECK(with(CUBLASLT_MATMUL_DESC_TRANSC, CUBLAS_OP_T));
  CHECK(with(CUBLASLT_MATMUL_DESC_FILL_MODE, CUBLAS_FILL_MODE_LOWER));
  CHECK(with(CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET, int32_t{8}));
  for (const auto epilogue : {CUBLASLT_EPILOGUE_RELU_AUX, CUBLASLT_EPILOGUE_GELU_AUX_BIAS, CUBLASLT_EPILOGUE_DGELU,
                              CUBLASLT_EPILOGUE_BGRADA}) {
    CHECK(with(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue));
  }
  for (const auto attribute : {CUBLASLT_MATMUL_DESC_A_SCALE_POINTER, CUBLASLT_MATMUL_DESC_D_SCALE_POINTER,
                               CUBLASLT_MATMUL_DESC_AMAX_D_POINTER}) {
    CHECK(with(attribute, pointer));
  }
  CHECK(with_layout(&LtProduct::a, CUBLASLT_MATRIX_LAYOUT_ORDER, CUBLASLT_ORDER_COL32));
  CHECK(with_layout(&LtProduct::a, CUBLASLT_MATRIX_LAYOUT_TYPE, CUDA_R_8F_E4M3));
  CHECK(with_layout(&LtProduct::b, CUBLASLT_MATRIX_LAYOUT_PLANE_OFFSET, int64_t{64}));
  CHECK(with_layout(&LtProduct::b, CUBLASLT_MATRIX_LAYOUT_LD, int64_t{kK - 1}));
  CHECK(with_layout(&LtProduct::c, CUBLASLT_MATRIX_LAYOUT_TYPE, CUDA_R_16F));
  CHECK(with_layout(&LtProduct::c, CUBLASLT_MATRIX_LAYOUT_ROWS, uint64_t{kM + 1}));
  CHECK(with_layout(&LtProduct::d, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, int32_t{2}));
  CHECK(is_forwarded([](LtProduct& p) { p.workspace = p.device.arena + 16; }));
  CHECK(is_forwarded([](LtProduct& p) { cublasLtMatmulDescDestroy(std::exchange(p.descriptor, nullptr)); }));
}

}  // namespace
}  // namespace twinblast::test
