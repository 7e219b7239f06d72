// Numbers in environment variables. An empty variable counts as one that is not set.
#pragma once

#include <charconv>
#include <cstdlib>
#include <optional>
#include <string_view>
#include <type_traits>

#include "core/error.hpp"

namespace twinblast::support {

inline const char* TextIn(const char* variable) {
  const char* text = std::getenv(variable);
  return text != nullptr ? text : "";
}

// Nothing unless the text is a number from 0 up.
template <typename T>
std::optional<T> ParseNumber(std::string_view text) {
  T number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() && number >= T{} ? std::optional(number) : std::nullopt;
}

// Throws if the variable holds something else.
template <typename T>
std::optional<T> NumberIn(const char* variable) {
  const char* text = TextIn(variable);
  const std::optional<T> number = ParseNumber<T>(text);
  if (!number && *text != '\0') {
    Fail(StatusCode::kInvalidValue, "%s is '%s'; it must be a %snumber from 0 up", variable, text,
         std::is_integral_v<T> ? "whole " : "");
  }
  return number;
}

}  // namespace twinblast::support
