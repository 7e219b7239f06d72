// The scalars that the handle's routines take.
#ifndef CLBLAST_FACTOR_H_
#define CLBLAST_FACTOR_H_

#include <cmath>

#include "views.h"

namespace clblast {
namespace detail {

// Whether a scalar on the device may scale data of `element`.
constexpr bool CanScale(Element scalar, Element element) {
  return scalar == element || scalar == RowOf(element).real || scalar == RowOf(element).value;
}

}  // namespace detail

/// An alpha or beta for data of type T: a host number, a ScalarView, or a ScalarView with a minus sign. The view holds
/// T, its real type, or the type that it is summed in. A number is rounded to the type that T is summed in, and the
/// call refuses one which that type cannot hold.
template <typename Backend, typename T>
class Factor {
  static constexpr bool kIsComplex = IsComplex(detail::kElementOf<T>);
  // cuComplex has no conversions, so numbers become this.
  using Value = std::conditional_t<kIsComplex, std::complex<detail::RealOf<T>>, detail::ValueOf<T>>;

  // An unsigned short might be a number or the bits of a half, so it is refused.
  template <typename Number>
  using IfNumber =
      std::enable_if_t<(std::is_convertible_v<Number, Value> ||
                        IsIn(detail::kElementOf<Number>, kIsComplex ? detail::kFloating : detail::kReals)) &&
                       !std::is_same_v<Number, unsigned short>>;
  template <typename U>
  using IfFits = std::enable_if_t<detail::CanScale(detail::kElementOf<U>, detail::kElementOf<T>)>;

 public:
  template <typename Number, typename = IfNumber<Number>>
  Factor(const Number& number) : operand_() {
    Hold(number);
  }
  template <typename U, typename = IfFits<U>>
  Factor(const ScalarView<Backend, U>& scalar) : Factor(scalar.operand(), false) {}
  template <typename U, typename = IfFits<U>>
  Factor(const detail::Negated<Backend, U>& scalar) : Factor(scalar.place, true) {}

  const CLBlastScalar& operand() const { return operand_; }

 private:
  Factor(const CLBlastVector& place, bool negated)
      : operand_{place.type, true, negated, place.conjugated, place.memory, place.offset, {}, place.fault} {}

  // Keeps the number in a type that loses nothing of it, so that the library sees what the caller wrote.
  template <typename Number>
  void Hold(const Number& number) {
    if constexpr (IsElement(detail::kElementOf<Number>)) {
      operand_.type = static_cast<CLBlastType>(detail::kElementOf<Number>);
      std::memcpy(operand_.number, &number, sizeof number);
    } else if constexpr (std::is_integral_v<Number>) {
      Hold(static_cast<std::conditional_t<std::is_signed_v<Number>, std::int64_t, std::uint64_t>>(number));
    } else if constexpr (std::is_convertible_v<Number, long double>) {
      const long double wide = number;
      const auto narrow = static_cast<double>(wide);
      detail::Require(operand_, std::isinf(narrow) == std::isinf(wide) && (narrow == 0) == (wide == 0),
                      "it is beyond the range of double");
      Hold(narrow);
    } else if constexpr (std::is_convertible_v<Number, double>) {
      Hold(static_cast<double>(number));
    } else if constexpr (std::is_convertible_v<Number, float>) {
      Hold(static_cast<float>(number));
    } else {
      Hold(static_cast<Value>(number));
    }
  }

  CLBlastScalar operand_;
};

}  // namespace clblast

#endif  // CLBLAST_FACTOR_H_
