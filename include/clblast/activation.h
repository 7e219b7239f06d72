/* What Matmul applies to each element last, for C and C++. src/kernels/gemm/epilogue/activations.cl has the formulas.
 */
#ifndef CLBLAST_ACTIVATION_H_
#define CLBLAST_ACTIVATION_H_

#include <stdint.h>

typedef int32_t CLBlastActivation;
enum {
  CLBlastActivationNone,
  CLBlastActivationRelu,
  CLBlastActivationGelu,     /* x Phi(x), where Phi is the normal distribution function. */
  CLBlastActivationGeluTanh, /* Its usual approximation, x (1 + tanh(sqrt(2 / pi) (x + 0.044715 x^3))) / 2. */
  CLBlastActivationSilu      /* x / (1 + exp(-x)). */
};

#ifdef __cplusplus
namespace clblast {
enum class Activation {
  kNone = CLBlastActivationNone,
  kRelu = CLBlastActivationRelu,
  kGelu = CLBlastActivationGelu,
  kGeluTanh = CLBlastActivationGeluTanh,
  kSilu = CLBlastActivationSilu,
  kCount,  ///< No activation: the number of the above.
};
}  // namespace clblast
#endif

#endif /* CLBLAST_ACTIVATION_H_ */
