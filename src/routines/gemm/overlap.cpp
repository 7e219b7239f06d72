#include "routines/gemm/overlap.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

void ProtectFactors(OverlapGuard& guard, Product& product) {
  guard.Protect("alpha", product.alpha);
  guard.Protect("beta", product.beta);
  if (product.alpha.IsZero()) return;
  guard.Protect("a", product.a, product.batch);
  guard.Protect("b", product.b, product.batch);
}

}  // namespace

Product ReadFirst(OverlapGuard& guard, const Product& given) {
  Product product = given;
  guard.Output("c", product.c, product.batch);
  ProtectFactors(guard, product);
  return product;
}

void ReadFirst(OverlapGuard& guard, Product& product, Fusion& fusion) {
  const Index batch = product.batch;
  guard.Output("d", product.c, batch);
  if (fusion.HasPreactivation()) guard.Output("preactivation", fusion.preactivation, batch);
  ProtectFactors(guard, product);
  if (fusion.HasC()) fusion.c = guard.ElementwiseInput("c", fusion.c, product.c, batch);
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
