// What follows from the table of element types in clblast/element.h. Below the faces a type is a run-time value, since
// kernels are compiled at run time anyway.
#pragma once

#include <array>
#include <complex>

#include "clblast/element.h"

namespace twinblast {

using clblast::detail::Element;
using clblast::detail::IsComplex;

// The types of CLBlast's API.
inline constexpr std::array<Element, 5> kElements = {Element::kFloat, Element::kDouble, Element::kComplexFloat,
                                                     Element::kComplexDouble, Element::kHalf};

using Half = unsigned short;
using ComplexFloat = std::complex<float>;
using ComplexDouble = std::complex<double>;

template <typename T>
constexpr Element ElementOf() {
  static_assert(IsElement(clblast::detail::kElementOf<T>));
  return clblast::detail::kElementOf<T>;
}

constexpr const char* NameOf(Element element) { return RowOf(element).name; }
constexpr char LetterOf(Element element) { return RowOf(element).letter; }
constexpr int SizeOf(Element element) { return RowOf(element).bytes; }
constexpr bool IsInteger(Element element) { return RowOf(element).is_integer; }
constexpr Element RealElement(Element element) { return RowOf(element).real; }
constexpr bool IsDouble(Element element) { return RealElement(element) == Element::kDouble; }

// The type in which `element` is computed and summed.
constexpr Element ValueElement(Element element) { return RowOf(element).value; }
constexpr int ValueSizeOf(Element element) { return SizeOf(ValueElement(element)); }

// Whether it is stored in fewer bits than it is summed in.
constexpr bool IsNarrow(Element element) { return SizeOf(element) < ValueSizeOf(element); }

constexpr bool IsFloat8(Element element) { return IsIn(element, clblast::detail::kFloat8); }
constexpr bool IsQuantized(Element element) { return IsIn(element, clblast::detail::kQuantized); }
constexpr bool IsEncoded(Element element) { return IsIn(element, clblast::detail::kEncoded); }

// The one of kElements with this prefix. Any other letter is an error.
Element ElementLettered(char letter);

// Writes `value` to the SizeOf(element) bytes at `destination`, rounded once to the nearest, and to the even one of two
// equally near. An integer saturates, and is 0 for a NaN. A real type drops the imaginary part.
void Encode(Element element, ComplexDouble value, void* destination);

// The value of the `element` at `source`.
ComplexDouble Decode(Element element, const void* source);

// Decodes one type and encodes another.
void Recode(Element from, const void* source, Element to, void* destination);

// What `element` stores for `value`.
ComplexDouble Rounded(Element element, ComplexDouble value);

}  // namespace twinblast
