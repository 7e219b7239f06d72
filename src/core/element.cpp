#include "core/element.hpp"

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

#include "clblast_half.h"
#include "core/error.hpp"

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

template <typename Integer>
Integer Saturated(double value) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(value)) return 0;
  if (value <= static_cast<double>(Limits::min())) return Limits::min();
  if (value >= static_cast<double>(Limits::max())) return Limits::max();
  return static_cast<Integer>(std::nearbyint(value));
}

// The upper half of a float, rounded to nearest even.
std::uint16_t FloatToBFloat(float value) {
  const auto bits = Read<std::uint32_t>(&value);
  return static_cast<std::uint16_t>(std::isnan(value) ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}

float BFloatToFloat(std::uint16_t stored) {
  const std::uint32_t bits = std::uint32_t{stored} << 16;
  return Read<float>(&bits);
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
    case Element::kComplexFloat: return Write(ComplexFloat(value), destination);
    case Element::kComplexDouble: return Write(value, destination);
    case Element::kBFloat: return Write(FloatToBFloat(RoundedToOdd(value.real())), destination);
    case Element::kInt8: return Write(Saturated<std::int8_t>(value.real()), destination);
    case Element::kInt64: return Write(Saturated<std::int64_t>(value.real()), destination);
    case Element::kInt32: return Write(Saturated<std::int32_t>(value.real()), destination);
  }
}

ComplexDouble Decode(Element element, const void* source) {
  switch (element) {
    case Element::kHalf: return HalfToFloat(Read<Half>(source));
    case Element::kTf32:
    case Element::kFloat: return Read<float>(source);
    case Element::kDouble: return Read<double>(source);
    case Element::kComplexFloat: return Read<ComplexFloat>(source);
    case Element::kBFloat: return BFloatToFloat(Read<std::uint16_t>(source));
    case Element::kInt8: return Read<std::int8_t>(source);
    case Element::kInt64: return static_cast<double>(Read<std::int64_t>(source));
    case Element::kInt32: return Read<std::int32_t>(source);
    case Element::kComplexDouble: break;
  }
  return Read<ComplexDouble>(source);
}

}  // namespace twinblast
