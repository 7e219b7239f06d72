// JSON as people type it, with comments and with commas after last items.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace twinblast {

struct TypedJson {
  struct Span {
    size_t begin, end;
  };

  // The text with spaces for all that JSON forbids, so each other byte keeps its offset, line and column.
  std::string strict;
  std::vector<size_t> spare_commas;
  // Of the last list in the top-level object: the objects in it, and the offset after its opening bracket.
  std::vector<Span> items;
  size_t list_begin = 0;
};

// Throws kDatabaseError if a comment is never closed or brackets nest deeply. Other faults are left to the parser.
TypedJson ScanTypedJson(std::string_view text);

}  // namespace twinblast
