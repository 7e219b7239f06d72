// The element types. A new one is a value in c_views.h, an enumerator and a row here, and its conversions in
// src/core/element.cpp and src/kernels/dialect/formats.cl.
#ifndef CLBLAST_ELEMENT_H_
#define CLBLAST_ELEMENT_H_

#include <array>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "c_views.h"

struct __half;
struct __nv_bfloat16;
struct __nv_fp8_e4m3;
struct __nv_fp8_e5m2;

namespace clblast {

/// The upper 16 bits of a float. CUDA's __nv_bfloat16 serves as well, as __half does for unsigned short.
struct BFloat16 {
  std::uint16_t bits;
};

/// Rounds to the nearest, and to the even one of two equally near. A NaN stays a NaN.
inline BFloat16 FloatToBFloat16(float value) {
  std::uint32_t bits = 0;
  std::memcpy(&bits, &value, sizeof bits);
  const bool is_nan = (bits & 0x7fffffffU) > 0x7f800000U;
  return {static_cast<std::uint16_t>(is_nan ? 0x7fffU : (bits + 0x7fffU + (bits >> 16 & 1U)) >> 16)};
}

/// Exact: every bfloat16 is also a float.
inline float BFloat16ToFloat(BFloat16 value) {
  const std::uint32_t bits = std::uint32_t{value.bits} << 16;
  float result = 0;
  std::memcpy(&result, &bits, sizeof result);
  return result;
}

/// FP8. CUDA's __nv_fp8_e4m3 and __nv_fp8_e5m2 serve as well, and the handle's Copy converts.
struct Float8E4M3 {
  std::uint8_t bits;
};
struct Float8E5M2 {
  std::uint8_t bits;
};

// Programs do not name what follows.
namespace detail {

// The value_type of weights in any of GGUF's formats.
struct Blocks {};

enum class Element {
  kFloat = CLBlastTypeFloat,
  kDouble = CLBlastTypeDouble,
  kComplexFloat = CLBlastTypeComplexFloat,
  kComplexDouble = CLBlastTypeComplexDouble,
  kHalf = CLBlastTypeHalf,
  kBFloat = CLBlastTypeBFloat16,
  kInt8 = CLBlastTypeInt8,
  kInt32 = CLBlastTypeInt32,
  kInt64 = CLBlastTypeInt64,
  kUInt64 = CLBlastTypeUInt64,
  kE4M3 = CLBlastTypeFloat8E4M3,
  kE5M2 = CLBlastTypeFloat8E5M2,
  kQ40 = CLBlastTypeQ4_0,
  kQ80 = CLBlastTypeQ8_0,
  kQ4K = CLBlastTypeQ4_K,
  kQ6K = CLBlastTypeQ6_K,
  kMxFp4 = CLBlastTypeMXFP4,
  kTf32 = 19,  // Floats that tensor cores round before they multiply them. No view holds these.
};

struct ElementRow {
  Element element;
  // For messages. Kernels know the enumerator as ELEMENT_ and this in capitals.
  const char* name;
  // The BLAS prefix, where there is one.
  char letter;
  int bytes;
  bool is_integer;
  // The type in which it is computed and summed, and that of its real part.
  Element value, real;
  // For GGUF's formats, whose `bytes` is the unit of their offsets: the weights of a block, and its size.
  int block = 1, block_bytes = bytes;
};

inline constexpr std::array kElementTable = {
    ElementRow{Element::kFloat, "float", 'S', 4, false, Element::kFloat, Element::kFloat},
    ElementRow{Element::kDouble, "double", 'D', 8, false, Element::kDouble, Element::kDouble},
    ElementRow{Element::kComplexFloat, "complex_float", 'C', 8, false, Element::kComplexFloat, Element::kFloat},
    ElementRow{Element::kComplexDouble, "complex_double", 'Z', 16, false, Element::kComplexDouble, Element::kDouble},
    ElementRow{Element::kHalf, "half", 'H', 2, false, Element::kFloat, Element::kHalf},
    ElementRow{Element::kBFloat, "bfloat16", 'B', 2, false, Element::kFloat, Element::kBFloat},
    ElementRow{Element::kInt8, "int8", 'I', 1, true, Element::kInt32, Element::kInt8},
    ElementRow{Element::kInt32, "int32", 'J', 4, true, Element::kInt32, Element::kInt32},
    ElementRow{Element::kInt64, "int64", 'L', 8, true, Element::kInt64, Element::kInt64},
    ElementRow{Element::kUInt64, "uint64", 'U', 8, true, Element::kUInt64, Element::kUInt64},
    ElementRow{Element::kTf32, "tf32", 'T', 4, false, Element::kFloat, Element::kTf32},
    ElementRow{Element::kE4M3, "e4m3", 'E', 1, false, Element::kFloat, Element::kE4M3},
    ElementRow{Element::kE5M2, "e5m2", 'E', 1, false, Element::kFloat, Element::kE5M2},
    ElementRow{Element::kQ40, "q4_0", 'Q', 1, false, Element::kFloat, Element::kQ40, 32, 18},
    ElementRow{Element::kQ80, "q8_0", 'Q', 1, false, Element::kFloat, Element::kQ80, 32, 34},
    ElementRow{Element::kQ4K, "q4_k", 'Q', 1, false, Element::kFloat, Element::kQ4K, 256, 144},
    ElementRow{Element::kQ6K, "q6_k", 'Q', 1, false, Element::kFloat, Element::kQ6K, 256, 210},
    ElementRow{Element::kMxFp4, "mxfp4", 'Q', 1, false, Element::kFloat, Element::kMxFp4, 32, 17},
};

// The number of each type's row, at the type's value modulo a prime: every call looks up many rows.
inline constexpr auto kRowNumbers = [] {
  std::array<std::uint8_t, 127> numbers{};
  for (std::size_t number = 0; number < kElementTable.size(); ++number) {
    numbers[static_cast<unsigned>(kElementTable[number].element) % numbers.size()] = static_cast<std::uint8_t>(number);
  }
  return numbers;
}();

// The size of the table for a value that is no type.
constexpr std::size_t RowNumber(Element element) {
  const std::size_t number = kRowNumbers[static_cast<unsigned>(element) % kRowNumbers.size()];
  return kElementTable[number].element == element ? number : kElementTable.size();
}

constexpr bool IsElement(Element element) { return RowNumber(element) < kElementTable.size(); }

// Throws std::out_of_range for a value that is no type.
constexpr const ElementRow& RowOf(Element element) { return kElementTable.at(RowNumber(element)); }

constexpr bool IsComplex(Element element) { return RowOf(element).real != element; }

// A bit for each row.
using ElementSet = std::uint64_t;

constexpr ElementSet SetOf(const char* letters) {
  ElementSet set = 0;
  for (; *letters != '\0'; ++letters) {
    for (const ElementRow& row : kElementTable) set |= ElementSet{row.letter == *letters} << RowNumber(row.element);
  }
  return set;
}

constexpr bool IsIn(Element element, ElementSet set) {
  return IsElement(element) && (set >> RowNumber(element) & 1) != 0;
}

static_assert(
    [] {
      std::size_t found = 0;
      for (const ElementRow& row : kElementTable) found += IsElement(row.element) ? 1 : 0;
      return found == kElementTable.size();
    }(),
    "two types have the same slot in kRowNumbers");

inline constexpr ElementSet kReals = SetOf("SDHB");
inline constexpr ElementSet kComplexes = SetOf("CZ");
inline constexpr ElementSet kFloating = kReals | kComplexes;
inline constexpr ElementSet kFloat8 = SetOf("E");
inline constexpr ElementSet kQuantized = SetOf("Q");
// Those that a product decodes as it reads them.
inline constexpr ElementSet kEncoded = kFloat8 | kQuantized;
// Those whose elements can be named one by one.
inline constexpr ElementSet kStored = ~SetOf("TQ");

template <typename T, typename... Choices>
inline constexpr bool kIsOneOf = (std::is_same_v<std::remove_const_t<T>, Choices> || ...);

// cuComplex and cuDoubleComplex are known by their members, x and y. Their structs are named float2 and double2, and
// declaring those would clash with the many programs that have types of these names.
template <typename T, typename Real, typename = void>
inline constexpr bool kIsPairOf = false;
template <typename T, typename Real>
inline constexpr bool kIsPairOf<T, Real, std::void_t<decltype(T::x), decltype(T::y)>> =
    std::is_same_v<decltype(T::x), Real>&& std::is_same_v<decltype(T::y), Real> && sizeof(T) == 2 * sizeof(Real);

template <typename T>
inline constexpr Element kElementOf = kIsOneOf<T, float>                                        ? Element::kFloat
                                      : kIsOneOf<T, double>                                     ? Element::kDouble
                                      : kIsOneOf<T, std::complex<float>> || kIsPairOf<T, float> ? Element::kComplexFloat
                                      : kIsOneOf<T, std::complex<double>> || kIsPairOf<T, double>
                                          ? Element::kComplexDouble
                                      : kIsOneOf<T, unsigned short, __half>    ? Element::kHalf
                                      : kIsOneOf<T, BFloat16, __nv_bfloat16>   ? Element::kBFloat
                                      : kIsOneOf<T, std::int8_t>               ? Element::kInt8
                                      : kIsOneOf<T, std::int32_t>              ? Element::kInt32
                                      : kIsOneOf<T, std::int64_t>              ? Element::kInt64
                                      : kIsOneOf<T, std::uint64_t>             ? Element::kUInt64
                                      : kIsOneOf<T, Float8E4M3, __nv_fp8_e4m3> ? Element::kE4M3
                                      : kIsOneOf<T, Float8E5M2, __nv_fp8_e5m2> ? Element::kE5M2
                                      : kIsOneOf<T, Blocks>                    ? Element::kQ40
                                                                               : Element();

// The C++ type of `kPart`, where that is T's own or one that the table gives for it.
template <typename T, Element kPart>
using PartOf =
    std::conditional_t<kPart == kElementOf<T>, std::remove_const_t<T>,
                       std::conditional_t<kPart == Element::kFloat, float,
                                          std::conditional_t<kPart == Element::kDouble, double, std::int32_t>>>;

template <typename T>
using ValueOf = PartOf<T, RowOf(kElementOf<T>).value>;
template <typename T>
using RealOf = PartOf<T, RowOf(kElementOf<T>).real>;

}  // namespace detail
}  // namespace clblast

#endif  // CLBLAST_ELEMENT_H_
