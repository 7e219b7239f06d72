#include "routines/gemm/overlap.hpp"

namespace twinblast::TWINBLAST_BACKEND {

Product ReadFirst(OverlapGuard& guard, const Product& given) {
  Product product = given;
  guard.Output("c", product.c, product.batch);
  guard.Protect("alpha", product.alpha);
  guard.Protect("beta", product.beta);
  if (!product.alpha.IsZero()) {
    guard.Protect("a", product.a, product.batch);
    guard.Protect("b", product.b, product.batch);
  }
  return product;
}

void ReadFirst(OverlapGuard& guard, Matrix& a, Matrix& b, Matrix c, std::vector<ListedProduct>& list) {
  a.offset = b.offset = c.offset = 0;
  std::vector<Index> c_offsets = OffsetsIn(list, &ListedProduct::c_offset);
  guard.Output("c", c, c_offsets);
  a = guard.ListedInput("a", a, list, &ListedProduct::a_offset);
  b = guard.ListedInput("b", b, list, &ListedProduct::b_offset);
}

void ReadFirst(OverlapGuard& guard, const Product& product, const std::array<Positions, 3>& positions) {
  guard.EarlyInput("alpha", PlaceOf(product.alpha));
  guard.EarlyInput("beta", PlaceOf(product.beta));
  for (const Positions& array : positions) {
    guard.EarlyInput("positions", Vector{Element::kInt64, array.buffer, array.offset, product.batch});
  }
}

Workspace Beside(const Product& product, const Workspace& workspace) {
  for (const Matrix* matrix : {&product.a, &product.b, &product.c}) {
    if (Overlap(FootprintOf(workspace.buffer, workspace.bytes), FootprintOf(*matrix, product.batch))) return {};
  }
  return workspace;
}

}  // namespace twinblast::TWINBLAST_BACKEND
