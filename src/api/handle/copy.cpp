// The handle's fills and copies, and its sums of matrices.
#include "routines/rearrange/copy.hpp"

#include "api/handle/request.hpp"
#include "routines/rearrange/convert.hpp"

namespace twinblast::TWINBLAST_BACKEND::entry {
namespace {

constexpr unsigned kAnyMatrix = kWhole | kTriangle | kBanded | kPacked | kUnit;

// For the source of a copy.
Request From(const Request& request, const Role& role, Element source) {
  CheckElement(role.name, source, kStored);
  if (IsCopyOf(request.element(), source)) return request.As(source);
  Fail(StatusCode::kNotImplemented, "%s holds %s, which cannot be converted to %s", role.name, NameOf(source),
       NameOf(request.element()));
}

// A number is rounded once, to the type that is stored.
Scalar FillValue(const Request& request, const CLBlastScalar& value) {
  if (value.on_device) return request.Factor(value, "value");
  return {request.element(), CheckedNumber(value, "value", request.element())};
}

}  // namespace

StatusCode Fill(OwnHandle& handle, const CLBlastScalar& value, const CLBlastVector& x) {
  return Serve(handle, kFill, x.type, [&](const Request& request) {
    const Scalar scalar = FillValue(request, value);
    const Vector output = request.Output(x, kX);
    if (output.size != 0) routines::Fill(request.queue(), scalar, output);
  });
}

StatusCode FillMatrix(OwnHandle& handle, const CLBlastScalar& value, const CLBlastMatrix& a) {
  return Serve(handle, kFill, a.type, [&](const Request& request) {
    const Scalar scalar = FillValue(request, value);
    const Matrix output = request.Output(a, kA, kAnyMatrix);
    if (!output.buffer.IsNull()) routines::Fill(request.queue(), scalar, output);
  });
}

StatusCode Copy(OwnHandle& handle, const CLBlastVector& x, const CLBlastVector& y) {
  return Serve(handle, kCopy, y.type, [&](const Request& request) {
    CheckSameShape({x, kX}, {y, kY});
    const Vector input = From(request, kX, TypeOf(x)).Input(x, kX);
    const Vector output = request.Output(y, kY);
    if (output.size != 0) Convert(request.queue(), input, output);
  });
}

StatusCode CopyMatrix(OwnHandle& handle, const CLBlastMatrix& a, const CLBlastMatrix& b) {
  return Serve(handle, kCopy, b.type, [&](const Request& request) {
    CheckSameShape({a, kA}, {b, kB});
    const Matrix input = From(request, kA, TypeOf(a)).Input(a, kA, kAnyMatrix);
    const Matrix output = request.Output(b, kB, kAnyMatrix);
    if (!output.buffer.IsNull()) Convert(request.queue(), input, output);
  });
}

StatusCode Omatcopy(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastMatrix& a, const CLBlastMatrix& b) {
  return Serve(handle, kOmatcopy, b.type, [&](const Request& request) {
    CheckSameShape({a, kA}, {b, kB});
    const Matrix input = request.Input(a, kA, kAnyMatrix);
    const Matrix output = request.Output(b, kB, kAnyMatrix);
    if (!output.buffer.IsNull()) ScaleInto(request.queue(), request.Factor(alpha, "alpha"), input, output);
  });
}

StatusCode Geam(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastMatrix& a, const CLBlastScalar& beta,
                const CLBlastMatrix& b, const CLBlastMatrix& c) {
  return Serve(handle, kGeam, c.type, [&](const Request& request) {
    CheckSameShape({a, kA}, {c, kC});
    CheckSameShape({b, kB}, {c, kC});
    const Matrix first = request.Input(a, kA);
    const Matrix second = request.Input(b, kB);
    const Matrix output = request.Output(c, kC);
    if (output.buffer.IsNull()) return;
    routines::Geam(request.queue(), request.Factor(alpha, "alpha"), first, request.Factor(beta, "beta"), second,
                   output);
  });
}

}  // namespace twinblast::TWINBLAST_BACKEND::entry
