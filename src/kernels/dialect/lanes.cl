// LANES elements that are computed with at once: one on a GPU, and a vector of eight on a CPU. The operators, ?:
// included, mean the same for both, so arithmetic is written once.
//   Stored   the elements as they lie in memory
//   Lanes    one Real of each
//   Numbers  their real and imaginary parts, which are 0 for a real type
#include "kernels/dialect/narrow8.cl"

#if LANES == 1
typedef Real Lanes;
#elif IS_DOUBLE
typedef double8 Lanes;
#else
typedef float8 Lanes;
#endif

typedef struct {
  Lanes re, im;
} Numbers;

INLINE Numbers MakeNumbers(Lanes re, Lanes im) {
  Numbers numbers;
  numbers.re = re;
  numbers.im = IS_COMPLEX ? im : (Lanes)0;
  return numbers;
}

INLINE Numbers AddNumbers(Numbers a, Numbers b) { return MakeNumbers(a.re + b.re, a.im + b.im); }

INLINE Numbers MultiplyNumbers(Numbers a, Numbers b) {
  return MakeNumbers(IS_COMPLEX ? a.re * b.re - a.im * b.im : a.re * b.re, a.re * b.im + a.im * b.re);
}

// As Scale.
INLINE Numbers ScaleNumbers(Value scalar, Numbers a) {
  if (ImaginaryPart(scalar) == 0) return MakeNumbers(RealPart(scalar) * a.re, RealPart(scalar) * a.im);
  return MultiplyNumbers(MakeNumbers((Lanes)RealPart(scalar), (Lanes)ImaginaryPart(scalar)), a);
}

INLINE Numbers ConjugateNumbersIf(bool conjugate, Numbers a) { return MakeNumbers(a.re, conjugate ? -a.im : a.im); }

#if LANES == 1
typedef Storage Stored;
INLINE Numbers ToNumbers(Stored stored) {
  const Value value = ToValue(stored);
  return MakeNumbers(RealPart(value), ImaginaryPart(value));
}
INLINE Stored ToStored(Numbers numbers) { return ToStorage(MakeValue(numbers.re, numbers.im)); }
INLINE Real LaneOf(Lanes lanes, int lane) { return lanes; }
#else
#if IS_NARROW
typedef ushort8 Stored;
INLINE Numbers ToNumbers(Stored stored) { return MakeNumbers(Widen8(stored), 0); }
INLINE Stored ToStored(Numbers numbers) { return Narrow8(numbers.re); }
#elif IS_COMPLEX
#if IS_DOUBLE
typedef double16 Stored;
#else
typedef float16 Stored;
#endif
INLINE Numbers ToNumbers(Stored stored) { return MakeNumbers(stored.even, stored.odd); }
INLINE Stored ToStored(Numbers numbers) { return ((Stored)(numbers.re, numbers.im)).s08192a3b4c5d6e7f; }
#else
typedef Lanes Stored;
INLINE Numbers ToNumbers(Stored stored) { return MakeNumbers(stored, 0); }
INLINE Stored ToStored(Numbers numbers) { return numbers.re; }
#endif

INLINE Real LaneOf(Lanes lanes, int lane) { return ((const Real*)&lanes)[lane]; }

// Adjacent elements, at any address.
typedef struct __attribute__((packed)) {
  Stored stored;
} Run;
#define RUN_AT(pointer) (((GLOBAL Run*)(pointer))->stored)

typedef union {
  Stored stored;
  Storage at[LANES];
} StoredElements;

// `count` elements that lie `step` apart, and `filler` in any further lanes.
INLINE Stored Gather(GLOBAL const Storage* first, Index step, Index count, Storage filler) {
  StoredElements elements;
  UNROLL
  for (int lane = 0; lane < LANES; ++lane) elements.at[lane] = lane < count ? first[lane * step] : filler;
  return elements.stored;
}

INLINE void Scatter(GLOBAL Storage* first, Index step, Index count, Stored stored) {
  StoredElements elements;
  elements.stored = stored;
  UNROLL
  for (int lane = 0; lane < LANES; ++lane) {
    if (lane < count) first[lane * step] = elements.at[lane];
  }
}
#endif
