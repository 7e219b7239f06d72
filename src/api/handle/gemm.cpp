// The handle's products of general matrices.
#include "routines/gemm/gemm.hpp"

#include "api/handle/epilogue.hpp"

namespace clblast::detail {
namespace {

bool IsEmpty(const Matrix& matrix) { return matrix.rows == 0 || matrix.columns == 0; }

// The product into `c`, which holds `output`, with alpha 1 and beta 0.
Product ProductOf(const Request& request, const MatrixBatch& a, const MatrixBatch& b, const MatrixBatch& c,
                  const Role& role, Element output) {
  const Index batch = CheckBatches({{a.members, kA}, {b.members, kB}, {c.members, role}});
  CheckShapes(a.base.columns == b.base.rows, {a.base, kA}, {b.base, kB});
  CheckShapes(a.base.rows == c.base.rows, {a.base, kA}, {c.base, role});
  CheckShapes(b.base.columns == c.base.columns, {b.base, kB}, {c.base, role});
  const Element element = request.element();
  return {Scalar(element, 1),
          request.Input(a.base, kA, kWhole, a.members),
          request.Input(b.base, kB, kWhole, b.members),
          Scalar(element, 0),
          request.As(output).Output(c.base, role, kWhole, c.members),
          batch,
          request.allows_tf32() && element == Element::kFloat};
}

Product PlainProductOf(const Request& request, const MatrixBatch& a, const MatrixBatch& b, const MatrixBatch& c) {
  const Element element = request.element();
  return ProductOf(request, a, b, c, kC, IsProductOf(c.base.element, element) ? c.base.element : ValueElement(element));
}

// Returns whether there is anything to write. An empty sum is not multiplied, even by an infinite alpha.
bool Settle(Product& product) {
  if (IsEmpty(product.a)) product.alpha = product.alpha.Times(0);
  return product.batch != 0 && !IsEmpty(product.c);
}

StatusCode ServeGemm(OwnHandle& handle, const Routine& routine, const FactorOperand& alpha, const MatrixBatch& a,
                     const MatrixBatch& b, const FactorOperand& beta, const MatrixBatch& c) {
  return Serve(handle, routine, a.base.element, [&](const Request& request) {
    Product product = PlainProductOf(request, a, b, c);
    product.alpha = request.Factor(alpha, "alpha");
    product.beta = request.Factor(beta, "beta");
    if (Settle(product)) routines::Gemm(request.queue(), product);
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
    Product product = PlainProductOf(request, a, b, c);
    if (!Settle(product)) return;
    CheckHostArray("alphas", alphas);
    CheckHostArray("betas", betas);
    const MemberScalars scalars = {ValueElement(request.element()), alphas, betas};
    product.scalars = &scalars;
    routines::Gemm(request.queue(), product);
  });
}

StatusCode Matmul(OwnHandle& handle, const MatrixBatch& a, const MatrixBatch& b, const MatrixBatch& d,
                  const EpilogueOperand& epilogue) {
  return Serve(handle, kMatmul, a.base.element, [&](const Request& request) {
    const Element element = request.element();
    const Element output = IsFusedProductOf(d.base.element, element) ? d.base.element : FusedResult(element);
    Product product = ProductOf(request, Broadcast(a, d.members), Broadcast(b, d.members), d, kD, output);
    const Fusion fusion = CheckEpilogue(request, epilogue, d, product);
    if (Settle(product)) routines::Matmul(request.queue(), product, fusion);
  });
}

}  // namespace clblast::detail
