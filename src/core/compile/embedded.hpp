// The kernel sources and tuning tables that the build embeds (cmake/Embed.cmake).
#pragma once

#include <string_view>

#include "core/error.hpp"

namespace twinblast {

struct EmbeddedFile {
  const char* name;
  const char* text;
};

// Ends with a null name.
extern const EmbeddedFile kEmbeddedFiles[];  // NOLINT(modernize-avoid-c-arrays): its length is the build's

// The text of a file such as "kernels/map/gpu.cl" or "tuning/sm_90.json".
inline std::string_view EmbeddedText(std::string_view name) {
  for (const EmbeddedFile* file = kEmbeddedFiles; file->name != nullptr; ++file) {
    if (name == file->name) return file->text;
  }
  Fail(StatusCode::kUnexpectedError, "no embedded file is named %s", std::string(name).c_str());
}

}  // namespace twinblast
