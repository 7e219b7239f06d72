// The handle's products and solves of a matrix and a vector. A view says how its matrix is stored, so the routines of a
// group differ only in their names and types.
#include "routines/matvec/matvec.hpp"

#include "api/handle/request.hpp"
#include "api/level2_operands.hpp"
#include "routines/solve/vector.hpp"

namespace twinblast::TWINBLAST_BACKEND::entry {
namespace {

constexpr unsigned kAnyGeneral = kWhole | kBanded;
constexpr unsigned kAnyTriangle = kTriangle | kBanded | kPacked;

void CheckProductShapes(const CLBlastMatrix& a, const CLBlastVector& x, const CLBlastVector& y) {
  CheckShapes(a.columns == x.size, {a, kA}, {x, kX});
  CheckShapes(a.rows == y.size, {a, kA}, {y, kY});
}

StatusCode ServeProduct(OwnHandle& handle, const Routine& routine, unsigned accepts, const CLBlastScalar& alpha,
                        const CLBlastMatrix& a, const CLBlastVector& x, const CLBlastScalar& beta,
                        const CLBlastVector& y) {
  return Serve(handle, routine, y.type, [&](const Request& request) {
    const Matrix matrix = request.Input(a, kA, accepts);
    CheckProductShapes(a, x, y);
    if (matrix.buffer.IsNull()) return;
    Matvec(request.queue(), request.Factor(alpha, "alpha"), accepts == kAnyTriangle ? Mirrored(matrix) : matrix,
           request.Input(x, kX), request.Factor(beta, "beta"), request.Output(y, kY));
  });
}

StatusCode ServeInPlace(OwnHandle& handle, const Routine& routine, decltype(SolveVector)& apply, const CLBlastMatrix& a,
                        const CLBlastVector& x) {
  return Serve(handle, routine, x.type, [&](const Request& request) {
    const Matrix triangle = request.Input(a, kA, kAnyTriangle | kUnit);
    CheckShapes(a.columns == x.size, {a, kA}, {x, kX});
    if (!triangle.buffer.IsNull()) apply(request.queue(), triangle, request.Output(x, kX));
  });
}

}  // namespace

StatusCode Gemv(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastMatrix& a, const CLBlastVector& x,
                const CLBlastScalar& beta, const CLBlastVector& y) {
  return ServeProduct(handle, kGemv, kAnyGeneral, alpha, a, x, beta, y);
}

StatusCode Gbmv(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastMatrix& a, const CLBlastVector& x,
                const CLBlastScalar& beta, const CLBlastVector& y) {
  return ServeProduct(handle, kGbmv, kAnyGeneral, alpha, a, x, beta, y);
}

StatusCode GemvStridedBatched(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastMatrixBatch& a,
                              const CLBlastVectorBatch& x, const CLBlastScalar& beta, const CLBlastVectorBatch& y) {
  return Serve(handle, kGemvStridedBatched, y.base.type, [&](const Request& request) {
    const Index batch = CheckBatches({{a.members, kA}, {x.members, kX}, {y.members, kY}});
    const Matrix matrix = request.Input(a.base, kA, kAnyGeneral, a.members);
    CheckProductShapes(a.base, x.base, y.base);
    if (batch == 0 || IsEmpty(matrix)) return;
    Matvec(request.queue(), request.Factor(alpha, "alpha"), matrix, request.Input(x.base, kX, x.members),
           request.Factor(beta, "beta"), request.Output(y.base, kY, y.members), batch);
  });
}

StatusCode Symv(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastMatrix& a, const CLBlastVector& x,
                const CLBlastScalar& beta, const CLBlastVector& y) {
  return ServeProduct(handle, kSymv, kAnyTriangle, alpha, a, x, beta, y);
}

StatusCode Sbmv(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastMatrix& a, const CLBlastVector& x,
                const CLBlastScalar& beta, const CLBlastVector& y) {
  return ServeProduct(handle, kSbmv, kAnyTriangle, alpha, a, x, beta, y);
}

StatusCode Spmv(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastMatrix& a, const CLBlastVector& x,
                const CLBlastScalar& beta, const CLBlastVector& y) {
  return ServeProduct(handle, kSpmv, kAnyTriangle, alpha, a, x, beta, y);
}

StatusCode Hemv(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastMatrix& a, const CLBlastVector& x,
                const CLBlastScalar& beta, const CLBlastVector& y) {
  return ServeProduct(handle, kHemv, kAnyTriangle, alpha, a, x, beta, y);
}

StatusCode Hbmv(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastMatrix& a, const CLBlastVector& x,
                const CLBlastScalar& beta, const CLBlastVector& y) {
  return ServeProduct(handle, kHbmv, kAnyTriangle, alpha, a, x, beta, y);
}

StatusCode Hpmv(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastMatrix& a, const CLBlastVector& x,
                const CLBlastScalar& beta, const CLBlastVector& y) {
  return ServeProduct(handle, kHpmv, kAnyTriangle, alpha, a, x, beta, y);
}

StatusCode Trmv(OwnHandle& handle, const CLBlastMatrix& a, const CLBlastVector& x) {
  return ServeInPlace(handle, kTrmv, MatvecInPlace, a, x);
}

StatusCode Tbmv(OwnHandle& handle, const CLBlastMatrix& a, const CLBlastVector& x) {
  return ServeInPlace(handle, kTbmv, MatvecInPlace, a, x);
}

StatusCode Tpmv(OwnHandle& handle, const CLBlastMatrix& a, const CLBlastVector& x) {
  return ServeInPlace(handle, kTpmv, MatvecInPlace, a, x);
}

StatusCode Trsv(OwnHandle& handle, const CLBlastMatrix& a, const CLBlastVector& x) {
  return ServeInPlace(handle, kTrsv, SolveVector, a, x);
}

StatusCode Tbsv(OwnHandle& handle, const CLBlastMatrix& a, const CLBlastVector& x) {
  return ServeInPlace(handle, kTbsv, SolveVector, a, x);
}

StatusCode Tpsv(OwnHandle& handle, const CLBlastMatrix& a, const CLBlastVector& x) {
  return ServeInPlace(handle, kTpsv, SolveVector, a, x);
}

}  // namespace twinblast::TWINBLAST_BACKEND::entry
