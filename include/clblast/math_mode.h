// How far a handle's products may round their factors.
#ifndef CLBLAST_MATH_MODE_H_
#define CLBLAST_MATH_MODE_H_

#include "../clblast_handle_c.h"

namespace clblast {

enum class MathMode {
  kExact = CLBlastMathModeExact,
  /// Gemm, its batched forms and Matmul may round float factors to TF32's 11 significant bits, where that is faster.
  kTf32 = CLBlastMathModeTf32,
  /// They may keep only about 22 bits of float and complex float factors, where that is faster.
  kFast = CLBlastMathModeFast,
};

}  // namespace clblast

#endif  // CLBLAST_MATH_MODE_H_
