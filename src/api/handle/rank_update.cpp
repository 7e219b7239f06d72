// The handle's updates of a matrix by vectors.
#include "routines/rank_update/rank_update.hpp"

#include "api/handle/request.hpp"
#include "api/level2_operands.hpp"

namespace twinblast::TWINBLAST_BACKEND::entry {
namespace {

Matrix Updated(const Request& request, const CLBlastMatrix& a, unsigned accepts, const NamedShape& column,
               const NamedShape& row) {
  const Matrix matrix = request.Output(a, kA, accepts);
  CheckShapes(a.rows == column.rows, {a, kA}, column);
  CheckShapes(a.columns == row.rows, {a, kA}, row);
  return matrix;
}

StatusCode ServeGer(OwnHandle& handle, const Routine& routine, bool conjugates, const CLBlastScalar& alpha,
                    const CLBlastVector& x, const CLBlastVector& y, const CLBlastMatrix& a) {
  return Serve(handle, routine, a.type, [&](const Request& request) {
    const Matrix matrix = Updated(request, a, kWhole, {x, kX}, {y, kY});
    if (matrix.buffer.IsNull()) return;
    const Vector row = request.Input(y, kY);
    RankOneUpdate(request.queue(), request.Factor(alpha, "alpha"), request.Input(x, kX),
                  conjugates ? Conjugated(row) : row, matrix);
  });
}

StatusCode ServeSyr(OwnHandle& handle, const Routine& routine, const CLBlastScalar& alpha, const CLBlastVector& x,
                    const CLBlastMatrix& a) {
  return Serve(handle, routine, a.type, [&](const Request& request) {
    const Matrix triangle = Updated(request, a, kTriangle | kPacked, {x, kX}, {x, kX});
    if (triangle.buffer.IsNull()) return;
    const Vector column = request.Input(x, kX);
    RankOneUpdate(request.queue(), request.RealFactor(alpha, "alpha"), column, Conjugated(column), Mirrored(triangle));
  });
}

StatusCode ServeSyr2(OwnHandle& handle, const Routine& routine, const CLBlastScalar& alpha, const CLBlastVector& x,
                     const CLBlastVector& y, const CLBlastMatrix& a) {
  return Serve(handle, routine, a.type, [&](const Request& request) {
    const Matrix triangle = Updated(request, a, kTriangle | kPacked, {x, kX}, {y, kY});
    if (triangle.buffer.IsNull()) return;
    RankTwoUpdate(request.queue(), request.Factor(alpha, "alpha"), request.Input(x, kX),
                  Conjugated(request.Input(y, kY)), Mirrored(triangle));
  });
}

}  // namespace

StatusCode Ger(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastVector& x, const CLBlastVector& y,
               const CLBlastMatrix& a) {
  return ServeGer(handle, kGer, /*conjugates=*/false, alpha, x, y, a);
}

StatusCode Geru(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastVector& x, const CLBlastVector& y,
                const CLBlastMatrix& a) {
  return ServeGer(handle, kGeru, /*conjugates=*/false, alpha, x, y, a);
}

StatusCode Gerc(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastVector& x, const CLBlastVector& y,
                const CLBlastMatrix& a) {
  return ServeGer(handle, kGerc, /*conjugates=*/true, alpha, x, y, a);
}

StatusCode Syr(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastVector& x, const CLBlastMatrix& a) {
  return ServeSyr(handle, kSyr, alpha, x, a);
}

StatusCode Spr(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastVector& x, const CLBlastMatrix& a) {
  return ServeSyr(handle, kSpr, alpha, x, a);
}

StatusCode Her(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastVector& x, const CLBlastMatrix& a) {
  return ServeSyr(handle, kHer, alpha, x, a);
}

StatusCode Hpr(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastVector& x, const CLBlastMatrix& a) {
  return ServeSyr(handle, kHpr, alpha, x, a);
}

StatusCode Syr2(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastVector& x, const CLBlastVector& y,
                const CLBlastMatrix& a) {
  return ServeSyr2(handle, kSyr2, alpha, x, y, a);
}

StatusCode Spr2(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastVector& x, const CLBlastVector& y,
                const CLBlastMatrix& a) {
  return ServeSyr2(handle, kSpr2, alpha, x, y, a);
}

StatusCode Her2(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastVector& x, const CLBlastVector& y,
                const CLBlastMatrix& a) {
  return ServeSyr2(handle, kHer2, alpha, x, y, a);
}

StatusCode Hpr2(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastVector& x, const CLBlastVector& y,
                const CLBlastMatrix& a) {
  return ServeSyr2(handle, kHpr2, alpha, x, y, a);
}

}  // namespace twinblast::TWINBLAST_BACKEND::entry
