// What Matmul does to a product before it stores it.
#ifndef CLBLAST_EPILOGUE_H_
#define CLBLAST_EPILOGUE_H_

#include <optional>

#include "batch.h"
#include "factor.h"
#include "quantized.h"

namespace clblast {
namespace detail {

// The type in which a product that is stored as D is finished.
template <typename D>
using ResultOf = std::conditional_t<std::is_same_v<D, double>, double, float>;

// The types of A and B in a fused product, and whether D may have the type `d` then.
inline constexpr ElementSet kFusedFactors = kReals | SetOf("I");
constexpr bool IsFusedProductOf(Element d, Element factor) {
  return IsIn(factor, kFusedFactors) && IsIn(d, factor == Element::kDouble ? SetOf("D") : SetOf("SHB"));
}

// The type that stands for both factors there, or none. An encoded one goes with half, bfloat16 or float, and FP8 with
// FP8.
constexpr Element FactorOf(Element a, Element b) {
  if (!IsIn(a, kEncoded) && !IsIn(b, kEncoded)) return a == b ? a : Element();
  const bool agree = IsIn(a, SetOf("SHB")) || IsIn(b, SetOf("SHB")) || (IsIn(a, kFloat8) && IsIn(b, kFloat8));
  return agree ? Element::kFloat : Element();
}

// A view that converts to one of `Members`, or a batch of such views, or by default nothing.
template <typename Plain, typename... Members>
class OneOrBatch {
  template <typename View>
  using IfMember = std::enable_if_t<(std::is_convertible_v<View, Members> || ...)>;

 public:
  OneOrBatch() = default;
  template <typename View, typename = IfMember<View>>
  OneOrBatch(const View& view) : operand_{view.operand(), kOneMember} {}
  template <typename View, typename = IfMember<View>>
  OneOrBatch(const Batch<View>& batch) : operand_(batch.operand()) {}

  const BatchOf<Plain>& operand() const { return operand_; }

 private:
  BatchOf<Plain> operand_{};
};

template <typename Backend, typename T>
using Matrices = OneOrBatch<CLBlastMatrix, MatrixView<Backend, T>>;
template <typename Backend, typename T>
using Factors = std::conditional_t<kIsOneOf<T, Blocks>, OneOrBatch<CLBlastMatrix, QuantizedView<Backend>>,
                                   Matrices<Backend, const T>>;
template <typename Backend, typename... Ts>
using Vectors = OneOrBatch<CLBlastVector, VectorView<Backend, const Ts>...>;

template <typename Vector>
struct AlongRows {
  Vector vector;
};

template <typename Backend, typename D>
class Bias {
  using Given = Vectors<Backend, D, ResultOf<D>>;

 public:
  Bias() = default;
  template <typename Vector, typename = std::enable_if_t<std::is_convertible_v<Vector, Given>>>
  Bias(const Vector& vector) : vector_(vector) {}
  template <typename Vector, typename = std::enable_if_t<std::is_convertible_v<Vector, Given>>>
  Bias(const AlongRows<Vector>& along) : vector_(along.vector), is_per_row_(true) {}

  const CLBlastVectorBatch& operand() const { return vector_.operand(); }
  bool is_per_row() const { return is_per_row_; }

 private:
  Given vector_;
  bool is_per_row_ = false;
};

template <typename Backend, typename Result>
class Scale {
 public:
  Scale() = default;
  template <typename Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
  Scale(Number number) : operand_{Factor<Backend, Result>(number).operand(), {}, {}} {}
  template <typename Vector, typename = std::enable_if_t<std::is_convertible_v<Vector, Vectors<Backend, Result>>>>
  Scale(const Vector& vector) : operand_{{}, Vectors<Backend, Result>(vector).operand(), {}} {}
  template <typename Matrix,
            std::enable_if_t<std::is_convertible_v<Matrix, Matrices<Backend, const float>>, bool> = true>
  Scale(const Matrix& blocks) : operand_{{}, {}, Matrices<Backend, const float>(blocks).operand()} {}

  const CLBlastScale& operand() const { return operand_; }

 private:
  CLBlastScale operand_{};
};

}  // namespace detail

/// A bias, or a batch of them, with an element for each row of D.
template <typename Vector>
detail::AlongRows<Vector> PerRow(const Vector& bias) {
  return {bias};
}

/// D = activation(alpha scale_a scale_b (A B) + beta C + bias). All of it is computed in float, or for a D of doubles
/// in double, and rounded once. Scalars and scales on the device hold that type. Each view may be a batch instead.
template <typename Backend, typename D>
struct Epilogue {
  using Result = detail::ResultOf<D>;

  Factor<Backend, Result> alpha = 1;
  /// By default 1 if there is a C. Without one it must be 0.
  std::optional<Factor<Backend, Result>> beta = std::nullopt;
  /// It may be D.
  detail::Matrices<Backend, const D> c = {};
  /// A vector of D or of Result with an element for each column of D, or PerRow of one.
  detail::Bias<Backend, D> bias = {};
  Activation activation = Activation::kNone;
  /// A number, a scalar on the device, or a vector with an element for each row of A, or for each column of B.
  /// For FP8 it may be a matrix with a scale for each 128 of k, and for each one or each 128 of the other side.
  detail::Scale<Backend, Result> scale_a = {};
  detail::Scale<Backend, Result> scale_b = {};
  /// A second output, which receives the value before the activation.
  detail::Matrices<Backend, D> preactivation = {};

  CLBlastEpilogue operand() const {
    return {alpha.operand(),        beta ? beta->operand() : CLBlastScalar(),   c.operand(),       bias.operand(),
            bias.is_per_row(),      static_cast<CLBlastActivation>(activation), scale_a.operand(), scale_b.operand(),
            preactivation.operand()};
  }
};

}  // namespace clblast

#endif  // CLBLAST_EPILOGUE_H_
