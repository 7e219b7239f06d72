// cuBLAS's routines of level 3 on symmetric, Hermitian and triangular matrices.
#include "cublas/policy.hpp"
#include "cublas/route.hpp"

namespace twinblast::cublas {
namespace {

constexpr Operation kNone = Operation::kNone;

template <auto kRoutine>
void SymmetricProduct(Call& call, Side side, Fill fill, Index m, Index n, const void* alpha, const void* a, Index a_ld,
                      const void* b, Index b_ld, const void* beta, void* c, Index c_ld) {
  const CLBlastSide on = call.SideOf(side);
  const CLBlastMatrix triangle = call.Triangle(a, fill, side == Side::kLeft ? m : n, a_ld);
  const CLBlastMatrix input = call.Matrix(b, kNone, m, n, b_ld);
  const CLBlastMatrix output = call.Matrix(c, kNone, m, n, c_ld);
  if (!call.Takes(faster::StructuredProduct(call.element(), m, n, call.modes().may_round))) return;
  call.Run(kRoutine, on, call.Scalar(alpha), triangle, input, call.Scalar(beta), output);
}

// Of a complex factor, a symmetric update takes only the transpose, and a Hermitian one only the adjoint.
bool TakesUpdate(Call& call, bool is_hermitian, Operation operation, Index n, Index k) {
  call.Require(!IsComplex(call.element()) || operation != (is_hermitian ? Operation::kTranspose : Operation::kAdjoint));
  return call.Takes(faster::RankUpdate(call.element(), n, k, call.modes().may_round));
}

template <bool kIsHermitian>
void RankK(Call& call, Fill fill, Operation operation, Index n, Index k, const void* alpha, const void* a, Index a_ld,
           const void* beta, void* c, Index c_ld) {
  const CLBlastMatrix factor = call.Matrix(a, operation, n, k, a_ld);
  const CLBlastMatrix output = call.Triangle(c, fill, n, c_ld);
  if (!TakesUpdate(call, kIsHermitian, operation, n, k)) return;
  const Element scalars = kIsHermitian ? RealElement(call.element()) : call.element();
  call.Run(kIsHermitian ? CLBlastHerk : CLBlastSyrk, call.Scalar(scalars, alpha), factor, call.Scalar(scalars, beta),
           output);
}

template <auto kRoutine, bool kIsHermitian>
void TwoFactorUpdate(Call& call, Fill fill, Operation operation, Index n, Index k, const void* alpha, const void* a,
                     Index a_ld, const void* b, Index b_ld, const void* beta, void* c, Index c_ld) {
  const CLBlastMatrix left = call.Matrix(a, operation, n, k, a_ld);
  const CLBlastMatrix right = call.Matrix(b, operation, n, k, b_ld);
  const CLBlastMatrix output = call.Triangle(c, fill, n, c_ld);
  if (!TakesUpdate(call, kIsHermitian, operation, n, k)) return;
  call.Run(kRoutine, call.Scalar(alpha), left, right,
           call.Scalar(kIsHermitian ? RealElement(call.element()) : call.element(), beta), output);
}

void Trmm(Call& call, Side side, Fill fill, Operation operation, Diagonal diagonal, Index m, Index n, const void* alpha,
          const void* a, Index a_ld, const void* b, Index b_ld, void* c, Index c_ld) {
  const CLBlastSide on = call.SideOf(side);
  const CLBlastMatrix triangle =
      call.After(operation, call.Triangle(a, fill, side == Side::kLeft ? m : n, a_ld, diagonal));
  const CLBlastMatrix input = call.Matrix(b, kNone, m, n, b_ld);
  const CLBlastMatrix output = call.Matrix(c, kNone, m, n, c_ld);
  if (!call.Takes(faster::StructuredProduct(call.element(), m, n, call.modes().may_round))) return;
  call.Run(CLBlastTrmmInto, on, call.Scalar(alpha), triangle, input, output);
}

void Trsm(Call& call, Side side, Fill fill, Operation operation, Diagonal diagonal, Index m, Index n, const void* alpha,
          const void* a, Index a_ld, void* b, Index b_ld) {
  const CLBlastSide on = call.SideOf(side);
  const Index order = side == Side::kLeft ? m : n;
  const CLBlastMatrix triangle = call.After(operation, call.Triangle(a, fill, order, a_ld, diagonal));
  const CLBlastMatrix output = call.Matrix(b, kNone, m, n, b_ld);
  if (!call.Takes(faster::Solve(call.element(), order, call.modes().may_round))) return;
  call.Run(CLBlastTrsm, on, call.Scalar(alpha), triangle, output);
}

void TrsmBatched(Call& call, Side side, Fill fill, Operation operation, Diagonal diagonal, Index m, Index n,
                 const void* alpha, const void* a, Index a_ld, void* b, Index b_ld, Index count) {
  const CLBlastSide on = call.SideOf(side);
  const Index order = side == Side::kLeft ? m : n;
  const Batch batch = Batch::AtPointers(call, count);
  const CLBlastMatrixBatch triangles = batch.Of(call.After(operation, call.Triangle(a, fill, order, a_ld, diagonal)));
  const CLBlastMatrixBatch outputs = batch.Of(call.Matrix(b, kNone, m, n, b_ld));
  if (!call.Takes(faster::SolveBatch(order, count))) return;
  call.Run(CLBlastTrsmStridedBatched, on, call.Scalar(alpha), triangles, outputs);
}

constexpr auto kSymm = SymmetricProduct<CLBlastSymm>;
constexpr auto kHemm = SymmetricProduct<CLBlastHemm>;
constexpr auto kSyrk = RankK<false>;
constexpr auto kHerk = RankK<true>;
constexpr auto kSyrkx = TwoFactorUpdate<CLBlastSyrkx, false>;
constexpr auto kSyr2k = TwoFactorUpdate<CLBlastSyr2k, false>;
constexpr auto kHer2k = TwoFactorUpdate<CLBlastHer2k, true>;

}  // namespace

ROUTE_SDCZ(symm_v2, kSymm, 12)
ROUTE_CZ(hemm_v2, kHemm, 12)
ROUTE_SDCZ(syrk_v2, kSyrk, 10)
ROUTE_CZ(herk_v2, kHerk, 10)
ROUTE_SDCZ(syrkx, kSyrkx, 12)
ROUTE_SDCZ(syr2k_v2, kSyr2k, 12)
ROUTE_CZ(her2k_v2, kHer2k, 12)
ROUTE_SDCZ(trmm_v2, Trmm, 13)
ROUTE_SDCZ(trsm_v2, Trsm, 11)
ROUTE_SDCZ(trsmBatched, TrsmBatched, 12)

}  // namespace twinblast::cublas
