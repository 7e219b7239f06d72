#include "planning/tuning/typed_json.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace twinblast {
namespace {

// The length of the white space or comment that `rest` begins with, or 0.
size_t BlankLength(std::string_view rest) {
  const std::string_view pair = rest.substr(0, 2);
  if (pair == "//" || rest[0] == '#') return std::min(rest.find_first_of("\r\n"), rest.size());
  if (pair == "/*") {
    const size_t end = rest.find("*/", 2);
    if (end == std::string_view::npos) Fail(StatusCode::kDatabaseError, "a comment that begins with /* has no */");
    return end + 2;
  }
  if (pair == "\u00a0") return 2;
  return std::string_view(" \t\r\n").find(rest[0]) != std::string_view::npos ? 1 : 0;
}

// The length of the string that `rest` begins with, quotes included.
size_t QuotedLength(std::string_view rest) {
  size_t at = 1;
  while (at < rest.size() && rest[at] != '"') at += rest[at] == '\\' ? 2 : 1;
  return at + 1;
}

}  // namespace

TypedJson ScanTypedJson(std::string_view text) {
  constexpr int kMostDepth = 8;
  TypedJson json;
  json.strict = text;
  int depth = 0;
  bool is_in_list = false;
  size_t previous = 0;  // Where the last token began.
  for (size_t at = 0; at < text.size();) {
    if (const size_t blank = BlankLength(text.substr(at))) {
      for (const size_t end = at + blank; at < end; ++at) json.strict[at] = text[at] == '\n' ? '\n' : ' ';
      continue;
    }
    const char token = text[at];
    if (token == '{' || token == '[') {
      if (++depth > kMostDepth) Fail(StatusCode::kDatabaseError, "its brackets are nested too deeply");
      if (depth == 2) is_in_list = token == '[';
      if (depth == 2 && is_in_list) {
        json.items.clear();
        json.list_begin = at + 1;
      }
      if (depth == 3 && is_in_list) json.items.push_back({at, at});
    } else if (token == '}' || token == ']') {
      if (text[previous] == ',') json.strict[json.spare_commas.emplace_back(previous)] = ' ';
      if (depth-- == 3 && is_in_list) json.items.back().end = at + 1;
    }
    previous = at;
    at += token == '"' ? QuotedLength(text.substr(at)) : 1;
  }
  return json;
}

}  // namespace twinblast
