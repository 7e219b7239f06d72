#include "support/element.hpp"

#include <cstring>
#include <string>

namespace twinblast::support {
namespace {

template <typename Function>
auto WithStoredType(Type type, const Function& function) {
  return type == Type::kIndex ? function(0U) : WithType<Types("SDCZHBIJ")>(type, function);
}

}  // namespace

Type TypeOfLetter(char letter) {
  for (const auto& row : clblast::detail::kElementTable) {
    if (row.letter == letter && kTypeLetters.find(letter) != std::string_view::npos)
      return static_cast<Type>(row.element);
  }
  throw std::invalid_argument(std::string("the element type '") + letter + "' is none of " + std::string(kTypeLetters));
}

double StorageRoundoff(Type type) {
  if (type == Type::kBFloat) return 0x1p-8;
  return type == Type::kH ? 0x1p-11 : ArithmeticRoundoff(type);
}

double ArithmeticRoundoff(Type type) { return IsDouble(type) ? 0x1p-53 : 0x1p-24; }

void Store(Type type, Number value, void* element) {
  WithStoredType(type, [&](auto stored) {
    stored = As<decltype(stored)>(value);
    std::memcpy(element, &stored, sizeof stored);
  });
}

Number Load(Type type, const void* element) {
  return WithStoredType(type, [&](auto stored) {
    std::memcpy(static_cast<void*>(&stored), element, sizeof stored);
    if constexpr (std::is_same_v<decltype(stored), half>) {
      return Number(HalfToFloat(stored));
    } else if constexpr (std::is_same_v<decltype(stored), clblast::BFloat16>) {
      return Number(BFloat16ToFloat(stored));
    } else {
      return Number(stored);
    }
  });
}

Number Rounded(Type type, Number value) {
  Number element;
  Store(type, value, &element);
  return Load(type, &element);
}

std::vector<std::byte> Encode(Type type, const std::vector<Number>& values) {
  const size_t size = SizeOf(type);
  std::vector<std::byte> bytes(values.size() * size);
  for (size_t i = 0; i < values.size(); ++i) Store(type, values[i], &bytes[i * size]);
  return bytes;
}

std::vector<Number> Decode(Type type, const std::vector<std::byte>& bytes) {
  const size_t size = SizeOf(type);
  std::vector<Number> values(bytes.size() / size);
  for (size_t i = 0; i < values.size(); ++i) values[i] = Load(type, &bytes[i * size]);
  return values;
}

}  // namespace twinblast::support
