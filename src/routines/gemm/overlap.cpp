#include "routines/gemm/overlap.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

// The guard sees a quantised matrix as the bytes that it is.
void ProtectFactor(OverlapGuard& guard, const char* name, Matrix& factor, Index batch) {
  if (!IsQuantized(factor.element)) return guard.Protect(name, factor, batch);
  Index& k = factor.row_major ? factor.columns : factor.rows;
  const Index weights = std::exchange(k, k / RowOf(factor.element).block * RowOf(factor.element).block_bytes);
  guard.Protect(name, factor, batch);
  k = weights;
}

// A has `a_batch` members.
void ProtectFactors(OverlapGuard& guard, Product& product, Index a_batch) {
  guard.Protect("alpha", product.alpha);
  guard.Protect("beta", product.beta);
  if (product.alpha.IsZero()) return;
  ProtectFactor(guard, "a", product.a, a_batch);
  ProtectFactor(guard, "b", product.b, product.batch);
}

}  // namespace

Product ReadFirst(OverlapGuard& guard, const Product& given) {
  Product product = given;
  guard.Output("c", product.c, product.batch);
  ProtectFactors(guard, product, product.batch);
  return product;
}

void ReadFirst(OverlapGuard& guard, Product& product, Fusion& fusion) {
  const Index batch = product.batch;
  const Index outputs = fusion.IsGrouped() ? 1 : batch;
  guard.Output("d", product.c, outputs);
  if (fusion.HasPreactivation()) guard.Output("preactivation", fusion.preactivation, outputs);
  ProtectFactors(guard, product, outputs);
  if (fusion.HasC()) fusion.c = guard.ElementwiseInput("c", fusion.c, product.c, outputs);
  if (fusion.IsGrouped()) guard.Protect("ends", fusion.ends);
  if (fusion.a_blocks.AreGiven()) guard.Protect("scale_a", fusion.a_blocks.matrix, batch);
  if (fusion.b_blocks.AreGiven()) guard.Protect("scale_b", fusion.b_blocks.matrix, batch);
  guard.Protect("bias", fusion.bias, batch);
  guard.Protect("scale_a", fusion.row_scale, batch);
  guard.Protect("scale_b", fusion.column_scale, batch);
}

Workspace Beside(const Product& product, const Workspace& workspace) {
  for (const Matrix* matrix : {&product.a, &product.b, &product.c}) {
    if (Overlap(FootprintOf(workspace.buffer, workspace.bytes), FootprintOf(*matrix, product.batch))) return {};
  }
  return workspace;
}

}  // namespace twinblast::TWINBLAST_BACKEND
