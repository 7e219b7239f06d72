// D = activation(alpha row_scale column_scale accumulator + bias + beta C), in three steps. Every tier applies these,
// and says only how the operands reach them and how the result reaches memory.
#include "kernels/gemm/epilogue/activations.cl"

// What a row or a column brings to its elements.
typedef struct {
  Result scale, bias;
} Terms;

// The first two steps without such terms, for a Number that is a Value or a CPU's vector of them.
#define DEFINE_PLAIN_STEPS(Number, Times, Plus, TimesAlpha, PlusBetaC)            \
  INLINE Number TimesAlpha(Value alpha, Number acc) { return Times(alpha, acc); } \
  INLINE Number PlusBetaC(Number value, Value beta, Number c) { return Plus(value, Times(beta, c)); }

#if FUSED
// Absent terms are the constants 1 and -0, which change no number, so the compiler drops them.
INLINE Value Weighted(Value alpha, Value acc, const Terms row, const Terms column) {
  return Wrap(Unwrap(alpha) * column.scale * row.scale * ResultOf(acc) + (row.bias + column.bias));
}
INLINE Value PlusC(Value value, Value beta, Value c) { return Wrap(Unwrap(value) + Unwrap(beta) * Unwrap(c)); }
// With a copy of erfc for each, Intel's compiler gives up unrolling, and the accumulators land in scratch memory.
#if defined(cl_intel_subgroups) && ACTIVATION == 2
#define FOR_EACH_OUTPUT static __attribute__((noinline))
#else
#define FOR_EACH_OUTPUT INLINE
#endif
FOR_EACH_OUTPUT Value Activated(Value value) { return Wrap(ACTIVATE(Unwrap(value))); }
#else
DEFINE_PLAIN_STEPS(Value, Scale, Add, Scaled, PlusC)
#define Weighted(alpha, acc, row, column) Scaled(alpha, acc)
#define Activated(value) (value)
#endif
