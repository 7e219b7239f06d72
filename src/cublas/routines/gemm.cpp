// cuBLAS's products of general matrices: typed and Ex, single, strided and at pointers.
#include "cublas/arithmetic.hpp"
#include "cublas/policy.hpp"
#include "cublas/route.hpp"

namespace twinblast::cublas {
namespace {

struct Operand {
  Element element;
  const void* memory;
  Index ld;
  Batch batch;
};

struct Shape {
  Operation of_a, of_b;
  Index m, n, k;
};

void Multiply(Call& call, const Shape& shape, const void* alpha, const Operand& a, const Operand& b, const void* beta,
              const Operand& c, ComputeType compute, Algorithm algorithm = Algorithm::kDefault) {
  const auto view = [&](const Operand& operand, Operation operation, Index rows, Index columns) {
    return operand.batch.Of(call.Matrix(operand.element, operand.memory, operation, rows, columns, operand.ld));
  };
  const CLBlastMatrixBatch left = view(a, shape.of_a, shape.m, shape.k);
  const CLBlastMatrixBatch right = view(b, shape.of_b, shape.k, shape.n);
  const CLBlastMatrixBatch output = view(c, Operation::kNone, shape.m, shape.n);
  const Arithmetic arithmetic = ArithmeticOf(call, compute, left, right, output);
  if (!call.Require(algorithm == Algorithm::kDefault || algorithm == Algorithm::kDefaultTensorOp)) return;
  // kDefaultTensorOp, which CuPy always names, would allow rounding too, but cuBLAS is no faster with it.
  const bool may_round = RealElement(a.element) == Element::kFloat && (arithmetic.may_round || call.modes().may_round);
  if (!call.Takes(faster::Product(left, right, output, may_round))) return;
  call.Run(CLBlastGemmStridedBatched, call.Scalar(arithmetic.scalars, alpha), left, right,
           call.Scalar(arithmetic.scalars, beta), output);
}

void GemmStridedBatched(Call& call, Operation of_a, Operation of_b, Index m, Index n, Index k, const void* alpha,
                        const void* a, Index a_ld, Stride a_stride, const void* b, Index b_ld, Stride b_stride,
                        const void* beta, void* c, Index c_ld, Stride c_stride, Index count) {
  const Element element = call.element();
  Multiply(call, {of_a, of_b, m, n, k}, alpha, {element, a, a_ld, Batch::Strided(call, a_stride, count)},
           {element, b, b_ld, Batch::Strided(call, b_stride, count)}, beta,
           {element, c, c_ld, Batch::Strided(call, c_stride, count)}, ComputeTypeOf(element));
}

void Gemm(Call& call, Operation of_a, Operation of_b, Index m, Index n, Index k, const void* alpha, const void* a,
          Index a_ld, const void* b, Index b_ld, const void* beta, void* c, Index c_ld) {
  GemmStridedBatched(call, of_a, of_b, m, n, k, alpha, a, a_ld, 0, b, b_ld, 0, beta, c, c_ld, 0, 1);
}

void GemmBatched(Call& call, Operation of_a, Operation of_b, Index m, Index n, Index k, const void* alpha,
                 const void* a, Index a_ld, const void* b, Index b_ld, const void* beta, void* c, Index c_ld,
                 Index count) {
  const Element element = call.element();
  const Batch batch = Batch::AtPointers(call, count);
  Multiply(call, {of_a, of_b, m, n, k}, alpha, {element, a, a_ld, batch}, {element, b, b_ld, batch}, beta,
           {element, c, c_ld, batch}, ComputeTypeOf(element));
}

void GemmStridedBatchedEx(Call& call, Operation of_a, Operation of_b, Index m, Index n, Index k, const void* alpha,
                          const void* a, DataType a_type, Index a_ld, Stride a_stride, const void* b, DataType b_type,
                          Index b_ld, Stride b_stride, const void* beta, void* c, DataType c_type, Index c_ld,
                          Stride c_stride, Index count, ComputeType compute, Algorithm algorithm) {
  Multiply(call, {of_a, of_b, m, n, k}, alpha, {ElementOf(a_type), a, a_ld, Batch::Strided(call, a_stride, count)},
           {ElementOf(b_type), b, b_ld, Batch::Strided(call, b_stride, count)}, beta,
           {ElementOf(c_type), c, c_ld, Batch::Strided(call, c_stride, count)}, compute, algorithm);
}

void GemmEx(Call& call, Operation of_a, Operation of_b, Index m, Index n, Index k, const void* alpha, const void* a,
            DataType a_type, Index a_ld, const void* b, DataType b_type, Index b_ld, const void* beta, void* c,
            DataType c_type, Index c_ld, ComputeType compute, Algorithm algorithm) {
  GemmStridedBatchedEx(call, of_a, of_b, m, n, k, alpha, a, a_type, a_ld, 0, b, b_type, b_ld, 0, beta, c, c_type, c_ld,
                       0, 1, compute, algorithm);
}

void GemmBatchedEx(Call& call, Operation of_a, Operation of_b, Index m, Index n, Index k, const void* alpha,
                   const void* a, DataType a_type, Index a_ld, const void* b, DataType b_type, Index b_ld,
                   const void* beta, void* c, DataType c_type, Index c_ld, Index count, ComputeType compute,
                   Algorithm algorithm) {
  const Batch batch = Batch::AtPointers(call, count);
  Multiply(call, {of_a, of_b, m, n, k}, alpha, {ElementOf(a_type), a, a_ld, batch}, {ElementOf(b_type), b, b_ld, batch},
           beta, {ElementOf(c_type), c, c_ld, batch}, compute, algorithm);
}

// SgemmEx and CgemmEx, whose letter is that of the sums and scalars.
void TypedGemmEx(Call& call, Operation of_a, Operation of_b, Index m, Index n, Index k, const void* alpha,
                 const void* a, DataType a_type, Index a_ld, const void* b, DataType b_type, Index b_ld,
                 const void* beta, void* c, DataType c_type, Index c_ld) {
  if (!call.Require(IsElement(ElementOf(a_type)) && ValueElement(ElementOf(a_type)) == call.element())) return;
  GemmEx(call, of_a, of_b, m, n, k, alpha, a, a_type, a_ld, b, b_type, b_ld, beta, c, c_type, c_ld, ComputeType::k32F,
         Algorithm::kDefault);
}

}  // namespace

ROUTE_SDCZ(gemm_v2, Gemm, 13)
ROUTE_SDCZ(gemmBatched, GemmBatched, 14)
ROUTE_SDCZ(gemmStridedBatched, GemmStridedBatched, 17)
ROUTE(cublasHgemm, Gemm, 13, Element::kHalf)
ROUTE(cublasHgemmBatched, GemmBatched, 14, Element::kHalf)
ROUTE(cublasHgemmStridedBatched, GemmStridedBatched, 17, Element::kHalf)
ROUTE(cublasSgemmEx, TypedGemmEx, 16, Element::kFloat)
ROUTE(cublasCgemmEx, TypedGemmEx, 16, Element::kComplexFloat)
ROUTE(cublasGemmEx, GemmEx, 18, Element())
ROUTE(cublasGemmBatchedEx, GemmBatchedEx, 19, Element())
ROUTE(cublasGemmStridedBatchedEx, GemmStridedBatchedEx, 22, Element())

}  // namespace twinblast::cublas
