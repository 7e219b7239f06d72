// Turns the values of the C API into those of the C++ one.
#pragma once

#include <complex>

#include "api/common/c_calls.hpp"
#include "clblast.h"
#include "clblast_c.h"

namespace twinblast {

template <typename Same>
Same FromC(Same value) {
  return value;
}

inline auto FromC(CLBlastLayout layout) { return static_cast<clblast::Layout>(layout); }
inline auto FromC(CLBlastTranspose transpose) { return static_cast<clblast::Transpose>(transpose); }
inline auto FromC(CLBlastTriangle triangle) { return static_cast<clblast::Triangle>(triangle); }
inline auto FromC(CLBlastDiagonal diagonal) { return static_cast<clblast::Diagonal>(diagonal); }
inline auto FromC(CLBlastSide side) { return static_cast<clblast::Side>(side); }
inline auto FromC(CLBlastKernelMode mode) { return static_cast<clblast::KernelMode>(mode); }
inline auto FromC(CLBlastPrecision precision) { return static_cast<clblast::Precision>(precision); }

inline std::complex<float> FromC(cl_float2 value) { return {value.s[0], value.s[1]}; }
inline std::complex<double> FromC(cl_double2 value) { return {value.s[0], value.s[1]}; }
inline auto FromC(const cl_float2* values) { return reinterpret_cast<const std::complex<float>*>(values); }
inline auto FromC(const cl_double2* values) { return reinterpret_cast<const std::complex<double>*>(values); }

}  // namespace twinblast
