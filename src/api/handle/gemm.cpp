// The handle's products of general matrices.
#include "routines/gemm/gemm.hpp"

#include "api/handle/request.hpp"

namespace clblast::detail {
namespace {

bool IsEmpty(const Matrix& matrix) { return matrix.rows == 0 || matrix.columns == 0; }

Positions PositionsOf(const Request& request, const Members& members, const Role& role) {
  const Vector array =
      request.As(Element::kInt64)
          .Input({Element::kInt64, false, members.positions, members.positions_offset, members.count, 1, nullptr},
                 Named("positions", role));
  return {array.buffer, array.offset, members.batching == Batching::kPointers, members.aligned};
}

// The product with alpha 1 and beta 0. Its batches are at host offsets if it is `listed`, and otherwise of another
// kind.
Product ProductOf(const Request& request, bool listed, const MatrixBatch& a, const MatrixBatch& b,
                  const MatrixBatch& c) {
  if ((c.members.batching == Batching::kHostOffsets) != listed) Refuse(kC, "the routine takes no batch of this kind");
  if (a.members.batching != c.members.batching) Refuse(kA, "it is another kind of batch than the output");
  if (b.members.batching != c.members.batching) Refuse(kB, "it is another kind of batch than the output");
  const Index batch = CheckBatches({{a.members, kA}, {b.members, kB}, {c.members, kC}});
  CheckShapes(a.base.columns == b.base.rows, {a.base, kA}, {b.base, kB});
  CheckShapes(a.base.rows == c.base.rows, {a.base, kA}, {c.base, kC});
  CheckShapes(b.base.columns == c.base.columns, {b.base, kB}, {c.base, kC});
  const Element element = request.element();
  const Element output = IsProductOf(c.base.element, element) ? c.base.element : ValueElement(element);
  return {Scalar(element, 1),
          request.Input(a.base, kA, kWhole, a.members),
          request.Input(b.base, kB, kWhole, b.members),
          Scalar(element, 0),
          request.As(output).Output(c.base, kC, kWhole, c.members),
          batch,
          request.allows_tf32() && element == Element::kFloat};
}

StatusCode ServeGemm(OwnHandle& handle, const Routine& routine, const FactorOperand& alpha, const MatrixBatch& a,
                     const MatrixBatch& b, const FactorOperand& beta, const MatrixBatch& c) {
  return Serve(handle, routine, a.base.element, [&](const Request& request) {
    Product product = ProductOf(request, /*listed=*/false, a, b, c);
    product.alpha = request.Factor(alpha, "alpha");
    product.beta = request.Factor(beta, "beta");
    if (product.batch == 0 || IsEmpty(product.c)) return;
    // An empty sum is not multiplied, even by an infinite alpha.
    if (IsEmpty(product.a)) product.alpha = Scalar(request.element(), 0);
    if (!LieOnDevice(c.members)) return routines::Gemm(request.queue(), product);
    GemmIndirect(request.queue(), product,
                 {PositionsOf(request, a.members, kA), PositionsOf(request, b.members, kB),
                  PositionsOf(request, c.members, kC)});
  });
}

}  // namespace

StatusCode Gemm(OwnHandle& handle, const FactorOperand& alpha, const MatrixOperand& a, const MatrixOperand& b,
                const FactorOperand& beta, const MatrixOperand& c) {
  return ServeGemm(handle, kGemm, alpha, {a, kOneMember}, {b, kOneMember}, beta, {c, kOneMember});
}

StatusCode GemmStridedBatched(OwnHandle& handle, const FactorOperand& alpha, const MatrixBatch& a, const MatrixBatch& b,
                              const FactorOperand& beta, const MatrixBatch& c) {
  return ServeGemm(handle, kGemmStridedBatched, alpha, a, b, beta, c);
}

StatusCode GemmBatched(OwnHandle& handle, const FactorOperand& alpha, const MatrixBatch& a, const MatrixBatch& b,
                       const FactorOperand& beta, const MatrixBatch& c) {
  return ServeGemm(handle, kGemmBatched, alpha, a, b, beta, c);
}

StatusCode GemmListed(OwnHandle& handle, const void* alphas, const MatrixBatch& a, const MatrixBatch& b,
                      const void* betas, const MatrixBatch& c) {
  return Serve(handle, kGemmBatched, a.base.element, [&](const Request& request) {
    const Product product = ProductOf(request, /*listed=*/true, a, b, c);
    if (product.batch == 0 || IsEmpty(product.c)) return;
    CheckHostArray("alphas", alphas);
    CheckHostArray("betas", betas);
    const auto scalar = [value = ValueElement(request.element())](const void* scalars, Index member) {
      return Decode(value, static_cast<const std::byte*>(scalars) + member * SizeOf(value));
    };
    std::vector<ListedProduct> list(product.batch);
    for (Index i = 0; i < product.batch; ++i) {
      list[i] = {scalar(alphas, i), scalar(betas, i), product.a.offset + MemberOffset(a.members, i),
                 product.b.offset + MemberOffset(b.members, i), product.c.offset + MemberOffset(c.members, i)};
    }
    routines::GemmListed(request.queue(), product.a, product.b, product.c, list, product.tf32);
  });
}

}  // namespace clblast::detail
