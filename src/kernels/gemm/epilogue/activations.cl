// ACTIVATE(x), for x a float, a double or an OpenCL vector of them. It takes ACTIVATION, a value of
// clblast::Activation.
#include "kernels/gemm/epilogue/output.cl"

#ifndef ACTIVATION
#define ACTIVATION 0
#endif

#if IS_DOUBLE
#define CONSTANT(number) number
#else
#define CONSTANT(number) number##f
#endif

// x gate, where the gate falls to 0 with x. For -Inf that is 0, and a NaN comes through the gate.
#define GATED(x, gate) (fmax(x, CONSTANT(-1e30)) * (gate))
#define SIGMOID(x) (1 / (1 + exp(-(x))))

// Beside tensor cores the library's erfc and exp would take longer than the product. An output of 16 bits can do with
// the hardware's approximations: their error is under a fifth of its last place, or in GELU's negative tail under 1e-6.
#define APPROXIMATES (NVIDIA_SM >= 80 && OUTPUT_BYTES == 2)

#if APPROXIMATES
INLINE float Exp2(float x) {
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

// x / (1 + 2^exponent).
INLINE float OverOnePlusPower(float x, float exponent) {
  float gate = 1 + Exp2(exponent);
  asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(gate));
  return GATED(x, gate);
}

// x P(x), for a distribution P that is symmetric about 0, as max(x, 0) - |x| P(-|x|). The polynomial is a minimax fit
// of log2 P(-t). Beyond 16 the second term is 0.
INLINE float TimesDistribution(float x, float c0, float c1, float c2, float c3, float c4, float c5) {
  float t;
  asm("min.NaN.f32 %0, %1, 0f41800000;" : "=f"(t) : "f"(fabs(x)));
  return fmax(x, 0.0f) - t * Exp2(((((c5 * t + c4) * t + c3) * t + c2) * t + c1) * t + c0);
}
#endif

#if ACTIVATION == 0  // kNone
#define ACTIVATE(x) (x)

#elif ACTIVATION == 1  // kRelu
#define ACTIVATE(x) ((x) < 0 ? CONSTANT(0.0) : (x))

#elif ACTIVATION == 2 && APPROXIMATES  // kGelu
#define ACTIVATE(x) \
  TimesDistribution(x, -1.0000481f, -1.1502324f, -0.46171171f, -0.050122902f, 0.0064199261f, -0.0003848156f)
#elif ACTIVATION == 2
#define ACTIVATE(x) GATED(x, erfc((x)*CONSTANT(-0.70710678118654752)) / 2)

#elif ACTIVATION == 3 && APPROXIMATES && OUTPUT == ELEMENT_BFLOAT16  // kGeluTanh
#define ACTIVATE(x) \
  TimesDistribution(x, -1.0005213f, -1.1418334f, -0.48518657f, -0.027600674f, 0.00090428387f, -0.00091871382f)
#elif ACTIVATION == 3 && APPROXIMATES
#define ACTIVATE(x) OverOnePlusPower(x, (x) * (-2.3022082f - 0.10294324f * (x) * (x)))
#elif ACTIVATION == 3
// (1 + tanh(u)) / 2 is the sigmoid of 2u, which does not cancel.
#define ACTIVATE(x) GATED(x, SIGMOID(CONSTANT(1.5957691216057308) * (x) * (1 + CONSTANT(0.044715) * (x) * (x))))

#elif ACTIVATION == 4 && APPROXIMATES  // kSilu
#define ACTIVATE(x) OverOnePlusPower(x, -1.4426950f * (x))
#elif ACTIVATION == 4
#define ACTIVATE(x) GATED(x, SIGMOID(x))
#endif
