// The handle's products of general matrices.
#include "routines/gemm/gemm.hpp"

#include "api/handle/factors.hpp"

namespace twinblast::TWINBLAST_BACKEND::entry {
namespace {

// With alpha 1 and beta 0.
Product PlainProductOf(const Request& request, const CLBlastMatrixBatch& a, const CLBlastMatrixBatch& b,
                       const CLBlastMatrixBatch& c) {
  const Element element = request.element();
  const Index batch = CheckBatches({{a.members, kA}, {b.members, kB}, {c.members, kC}});
  CheckProductShapes(a.base, b.base, c.base, kC);
  const Element output = IsProductOf(TypeOf(c.base), element) ? TypeOf(c.base) : ValueElement(element);
  return {Scalar(element, 1),
          request.Input(a.base, kA, kWhole, a.members),
          request.Input(b.base, kB, kWhole, b.members),
          Scalar(element, 0),
          request.As(output).Output(c.base, kC, kWhole, c.members),
          batch,
          request.MathFor(element, element)};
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

}  // namespace twinblast::TWINBLAST_BACKEND::entry
