#include "core/compile/sm90a_ptx.hpp"

#include <cctype>
#include <string_view>

#include "core/error.hpp"

namespace twinblast {

std::string EnableSm90a(std::string ptx) {
  constexpr std::string_view kTarget = "\n.target sm_90";
  constexpr std::string_view kMark = "//sm_90a:";

  const std::size_t target = ptx.find(kTarget);
  if (target == std::string::npos || std::isalnum(static_cast<unsigned char>(ptx[target + kTarget.size()])) != 0) {
    Fail(StatusCode::kInvalidBinary, "the driver's program binary is not PTX for sm_90");
  }
  ptx.insert(target + kTarget.size(), "a");
  for (std::size_t mark = ptx.find(kMark); mark != std::string::npos; mark = ptx.find(kMark, mark)) {
    ptx.replace(mark, kMark.size(), kMark.size(), ' ');
  }
  return ptx;
}

}  // namespace twinblast
