// A run of RUN adjacent elements in a CPU's vector registers, at any alignment. OpenCL only.
#include "kernels/dialect/narrow8.cl"

#define RUN (IS_COMPLEX ? 4 : 8)

#if IS_DOUBLE
typedef double8 Run;
#else
typedef float8 Run;
#endif

#if IS_NARROW
INLINE Run LoadRun(GLOBAL const Storage* first) { return Widen8(vload8(0, first)); }
INLINE void StoreRun(GLOBAL Storage* first, Run run) { vstore8(Narrow8(run), 0, first); }
#else
INLINE Run LoadRun(GLOBAL const Storage* first) { return vload8(0, (GLOBAL const Real*)first); }
INLINE void StoreRun(GLOBAL Storage* first, Run run) { vstore8(run, 0, (GLOBAL Real*)first); }
#endif

INLINE Run LoadPrivateRun(const Value* first) { return vload8(0, (const Real*)first); }
INLINE void StorePrivateRun(Value* first, Run run) { vstore8(run, 0, (Real*)first); }

#if IS_COMPLEX
INLINE Run Repeated(Value value) { return (Run)(value, value, value, value); }
INLINE Run MultiplyAddRuns(Run a, Run b, Run sum) {
  return sum + a * b.s00224466 + a.s10325476 * (b.s11335577 * Repeated(MakeValue(-1, 1)));
}
INLINE Value Total(Run run) { return (run.s01 + run.s23) + (run.s45 + run.s67); }
#else
INLINE Run Repeated(Value value) { return (Run)(value); }
INLINE Run MultiplyAddRuns(Run a, Run b, Run sum) { return sum + a * b; }
INLINE Value Total(Run run) {
  return ((run.s0 + run.s4) + (run.s1 + run.s5)) + ((run.s2 + run.s6) + (run.s3 + run.s7));
}
#endif
