// The handle's copies and sums of matrices.
#include "routines/rearrange/copy.hpp"

#include "api/handle/request.hpp"

namespace clblast::detail {

StatusCode Omatcopy(OwnHandle& handle, const FactorOperand& alpha, const MatrixOperand& a, const MatrixOperand& b) {
  return Serve(handle, kOmatcopy, b.element, [&](const Request& request) {
    CheckSameShape({a, kA}, {b, kB});
    const Matrix input = request.Input(a, kA);
    const Matrix output = request.Output(b, kB);
    if (!output.buffer.IsNull()) routines::Omatcopy(request.queue(), request.Factor(alpha, "alpha"), input, output);
  });
}

StatusCode Geam(OwnHandle& handle, const FactorOperand& alpha, const MatrixOperand& a, const FactorOperand& beta,
                const MatrixOperand& b, const MatrixOperand& c) {
  return Serve(handle, kGeam, c.element, [&](const Request& request) {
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

}  // namespace clblast::detail
