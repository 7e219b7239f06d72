// The handle's products and solves of matrices.
#include "api/handle/request.hpp"
#include "routines/gemm/structured.hpp"
#include "routines/solve/matrix.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

constexpr unsigned kInput = kWhole | kConjugate;

bool IsEmpty(const Matrix& matrix) { return matrix.rows == 0 || matrix.columns == 0; }

Positions PositionsOf(const Request& request, const NamedOperand& batch) {
  Operand array;
  array.type = clblast::detail::kInt64;
  array.memory = batch.operand.positions;
  array.offset = batch.operand.positions_offset;
  array.rows = batch.operand.count;
  const Vector checked = request.VectorOf({array, Named("positions", batch.role)});
  return {checked.buffer, checked.offset, batch.operand.batching == Batching::kPointers, batch.operand.aligned};
}

void RunListed(const Request& request, const std::array<NamedOperand, 3>& batches, Product product) {
  const Element value = ValueElement(product.a.element);
  const auto scalar = [&](size_t position, const char* name, Index member) {
    const auto* scalars = static_cast<const std::byte*>(request.operands[position]->host);
    CheckHostArray(name, scalars);
    return Decode(value, scalars + member * SizeOf(value));
  };
  std::vector<ListedProduct> list(product.batch);
  for (Index i = 0; i < product.batch; ++i) {
    list[i] = {scalar(0, "alphas", i), scalar(3, "betas", i), product.a.offset + ListedOffset(batches[0], i),
               product.b.offset + ListedOffset(batches[1], i), product.c.offset + ListedOffset(batches[2], i)};
  }
  GemmListed(request.queue, product.a, product.b, product.c, list, product.tf32);
}

// alpha, A, B, beta, C.
void ServeGemm(const Request& request) {
  const NamedOperand a = request.At(1, kA);
  const NamedOperand b = request.At(2, kB);
  const NamedOperand c = request.At(4, kC);
  const bool listed = request.operation == Operation::kGemmListed;
  const Index batch = listed ? CheckBatches({a, b, c}, {Batching::kHostOffsets})
                             : CheckBatches({a, b, c}, {Batching::kNone, Batching::kStride, Batching::kDeviceOffsets,
                                                        Batching::kPointers});
  CheckShapes(a.operand.columns == b.operand.rows, a, b);
  CheckShapes(a.operand.rows == c.operand.rows, a, c);
  CheckShapes(b.operand.columns == c.operand.columns, b, c);
  const Element element = ElementOf(a.operand);
  Product product = {request.FactorAt(0, "alpha", element),
                     request.MatrixOf(a, kInput),
                     request.MatrixOf(b, kInput),
                     request.FactorAt(3, "beta", element),
                     request.MatrixOf(c, kWhole),
                     batch,
                     request.allows_tf32 && element == Element::kFloat};
  if (batch == 0 || IsEmpty(product.c)) return;
  if (listed) return RunListed(request, {a, b, c}, product);
  // An empty sum is not multiplied, even by an infinite alpha.
  if (IsEmpty(product.a)) product.alpha = Scalar(element, 0);
  if (c.operand.batching < Batching::kDeviceOffsets) return Gemm(request.queue, product);
  GemmIndirect(request.queue, product, {PositionsOf(request, a), PositionsOf(request, b), PositionsOf(request, c)});
}

// The routines take the triangle on the left. A product with it on the right is the transpose of such a one.
Matrix FromLeft(bool left, const Matrix& matrix) { return left ? matrix : Transposed(matrix); }

void CheckSide(bool left, const NamedOperand& a, const NamedOperand& b) {
  CheckShapes(a.operand.rows == (left ? b.operand.rows : b.operand.columns), a, b);
}

// side, alpha, A, B, beta, C.
void ServeSymmetric(const Request& request) {
  const bool left = request.IsLeftAt(0);
  const NamedOperand a = request.At(2, kA);
  const NamedOperand b = request.At(3, kB);
  const NamedOperand c = request.At(5, kC);
  Matrix triangle = request.MatrixOf(a, kTriangle | kConjugate);
  triangle.structure = request.operation == Operation::kHemm ? Structure::kHermitian : Structure::kSymmetric;
  CheckSide(left, a, b);
  CheckSameShape(b, c);
  const Product product = {request.FactorAt(1, "alpha", triangle.element), FromLeft(left, triangle),
                           FromLeft(left, request.MatrixOf(b, kInput)), request.FactorAt(4, "beta", triangle.element),
                           FromLeft(left, request.MatrixOf(c, kWhole))};
  if (!IsEmpty(product.c)) MultiplySymmetric(request.queue, product);
}

// alpha, A, B, beta, C. Syrk and Herk have no B.
void ServeUpdate(const Request& request) {
  const Operation operation = request.operation;
  const size_t factors = operation < Operation::kSyr2k ? 1 : 2;
  const NamedOperand a = request.At(1, kA);
  const NamedOperand b = factors == 2 ? request.At(2, kB) : a;
  const NamedOperand c = request.At(factors + 2, kC);
  Matrix triangle = request.MatrixOf(c, kTriangle);
  triangle.structure =
      operation == Operation::kHerk || operation == Operation::kHer2k ? Structure::kHermitian : Structure::kSymmetric;
  CheckSameShape(a, b);
  CheckShapes(a.operand.rows == c.operand.rows, a, c);
  const Scalar alpha = request.FactorAt(0, "alpha", triangle.element);
  const Scalar beta = request.FactorAt(factors + 1, "beta", triangle.element);
  const Matrix first = request.MatrixOf(a, kInput);
  const Matrix second = request.MatrixOf(b, kInput);
  if (IsEmpty(triangle)) return;
  if (IsEmpty(first)) return ScaleMatrix(request.queue, beta, triangle);
  if (factors == 1) return UpdateRankK(request.queue, alpha, first, beta, triangle);
  if (operation == Operation::kSyrkx) return Gemm(request.queue, {alpha, first, Transposed(second), beta, triangle});
  UpdateRank2K(request.queue, alpha, first, second, beta, triangle);
}

// side, alpha, A, B, and for Trmm C, which may be B.
void ServeTriangular(const Request& request) {
  const bool solves = request.operation == Operation::kTrsm;
  const bool in_place = solves || request.operands[3] == request.operands[4];
  const bool left = request.IsLeftAt(0);
  const NamedOperand a = request.At(2, kA);
  const NamedOperand b = request.At(3, kB);
  const NamedOperand c = in_place ? b : request.At(4, kC);
  const Index batch = CheckBatches({a, c}, {Batching::kNone, Batching::kStride});
  const Matrix triangle = FromLeft(left, request.MatrixOf(a, kTriangle | kUnit | kConjugate));
  CheckSide(left, a, b);
  CheckSameShape(b, c);
  const Scalar alpha = request.FactorAt(1, "alpha", triangle.element);
  const Matrix input = request.MatrixOf(b, kInput);
  const Matrix output = request.MatrixOf(c, kWhole);
  if (output.buffer.IsNull()) return;
  if (solves) return SolveTriangular(request.queue, alpha, triangle, FromLeft(left, output), batch);
  MultiplyTriangular(request.queue, alpha, triangle, FromLeft(left, input), FromLeft(left, output));
}

}  // namespace

void ServeLevel3(const Request& request) {
  if (request.operation < Operation::kSymm) return ServeGemm(request);
  if (request.operation < Operation::kSyrk) return ServeSymmetric(request);
  if (request.operation < Operation::kTrmm) return ServeUpdate(request);
  ServeTriangular(request);
}

}  // namespace twinblast::TWINBLAST_BACKEND
