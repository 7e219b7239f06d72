#include "core/element.hpp"

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

#include "clblast_half.h"
#include "core/error.hpp"
#include "core/float8.hpp"

namespace twinblast {
namespace {

template <typename T>
void Write(T value, void* destination) {
  std::memcpy(destination, &value, sizeof value);
}

template <typename T>
T Read(const void* source) {
  T value;
  std::memcpy(&value, source, sizeof value);
  return value;
}

// Rounds towards zero and sets the last bit if that lost any, so that rounding on to fewer bits rounds only once.
float RoundedToOdd(double value) {
  const auto nearest = static_cast<float>(value);
  if (nearest == value || std::isnan(value)) return nearest;
  const std::uint32_t bits = (Read<std::uint32_t>(&nearest) - (std::abs(nearest) > std::abs(value) ? 1 : 0)) | 1;
  return Read<float>(&bits);
}

// GCC 12 vectorises a pair's way from double to float and back, and then drops it as if it changed nothing.
ComplexFloat Narrowed(ComplexDouble value) {
  const volatile auto real = static_cast<float>(value.real());
  const volatile auto imaginary = static_cast<float>(value.imag());
  return {real, imaginary};
}

template <typename Integer>
Integer Saturated(double value) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(value)) return 0;
  if (value <= static_cast<double>(Limits::min())) return Limits::min();
  if (value >= static_cast<double>(Limits::max())) return Limits::max();
  return static_cast<Integer>(std::nearbyint(value));
}

[[noreturn]] void RefuseUnknown(Element element) {
  Fail(StatusCode::kInvalidValue, "the type %d is unknown", static_cast<int>(element));
}

}  // namespace

Element ElementLettered(char letter) {
  for (const Element element : kElements) {
    if (LetterOf(element) == letter) return element;
  }
  Fail(StatusCode::kInvalidValue, "the type is '%c'; it must be S, D, C, Z or H", letter);
}

void Encode(Element element, ComplexDouble value, void* destination) {
  switch (element) {
    case Element::kHalf: return Write(FloatToHalf(RoundedToOdd(value.real())), destination);
    case Element::kTf32:
    case Element::kFloat: return Write(static_cast<float>(value.real()), destination);
    case Element::kDouble: return Write(value.real(), destination);
    case Element::kComplexFloat: return Write(Narrowed(value), destination);
    case Element::kComplexDouble: return Write(value, destination);
    case Element::kBFloat: return Write(clblast::FloatToBFloat16(RoundedToOdd(value.real())), destination);
    case Element::kInt8: return Write(Saturated<std::int8_t>(value.real()), destination);
    case Element::kInt64: return Write(Saturated<std::int64_t>(value.real()), destination);
    case Element::kInt32: return Write(Saturated<std::int32_t>(value.real()), destination);
    case Element::kUInt64: return Write(Saturated<std::uint64_t>(value.real()), destination);
    case Element::kE4M3: return Write(kE4M3Format.Encode(value.real()), destination);
    case Element::kE5M2: return Write(kE5M2Format.Encode(value.real()), destination);
    default: RefuseUnknown(element);
  }
}

ComplexDouble Decode(Element element, const void* source) {
  switch (element) {
    case Element::kHalf: return HalfToFloat(Read<Half>(source));
    case Element::kTf32:
    case Element::kFloat: return Read<float>(source);
    case Element::kDouble: return Read<double>(source);
    case Element::kComplexFloat: return Read<ComplexFloat>(source);
    case Element::kBFloat: return BFloat16ToFloat(Read<clblast::BFloat16>(source));
    case Element::kInt8: return Read<std::int8_t>(source);
    case Element::kInt64: return static_cast<double>(Read<std::int64_t>(source));
    case Element::kInt32: return Read<std::int32_t>(source);
    case Element::kUInt64: return static_cast<double>(Read<std::uint64_t>(source));
    case Element::kComplexDouble: return Read<ComplexDouble>(source);
    case Element::kE4M3: return kE4M3Format.Decode(Read<std::uint8_t>(source));
    case Element::kE5M2: return kE5M2Format.Decode(Read<std::uint8_t>(source));
    default: RefuseUnknown(element);
  }
}

void Recode(Element from, const void* source, Element to, void* destination) {
  if (from != to) return Encode(to, Decode(from, source), destination);
  std::memcpy(destination, source, SizeOf(to));
}

ComplexDouble Rounded(Element element, ComplexDouble value) {
  std::array<std::byte, sizeof value> stored{};
  Encode(element, value, stored.data());
  return Decode(element, stored.data());
}

}  // namespace twinblast
