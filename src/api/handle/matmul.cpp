// The handle's fused products.
#include <limits>

#include "api/handle/epilogue.hpp"
#include "api/handle/factors.hpp"

namespace twinblast::TWINBLAST_BACKEND::entry {
namespace {

// With alpha 1 and beta 0.
Product FusedProductOf(const Request& request, const CLBlastMatrixBatch& a, const CLBlastMatrixBatch& b,
                       const CLBlastMatrixBatch& d, Index batch) {
  CheckProductShapes(a.base, b.base, d.base, kD);
  const Element element = request.element();
  const Element output = IsFusedProductOf(TypeOf(d.base), element) ? TypeOf(d.base) : FusedResult(element);
  return {Scalar(element, 1),
          FactorInput(request, a, b.base, kA, true),
          FactorInput(request, b, a.base, kB, false),
          Scalar(element, 0),
          request.As(output).Output(d.base, kD, kWhole, d.members),
          batch,
          request.MathFor(TypeOf(a.base), TypeOf(b.base))};
}

Vector EndsOf(const Request& request, const CLBlastVector& ends, size_t groups) {
  constexpr Role kEnds = Named("ends", kX);
  const Vector view = request.As(ends.type == CLBlastTypeInt64 ? Element::kInt64 : Element::kInt32).Input(ends, kEnds);
  if (ends.size != groups)
    Fail(StatusCode::kInvalidBatchCount, "ends has %zu elements, and b has %zu members", ends.size, groups);
  return view;
}

}  // namespace

StatusCode Matmul(OwnHandle& handle, const CLBlastMatrixBatch& a, const CLBlastMatrixBatch& b,
                  const CLBlastMatrixBatch& d, const CLBlastEpilogue& epilogue) {
  return Serve(handle, kMatmul, ServedType(a.base, b.base), [&](const Request& request) {
    const CLBlastMatrixBatch left = Broadcast(a, d.members);
    const CLBlastMatrixBatch right = Broadcast(b, d.members);
    const Index batch = CheckBatches({{left.members, kA}, {right.members, kB}, {d.members, kD}});
    Product product = FusedProductOf(request, left, right, d, batch);
    const Fusion fusion = CheckEpilogue(request, epilogue, d, d.members, product);
    if (Settle(product)) routines::Matmul(request.queue(), product, fusion);
  });
}

StatusCode GroupedMatmul(OwnHandle& handle, const CLBlastMatrix& a, const CLBlastMatrixBatch& b,
                         const CLBlastVector& ends, const CLBlastMatrix& d, const CLBlastEpilogue& epilogue) {
  return Serve(handle, kGroupedMatmul, ServedType(a, b.base), [&](const Request& request) {
    constexpr size_t kMostRows = std::numeric_limits<int>::max();
    if (IsQuantized(TypeOf(a))) Refuse(kA, "it is quantised, which in a grouped product only b may be");
    Product product = FusedProductOf(request, {a, kOneMember}, b, {d, kOneMember}, CheckBatches({{b.members, kB}}));
    if (!d.row_major) Refuse(kD, "it must be row-major");
    if (d.rows > kMostRows) Fail(StatusCode::kInvalidDimension, "a has %zu rows; the limit is %zu", d.rows, kMostRows);
    Fusion fusion = CheckEpilogue(request, epilogue, {d, kOneMember}, b.members, product);
    fusion.ends = EndsOf(request, ends, CountOf(b.members));
    if (Settle(product)) routines::Matmul(request.queue(), product, fusion);
  });
}

}  // namespace twinblast::TWINBLAST_BACKEND::entry
