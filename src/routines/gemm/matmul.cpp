#include "routines/gemm/matmul.hpp"

#include "routines/gemm/job.hpp"
#include "routines/gemm/overlap.hpp"
#include "routines/gemm/unpacked.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

// Whether Gemm computes the same, whose kernels may have been compiled already.
bool IsPlain(const Product& product, const Fusion& fusion) {
  const Element factor = product.a.element;
  const Matrix& d = product.c;
  return !IsInteger(factor) && !HasEncodedFactor(product) && !fusion.IsGrouped() &&
         (d.element == factor || d.element == ValueElement(factor)) && (!fusion.HasC() || Coincide(fusion.c, d)) &&
         !fusion.HasPreactivation() && fusion.bias.size + fusion.row_scale.size + fusion.column_scale.size == 0 &&
         fusion.activation == clblast::Activation::kNone;
}

void KeepRows(Matrix& matrix, Index first, Index count) {
  if (matrix.rows != 0) matrix = Submatrix(matrix, first, 0, count, matrix.columns);
}

void KeepRows(Vector& vector, Index first, Index count) {
  if (vector.size == 0) return;
  vector.offset += first * vector.step;
  vector.size = std::min(vector.size, count);
}

}  // namespace

void KeepRows(Product& product, Fusion& fusion, Index first, Index count) {
  for (Matrix* matrix : {&product.a, &product.c, &fusion.c, &fusion.preactivation}) KeepRows(*matrix, first, count);
  if (fusion.bias_is_per_row) KeepRows(fusion.bias, first, count);
  KeepRows(fusion.row_scale, first, count);
  fusion.a_blocks.first_line = first;
}

void Matmul(Queue& queue, Product product, Fusion fusion) {
  // Kernels that sum integers compare these floats' bits, so a zero must have no sign.
  for (Scalar* scalar : {&product.alpha, &product.beta}) {
    if (scalar->IsZero()) *scalar = scalar->Times(0);
  }
  if (product.alpha.IsZero()) fusion.row_scale = fusion.column_scale = {};
  if (product.beta.IsZero()) fusion.c = {};

  OverlapGuard guard(queue);
  ReadFirst(guard, product, fusion);
  if (IsPlain(product, fusion)) return Gemm(queue, product);
  if (product.c.row_major) {
    product = Transposed(product);
    fusion = Transposed(fusion);
  }
  const GemmJob job = MakeJob(product, &fusion);
  if (job.problem.is_encoded && !TakesTensorCores(queue, job.problem) && RunsUnpacked(queue, product, fusion)) return;
  RunJob(queue, job);
}

}  // namespace twinblast::TWINBLAST_BACKEND
