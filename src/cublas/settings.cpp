#include "cublas/settings.hpp"

#include <cstdio>
#include <string_view>

#include "support/environment.hpp"

namespace twinblast::cublas {
namespace {

using support::TextIn;

Share ShareNamed(const char* text) {
  const std::string_view name = text;
  if (name.empty() || name == "faster") return Share::kFaster;
  if (name == "all") return Share::kAll;
  if (name != "none") {
    std::fprintf(stderr,
                 "[twinblast] CLBLAST_CUBLAS is '%s'; it must be faster, all or none. cuBLAS gets every call.\n", text);
  }
  return Share::kNone;
}

bool IsOn(const char* variable) { return std::string_view(TextIn(variable)) == "1"; }

}  // namespace

const Settings& TheSettings() {
  static const Settings kSettings = {ShareNamed(TextIn("CLBLAST_CUBLAS")), IsOn("CUBLAS_EMULATE_SINGLE_PRECISION") ||
                                                                               IsOn("CUBLAS_EMULATE_DOUBLE_PRECISION")};
  return kSettings;
}

}  // namespace twinblast::cublas
