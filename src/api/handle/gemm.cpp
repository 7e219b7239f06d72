// The handle's products of general matrices.
#include "routines/gemm/gemm.hpp"

#include "api/handle/epilogue.hpp"

namespace twinblast::TWINBLAST_BACKEND::entry {
namespace {

// The product into `c`, which holds `output`, with alpha 1 and beta 0.
Product ProductOf(const Request& request, const CLBlastMatrixBatch& a, const CLBlastMatrixBatch& b,
                  const CLBlastMatrixBatch& c, const Role& role, Element output) {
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

Product PlainProductOf(const Request& request, const CLBlastMatrixBatch& a, const CLBlastMatrixBatch& b,
                       const CLBlastMatrixBatch& c) {
  const Element element = request.element();
  return ProductOf(request, a, b, c, kC, IsProductOf(TypeOf(c.base), element) ? TypeOf(c.base) : ValueElement(element));
}

// Returns whether there is anything to write. An empty sum is not multiplied, even by an infinite alpha.
bool Settle(Product& product) {
  if (IsEmpty(product.a)) product.alpha = product.alpha.Times(0);
  return product.batch != 0 && !IsEmpty(product.c);
}

StatusCode ServeGemm(OwnHandle& handle, const Routine& routine, const CLBlastScalar& alpha, const CLBlastMatrixBatch& a,
                     const CLBlastMatrixBatch& b, const CLBlastScalar& beta, const CLBlastMatrixBatch& c) {
  return Serve(handle, routine, a.base.type, [&](const Request& request) {
    Product product = PlainProductOf(request, a, b, c);
    product.alpha = request.Factor(alpha, "alpha");
    product.beta = request.Factor(beta, "beta");
    if (Settle(product)) routines::Gemm(request.queue(), product);
  });
}

}  // namespace

StatusCode Gemm(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastMatrix& a, const CLBlastMatrix& b,
                const CLBlastScalar& beta, const CLBlastMatrix& c) {
  return ServeGemm(handle, kGemm, alpha, {a, kOneMember}, {b, kOneMember}, beta, {c, kOneMember});
}

StatusCode GemmStridedBatched(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastMatrixBatch& a,
                              const CLBlastMatrixBatch& b, const CLBlastScalar& beta, const CLBlastMatrixBatch& c) {
  return ServeGemm(handle, kGemmStridedBatched, alpha, a, b, beta, c);
}

StatusCode GemmBatched(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastMatrixBatch& a,
                       const CLBlastMatrixBatch& b, const CLBlastScalar& beta, const CLBlastMatrixBatch& c) {
  return ServeGemm(handle, kGemmBatched, alpha, a, b, beta, c);
}

StatusCode GemmListed(OwnHandle& handle, const void* alphas, const CLBlastMatrixBatch& a, const CLBlastMatrixBatch& b,
                      const void* betas, const CLBlastMatrixBatch& c) {
  return Serve(handle, kGemmBatched, a.base.type, [&](const Request& request) {
    Product product = PlainProductOf(request, a, b, c);
    if (!Settle(product)) return;
    CheckHostArray("alphas", alphas);
    CheckHostArray("betas", betas);
    const MemberScalars scalars = {ValueElement(request.element()), alphas, betas};
    product.scalars = &scalars;
    routines::Gemm(request.queue(), product);
  });
}

StatusCode Matmul(OwnHandle& handle, const CLBlastMatrixBatch& a, const CLBlastMatrixBatch& b,
                  const CLBlastMatrixBatch& d, const CLBlastEpilogue& epilogue) {
  return Serve(handle, kMatmul, a.base.type, [&](const Request& request) {
    const Element element = request.element();
    const Element output = IsFusedProductOf(TypeOf(d.base), element) ? TypeOf(d.base) : FusedResult(element);
    Product product = ProductOf(request, Broadcast(a, d.members), Broadcast(b, d.members), d, kD, output);
    const Fusion fusion = CheckEpilogue(request, epilogue, d, product);
    if (Settle(product)) routines::Matmul(request.queue(), product, fusion);
  });
}

}  // namespace twinblast::TWINBLAST_BACKEND::entry
