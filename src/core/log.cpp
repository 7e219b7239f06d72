#include "core/log.hpp"

#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace twinblast {

int LogLevel() {
  static const int kLevel = [] {
    const char* variable = std::getenv("CLBLAST_LOG");
    const std::string_view text = variable != nullptr ? variable : "";
    if (text.empty() || text == "0") return 0;
    return text == "2" ? 2 : 1;
  }();
  return kLevel;
}

void Log(const char* format, ...) {
  if (LogLevel() == 0) return;
  // One call keeps the lines of several threads apart.
  std::array<char, 256> line_format{};
  std::snprintf(line_format.data(), line_format.size(), "[twinblast] %s\n", format);
  va_list arguments;
  va_start(arguments, format);
  std::vfprintf(stderr, line_format.data(), arguments);
  va_end(arguments);
}

}  // namespace twinblast
