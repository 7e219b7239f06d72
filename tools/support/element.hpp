// Element types as run-time values, so that code which prepares or checks data is compiled once.
#pragma once

#include <complex>
#include <cstddef>
#include <stdexcept>
#include <string_view>
#include <type_traits>
#include <vector>

#include "clblast/operand.h"
#include "clblast_half.h"
#include "core/element.hpp"

namespace twinblast::support {

// The library's types under their short names, and the unsigned int that CLBlast's index searches write.
enum class Type {
  kS = static_cast<int>(Element::kFloat),
  kD = static_cast<int>(Element::kDouble),
  kC = static_cast<int>(Element::kComplexFloat),
  kZ = static_cast<int>(Element::kComplexDouble),
  kH = static_cast<int>(Element::kHalf),
  kBFloat = static_cast<int>(Element::kBFloat),
  kInt8 = static_cast<int>(Element::kInt8),
  kInt32 = static_cast<int>(Element::kInt32),
  kIndex = -1,
};

// Holds an element of any type exactly.
using Number = std::complex<double>;

// The types that a call may be named for.
inline constexpr std::string_view kTypeLetters = "SDCZHBI";

constexpr Element ElementOfType(Type type) {
  return type == Type::kIndex ? Element::kInt32 : static_cast<Element>(type);
}

constexpr char Letter(Type type) { return LetterOf(ElementOfType(type)); }
constexpr size_t SizeOf(Type type) { return twinblast::SizeOf(ElementOfType(type)); }
constexpr bool IsComplex(Type type) { return IsComplex(ElementOfType(type)); }
constexpr bool IsDouble(Type type) { return twinblast::IsDouble(ElementOfType(type)); }

// Whether CLBlast's API has it; the others are only on the handle.
constexpr bool IsClblastType(Type type) { return IsIn(static_cast<Element>(type), clblast::detail::SetOf("SDCZH")); }

// The type of an element's real part.
constexpr Type RealType(Type type) { return static_cast<Type>(RealElement(ElementOfType(type))); }

// The type of alpha and beta in a product, and that of its C.
constexpr Type ScalarType(Type type) { return static_cast<Type>(ValueElement(ElementOfType(type))); }
constexpr Type ProductType(Type type) { return type == Type::kInt8 ? Type::kInt32 : type; }

// Throws std::invalid_argument for a letter that is not in kTypeLetters.
Type TypeOfLetter(char letter);

// The largest relative error of storing a value, and that of one step of arithmetic: half is summed in float.
double StorageRoundoff(Type type);
double ArithmeticRoundoff(Type type);

// Storing rounds to nearest, and a real type drops the imaginary part.
void Store(Type type, Number value, void* element);
Number Load(Type type, const void* element);
Number Rounded(Type type, Number value);
std::vector<std::byte> Encode(Type type, const std::vector<Number>& values);
std::vector<Number> Decode(Type type, const std::vector<std::byte>& bytes);

// `value` as the scalar that a routine of type T takes.
template <typename T>
T As(Number value) {
  if constexpr (std::is_same_v<T, half>) {
    return FloatToHalf(static_cast<float>(value.real()));
  } else if constexpr (std::is_same_v<T, clblast::BFloat16>) {
    return clblast::FloatToBFloat16(static_cast<float>(value.real()));
  } else if constexpr (std::is_arithmetic_v<T>) {
    return static_cast<T>(value.real());
  } else {
    return static_cast<T>(value);
  }
}

// A set of types as a template argument: Types("SDH").
constexpr unsigned Types(const char* letters) { return clblast::detail::SetOf(letters); }

// Returns function(T{}) for the C++ type T of `type`, which is `First` or one of `Others`.
template <unsigned Set, typename Function, typename First, typename... Others>
auto WithOneOf(Type type, const Function& function) {
  constexpr bool kIsLast = ((!IsIn(ElementOf<Others>(), Set)) && ...);
  if constexpr (IsIn(ElementOf<First>(), Set)) {
    if (type == static_cast<Type>(ElementOf<First>())) return function(First{});
  }
  if constexpr (kIsLast) {
    throw std::invalid_argument("the routine does not exist for this element type");
  } else {
    return WithOneOf<Set, Function, Others...>(type, function);
  }
}

// Only the types of `Set` are instantiated, so a routine that lacks the others still links.
template <unsigned Set = Types("SDCZH"), typename Function>
auto WithType(Type type, const Function& function) {
  return WithOneOf<Set, Function, float, double, ComplexFloat, ComplexDouble, half, clblast::BFloat16, int8_t, int32_t>(
      type, function);
}

}  // namespace twinblast::support
