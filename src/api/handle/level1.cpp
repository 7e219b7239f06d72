// The handle's routines that work on vectors by element.
#include "api/handle/request.hpp"
#include "routines/map/map.hpp"

namespace twinblast::TWINBLAST_BACKEND::entry {
namespace {

// Two vectors that are both written.
std::pair<Vector, Vector> Outputs(const Request& request, const CLBlastVector& x, const CLBlastVector& y) {
  CheckSameShape({x, kX}, {y, kY});
  return {request.Output(x, kX), request.Output(y, kY)};
}

std::pair<Vector, Vector> InputAndOutput(const Request& request, const CLBlastVector& x, const CLBlastVector& y) {
  CheckSameShape({x, kX}, {y, kY});
  return {request.Input(x, kX), request.Output(y, kY)};
}

Vector Rotation(const Request& request, const CLBlastVector& parameters) {
  const Vector view = request.Input(parameters, ScalarRole("parameters"));
  if (view.size != 5 || view.step != 1)
    Fail(StatusCode::kInvalidDimension, "parameters must be five adjacent elements");
  return view;
}

}  // namespace

StatusCode Swap(OwnHandle& handle, const CLBlastVector& x, const CLBlastVector& y) {
  return Serve(handle, kSwap, y.type, [&](const Request& request) {
    const auto [first, second] = Outputs(request, x, y);
    routines::Swap(request.queue(), first, second);
  });
}

StatusCode Scal(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastVector& x) {
  return Serve(handle, kScal, x.type, [&](const Request& request) {
    const Vector output = request.Output(x, kX);
    routines::Scal(request.queue(), request.Factor(alpha, "alpha"), output);
  });
}

StatusCode Axpy(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastVector& x, const CLBlastVector& y) {
  return Serve(handle, kAxpy, y.type, [&](const Request& request) {
    const auto [input, output] = InputAndOutput(request, x, y);
    routines::Axpy(request.queue(), request.Factor(alpha, "alpha"), input, output);
  });
}

StatusCode Axpby(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastVector& x, const CLBlastScalar& beta,
                 const CLBlastVector& y) {
  return Serve(handle, kAxpby, y.type, [&](const Request& request) {
    const auto [input, output] = InputAndOutput(request, x, y);
    routines::Axpby(request.queue(), request.Factor(alpha, "alpha"), input, request.Factor(beta, "beta"), output);
  });
}

StatusCode AxpyBatched(OwnHandle& handle, const void* alphas, const CLBlastVectorBatch& x,
                       const CLBlastVectorBatch& y) {
  return Serve(handle, kAxpyBatched, y.base.type, [&](const Request& request) {
    const Index count = CheckBatches({{x.members, kX}, {y.members, kY}});
    CheckSameShape({x.base, kX}, {y.base, kY});
    if (LieOnDevice(x.members) || LieOnDevice(y.members)) {
      Refuse(LieOnDevice(x.members) ? kX : kY, "the routine takes no positions that lie on the device");
    }
    const Vector input = request.Input(x.base, kX, x.members);
    const Vector output = request.Output(y.base, kY, y.members);
    if (output.size == 0) return;
    CheckHostArray("alphas", alphas);
    routines::AxpyBatched(request.queue(), ValueElement(request.element()), alphas, input, output, count);
  });
}

StatusCode Had(OwnHandle& handle, const CLBlastScalar& alpha, const CLBlastVector& x, const CLBlastVector& y,
               const CLBlastScalar& beta, const CLBlastVector& z) {
  return Serve(handle, kHad, z.type, [&](const Request& request) {
    CheckSameShape({x, kX}, {y, kY});
    CheckSameShape({x, kX}, {z, kZ});
    const std::array views = {request.Input(x, kX), request.Input(y, kY), request.Output(z, kZ)};
    const auto& [first, second, output] = views;
    routines::Had(request.queue(), request.Factor(alpha, "alpha"), first, second, request.Factor(beta, "beta"), output);
  });
}

StatusCode Divide(OwnHandle& handle, const CLBlastScalar& dividend, const CLBlastScalar& divisor,
                  const CLBlastVector& quotient) {
  return Serve(handle, kDivide, quotient.type, [&](const Request& request) {
    routines::Divide(request.queue(), request.Factor(dividend, "dividend"), request.Factor(divisor, "divisor"),
                     request.Single(quotient, "quotient"));
  });
}

StatusCode DivideOrZero(OwnHandle& handle, const CLBlastScalar& dividend, const CLBlastScalar& divisor,
                        const CLBlastVector& quotient, const CLBlastScalar& threshold) {
  return Serve(handle, kDivideOrZero, quotient.type, [&](const Request& request) {
    routines::DivideOrZero(request.queue(), request.Factor(dividend, "dividend"), request.Factor(divisor, "divisor"),
                           request.Single(quotient, "quotient"), request.RealFactor(threshold, "threshold"));
  });
}

StatusCode Rotg(OwnHandle& handle, const CLBlastVector& a, const CLBlastVector& b, const CLBlastVector& cos,
                const CLBlastVector& sin) {
  return Serve(handle, kRotg, a.type, [&](const Request& request) {
    routines::Rotg(request.queue(), request.Single(a, "a"), request.Single(b, "b"), request.Single(cos, "cos"),
                   request.Single(sin, "sin"));
  });
}

StatusCode Rotmg(OwnHandle& handle, const CLBlastVector& d1, const CLBlastVector& d2, const CLBlastVector& x1,
                 const CLBlastVector& y1, const CLBlastVector& parameters) {
  return Serve(handle, kRotmg, d1.type, [&](const Request& request) {
    routines::Rotmg(request.queue(), request.Single(d1, "d1"), request.Single(d2, "d2"), request.Single(x1, "x1"),
                    request.Single(y1, "y1"), Rotation(request, parameters));
  });
}

StatusCode Rot(OwnHandle& handle, const CLBlastVector& x, const CLBlastVector& y, const CLBlastScalar& cos,
               const CLBlastScalar& sin) {
  return Serve(handle, kRot, y.type, [&](const Request& request) {
    const auto [first, second] = Outputs(request, x, y);
    routines::Rot(request.queue(), first, second, request.Factor(cos, "cos"), request.Factor(sin, "sin"));
  });
}

StatusCode Rotm(OwnHandle& handle, const CLBlastVector& x, const CLBlastVector& y, const CLBlastVector& parameters) {
  return Serve(handle, kRotm, y.type, [&](const Request& request) {
    const auto [first, second] = Outputs(request, x, y);
    routines::Rotm(request.queue(), first, second, Rotation(request, parameters));
  });
}

}  // namespace twinblast::TWINBLAST_BACKEND::entry
