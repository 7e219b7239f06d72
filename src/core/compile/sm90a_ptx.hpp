// Reaches Hopper's own instructions through NVIDIA's OpenCL.
//
// That compiler targets sm_90 and refuses wgmma and tensormap.replace, but its program binary is PTX text. So the
// OpenCL prelude emits those instructions as marked comments (SM90A), and the binary is loaded again with the marks
// removed and the target changed. NVIDIA does not document this, so the tier that needs it checks itself before use.
#pragma once

#include <string>

namespace twinblast {

// Throws if `ptx` is not PTX for sm_90.
std::string EnableSm90a(std::string ptx);

}  // namespace twinblast
