// The handle's products and solves in which a matrix is symmetric, Hermitian or triangular.
#include "api/handle/request.hpp"
#include "routines/gemm/structured.hpp"
#include "routines/solve/matrix.hpp"

namespace twinblast::TWINBLAST_BACKEND::entry {
namespace {

// The routines take the triangle on the left. A product with it on the right is the transpose of such a one.
Matrix FromLeft(Side side, const Matrix& matrix) { return IsLeft(side) ? matrix : Transposed(matrix); }

// The triangle `a`, as the left factor of `b`.
Matrix LeftFactor(const Request& request, Side side, const CLBlastMatrix& a, unsigned accepts, const CLBlastMatrix& b,
                  const CLBlastMembers& members = kOneMember) {
  const bool left = IsLeft(side);
  const Matrix triangle = request.Input(a, kA, accepts, members);
  CheckShapes(a.rows == (left ? b.rows : b.columns), {a, kA}, {b, kB});
  return FromLeft(side, triangle);
}

StatusCode ServeSymmetric(OwnHandle& handle, const Routine& routine, Structure structure, Side side,
                          const CLBlastScalar& alpha, const CLBlastMatrix& a, const CLBlastMatrix& b,
                          const CLBlastScalar& beta, const CLBlastMatrix& c) {
  return Serve(handle, routine, c.type, [&](const Request& request) {
    Matrix triangle = LeftFactor(request, side, a, kTriangle, b);
    triangle.structure = structure;
    CheckSameShape({b, kB}, {c, kC});
    const Product product = {request.Factor(alpha, "alpha"), triangle, FromLeft(side, request.Input(b, kB)),
                             request.Factor(beta, "beta"), FromLeft(side, request.Output(c, kC))};
    if (!product.c.buffer.IsNull()) MultiplySymmetric(request.queue(), product);
  });
}

// The operands of C = alpha A B' + beta C, where C is a triangle. `b` is null where it is A.
Product UpdateOf(const Request& request, Structure structure, const CLBlastScalar& alpha, const CLBlastMatrix& a,
                 const CLBlastMatrix* b, const CLBlastScalar& beta, const CLBlastMatrix& c) {
  Matrix triangle = request.Output(c, kC, kTriangle);
  triangle.structure = structure;
  if (b != nullptr) CheckSameShape({a, kA}, {*b, kB});
  CheckShapes(a.rows == c.rows, {a, kA}, {c, kC});
  const Matrix first = request.Input(a, kA);
  const bool is_hermitian = structure == Structure::kHermitian;
  return {is_hermitian && b == nullptr ? request.RealFactor(alpha, "alpha") : request.Factor(alpha, "alpha"), first,
          b == nullptr ? first : request.Input(*b, kB),
          is_hermitian ? request.RealFactor(beta, "beta") : request.Factor(beta, "beta"), triangle};
}

using Update = void(Queue&, const Product&);

void RankK(Queue& queue, const Product& p) { UpdateRankK(queue, p.alpha, p.a, p.beta, p.c); }
void Rank2K(Queue& queue, const Product& p) { UpdateRank2K(queue, p.alpha, p.a, p.b, p.beta, p.c); }
void TriangleOfProduct(Queue& queue, const Product& p) {
  routines::Gemm(queue, {p.alpha, p.a, Transposed(p.b), p.beta, p.c});
}

StatusCode ServeUpdate(OwnHandle& handle, const Routine& routine, Update& update, Structure structure,
                       const CLBlastScalar& alpha, const CLBlastMatrix& a, const CLBlastMatrix* b,
                       const CLBlastScalar& beta, const CLBlastMatrix& c) {
  return Serve(handle, routine, c.type, [&](const Request& request) {
    const Product product = UpdateOf(request, structure, alpha, a, b, beta, c);
    if (product.c.buffer.IsNull()) return;
    if (product.a.buffer.IsNull()) return ScaleMatrix(request.queue(), product.beta, product.c);
    update(request.queue(), product);
  });
}

StatusCode ServeSolve(OwnHandle& handle, const Routine& routine, Side side, const CLBlastScalar& alpha,
                      const CLBlastMatrixBatch& a, const CLBlastMatrixBatch& b) {
  return Serve(handle, routine, b.base.type, [&](const Request& request) {
    const Index batch = CheckBatches({{a.members, kA}, {b.members, kB}});
    const Matrix triangle = LeftFactor(request, side, a.base, kTriangle | kUnit, b.base, a.members);
    const Scalar factor = request.Factor(alpha, "alpha");
    const Matrix output = request.Output(b.base, kB, kWhole, b.members);
    if (batch != 0 && !IsEmpty(output))
      SolveTriangular(request.queue(), factor, triangle, FromLeft(side, output), batch);
  });
}

}  // namespace

StatusCode Symm(OwnHandle& handle, Side side, const CLBlastScalar& alpha, const CLBlastMatrix& a,
                const CLBlastMatrix& b, const CLBlastScalar& beta, const CLBlastMatrix& c) {
  return ServeSymmetric(handle, kSymm, Structure::kSymmetric, side, alpha, a, b, beta, c);
}

StatusCode Hemm(OwnHandle& handle, Side side, const CLBlastScalar& alpha, const CLBlastMatrix& a,
                const CLBlastMatrix& b, const CLBlastScalar& beta, const CLBlastMatrix& c) {
  return ServeSymmetric(handle, kHemm, Structure::kHermitian, side, alpha, a, b, beta, c);
}

StatusCode Syrk(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastMatrix& a, const CLBlastScalar& beta,
                const CLBlastMatrix& c) {
  return ServeUpdate(handle, kSyrk, RankK, Structure::kSymmetric, alpha, a, nullptr, beta, c);
}

StatusCode Herk(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastMatrix& a, const CLBlastScalar& beta,
                const CLBlastMatrix& c) {
  return ServeUpdate(handle, kHerk, RankK, Structure::kHermitian, alpha, a, nullptr, beta, c);
}

StatusCode Syrkx(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastMatrix& a, const CLBlastMatrix& b,
                 const CLBlastScalar& beta, const CLBlastMatrix& c) {
  return ServeUpdate(handle, kSyrkx, TriangleOfProduct, Structure::kSymmetric, alpha, a, &b, beta, c);
}

StatusCode Syr2k(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastMatrix& a, const CLBlastMatrix& b,
                 const CLBlastScalar& beta, const CLBlastMatrix& c) {
  return ServeUpdate(handle, kSyr2k, Rank2K, Structure::kSymmetric, alpha, a, &b, beta, c);
}

StatusCode Her2k(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastMatrix& a, const CLBlastMatrix& b,
                 const CLBlastScalar& beta, const CLBlastMatrix& c) {
  return ServeUpdate(handle, kHer2k, Rank2K, Structure::kHermitian, alpha, a, &b, beta, c);
}

StatusCode Trmm(OwnHandle& handle, Side side, const CLBlastScalar& alpha, const CLBlastMatrix& a,
                const CLBlastMatrix& b) {
  return Serve(handle, kTrmm, b.type, [&](const Request& request) {
    const Matrix triangle = LeftFactor(request, side, a, kTriangle | kUnit, b);
    const Scalar factor = request.Factor(alpha, "alpha");
    const Matrix output = request.Output(b, kB);
    if (!output.buffer.IsNull()) MultiplyTriangular(request.queue(), factor, triangle, FromLeft(side, output));
  });
}

StatusCode TrmmInto(OwnHandle& handle, Side side, const CLBlastScalar& alpha, const CLBlastMatrix& a,
                    const CLBlastMatrix& b, const CLBlastMatrix& c) {
  return Serve(handle, kTrmm, c.type, [&](const Request& request) {
    const Matrix triangle = LeftFactor(request, side, a, kTriangle | kUnit, b);
    CheckSameShape({b, kB}, {c, kC});
    const Scalar factor = request.Factor(alpha, "alpha");
    const Matrix input = request.Input(b, kB);
    const Matrix output = request.Output(c, kC);
    if (output.buffer.IsNull()) return;
    MultiplyTriangular(request.queue(), factor, triangle, FromLeft(side, input), FromLeft(side, output));
  });
}

StatusCode Trsm(OwnHandle& handle, Side side, const CLBlastScalar& alpha, const CLBlastMatrix& a,
                const CLBlastMatrix& b) {
  return ServeSolve(handle, kTrsm, side, alpha, {a, kOneMember}, {b, kOneMember});
}

StatusCode TrsmStridedBatched(OwnHandle& handle, Side side, const CLBlastScalar& alpha, const CLBlastMatrixBatch& a,
                              const CLBlastMatrixBatch& b) {
  return ServeSolve(handle, kTrsmStridedBatched, side, alpha, a, b);
}

}  // namespace twinblast::TWINBLAST_BACKEND::entry
