// A CPU's vector register of LANES Reals. OpenCL only.
//
// The cpu tier sees a line of complex elements as a line of twice as many Parts, real and imaginary in turn.
#include "kernels/gemm/epilogue/fused.cl"

#define PARTS (IS_COMPLEX ? 2 : 1)
#define VECTOR_ELEMENTS (LANES / PARTS)

#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)

#if IS_DOUBLE
typedef JOIN(double, LANES) Vector;
#elif IS_INT8
typedef JOIN(uint, LANES) Vector;
#else
typedef JOIN(float, LANES) Vector;
#endif

#if FLOAT_SCALARS
typedef JOIN(float, LANES) Results;
#else
typedef Vector Results;
#endif

// A Vector at the address of any Real. The compilers turn this into one instruction, which vloadn does not always be.
typedef struct __attribute__((packed)) {
  Vector vector;
} AnyVector;
#define LOCAL_VECTOR(pointer) (((LOCAL AnyVector*)(pointer))->vector)

typedef union {
  Vector vector;
  Results results;
  Real reals[LANES];
  Value values[VECTOR_ELEMENTS];
} VectorLanes;

#define GLOBAL_VECTOR(pointer) (((GLOBAL AnyVector*)(pointer))->vector)
#define WIDEN_BITS(pointer) JOIN(convert_uint, LANES)(JOIN(vload, LANES)(0, pointer))

#if IS_NARROW
typedef Storage Part;
INLINE Real LoadReal(GLOBAL const Part* at) { return ToValue(*at); }
#else
typedef Real Part;
INLINE Real LoadReal(GLOBAL const Part* at) { return *at; }
#endif

INLINE Vector LoadVector(GLOBAL const Part* at) {
#if IS_HALF
  return JOIN(vload_half, LANES)(0, (GLOBAL const half*)at);
#elif IS_BFLOAT
  return JOIN(as_float, LANES)(WIDEN_BITS(at) << 16);
#elif IS_INT8
  return WIDEN_BITS((GLOBAL const char*)at);
#else
  return GLOBAL_VECTOR(at);
#endif
}

#if OUTPUT_BYTES == VALUE_BYTES
INLINE void StoreOutputs(GLOBAL Output* at, Vector v) { GLOBAL_VECTOR(at) = v; }
#else
INLINE void StoreOutputs(GLOBAL Output* at, Vector v) {
  const VectorLanes lanes = {v};
#if OUTPUT == ELEMENT_HALF
  JOIN(JOIN(vstore_half, LANES), _rte)(lanes.results, 0, (GLOBAL half*)at);
#else
  UNROLL
  for (int i = 0; i < LANES; ++i) at[i] = ToOutput(lanes.values[i]);
#endif
}
#endif

INLINE Vector Alternating(Real even, Real odd) {
  Vector v;
  v.even = even;
  v.odd = odd;
  return v;
}

INLINE Vector SwapParts(Vector v) {
  Vector swapped;
  swapped.even = v.odd;
  swapped.odd = v.even;
  return swapped;
}

// As Scale.
INLINE Vector ScaleVector(Value scalar, Vector v) {
  if (ImaginaryPart(scalar) == 0) return RealPart(scalar) * v;
  return RealPart(scalar) * v + Alternating(-ImaginaryPart(scalar), ImaginaryPart(scalar)) * SwapParts(v);
}

#if !FUSED
INLINE Vector LoadOutputs(GLOBAL const Output* at) {
  return OUTPUT_BYTES == VALUE_BYTES ? GLOBAL_VECTOR(at) : LoadVector((GLOBAL const Part*)at);
}

INLINE Vector AddVectors(Vector a, Vector b) { return a + b; }
DEFINE_PLAIN_STEPS(Vector, ScaleVector, AddVectors, ScaledVector, PlusVectorOfC)
#endif

// Nothing beyond the last of the `count` Parts is read.
INLINE void CopyRun(LOCAL Real* to, GLOBAL const Part* from, int count) {
  if (count < LANES) {
    UNROLL
    for (int i = 0; i < LANES - 1; ++i) {
      if (i < count) to[i] = LoadReal(from + i);
    }
    return;
  }
  NO_UNROLL
  for (int i = 0; i < count - LANES; i += LANES) LOCAL_VECTOR(to + i) = LoadVector(from + i);
  LOCAL_VECTOR(to + count - LANES) = LoadVector(from + count - LANES);
}

// A hint, which may name any address.
INLINE void Prefetch(GLOBAL const Part* at) {
#if defined(__x86_64__) || defined(__aarch64__)
  __builtin_prefetch((const char*)(size_t)at);
#endif
}
