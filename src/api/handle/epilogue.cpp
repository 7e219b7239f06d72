#include "api/handle/epilogue.hpp"

#include "api/handle/factors.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

using clblast::Activation;

template <typename Operand>
bool IsGiven(const Operand& operand) {
  return TypeOf(operand) != Element();
}

// A vector with one element, or with `size`.
Vector VectorTerm(const Request& request, const CLBlastVectorBatch& given, const char* name,
                  const CLBlastMatrixBatch& d, size_t size) {
  if (!IsGiven(given.base)) return {};
  const Role role = Named(name, kX);
  const CLBlastVectorBatch term = Broadcast(given, d.members);
  CheckBatches({{term.members, role}, {d.members, kD}});
  CheckShapes(term.base.size == size || term.base.size == 1, {term.base, role}, {d.base, kD});
  Vector vector = request.Input(term.base, role, term.members);
  if (vector.size == 1) vector.step = 0;
  return vector;
}

// Scales that the host knows become part of alpha.
double HostScale(const CLBlastScale& scale, const char* name, Element result) {
  return IsGiven(scale.number) ? CheckedNumber(scale.number, name, result).real() : 1;
}

Scalar ScaledAlpha(const Request& request, const CLBlastEpilogue& epilogue) {
  const Element result = request.element();
  double product = HostScale(epilogue.scale_a, "scale_a", result) * HostScale(epilogue.scale_b, "scale_b", result);
  const bool on_device = IsGiven(epilogue.alpha) && epilogue.alpha.on_device;
  if (IsGiven(epilogue.alpha) && !on_device) product *= CheckedNumber(epilogue.alpha, "alpha", result).real();
  product = CheckedNumber(product, "the product of alpha and the scales", result).real();
  return on_device ? request.Factor(epilogue.alpha, "alpha").Times(product) : Scalar(result, product);
}

}  // namespace

Fusion CheckEpilogue(const Request& request, const CLBlastEpilogue& epilogue, const CLBlastMatrixBatch& d,
                     const CLBlastMembers& members, Product& product) {
  const Request result = request.As(FusedResult(request.element()));
  const Request output = request.As(product.c.element);
  const bool has_c = IsGiven(epilogue.c.base);
  product.alpha = ScaledAlpha(result, epilogue);
  product.beta =
      IsGiven(epilogue.beta) ? result.Factor(epilogue.beta, "beta") : Scalar(result.element(), has_c ? 1 : 0);
  if (!has_c && !product.beta.IsZero()) Fail(StatusCode::kInvalidValue, "beta is not 0, but there is no c");

  Fusion fusion;
  fusion.activation = static_cast<Activation>(epilogue.activation);
  if (fusion.activation < Activation::kNone || fusion.activation >= Activation::kCount) {
    Fail(StatusCode::kInvalidValue, "activation is %d; it must be an Activation", static_cast<int>(fusion.activation));
  }
  if (has_c) {
    const CLBlastMatrixBatch c = Broadcast(epilogue.c, d.members);
    CheckBatches({{c.members, kC}, {d.members, kD}});
    CheckSameShape({c.base, kC}, {d.base, kD});
    fusion.c = output.Input(c.base, kC, kWhole, c.members);
  }
  if (const CLBlastMatrixBatch& second = epilogue.preactivation; IsGiven(second.base)) {
    constexpr Role kPreactivation = Named("preactivation", kC);
    CheckBatches({{second.members, kPreactivation}, {d.members, kD}});
    CheckSameShape({second.base, kPreactivation}, {d.base, kD});
    fusion.preactivation = output.Output(second.base, kPreactivation, kWhole, second.members);
  }
  const CLBlastMatrixBatch each = {d.base, members};
  fusion.bias_is_per_row = epilogue.bias_is_per_row;
  fusion.bias = VectorTerm(TypeOf(epilogue.bias.base) == output.element() ? output : result, epilogue.bias, "bias",
                           each, fusion.bias_is_per_row ? d.base.rows : d.base.columns);
  fusion.row_scale = VectorTerm(result, epilogue.scale_a.vector, "scale_a", each, d.base.rows);
  fusion.column_scale = VectorTerm(result, epilogue.scale_b.vector, "scale_b", each, d.base.columns);
  fusion.a_blocks = BlockScalesOf(request, epilogue.scale_a.blocks, product.a, true, members);
  fusion.b_blocks = BlockScalesOf(request, epilogue.scale_b.blocks, product.b, false, members);
  return fusion;
}

}  // namespace twinblast::TWINBLAST_BACKEND
