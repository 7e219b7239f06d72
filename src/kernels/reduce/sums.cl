// The reductions that add. Like search.cl, this defines for gpu.cl and cpu.cl:
//   Tally    what each lane has gathered from a block of elements; Take adds to it
//   Partial  the same for any part of the vector; Merge adds to it, and Finish writes the result
//   Filler   an element that changes nothing
#include "kernels/dialect/rounded.cl"

// The squares of a norm are summed in three ranges (Blue's method): elements above LARGE are shrunk, and those below
// SMALL are grown, so that no square underflows and no sum of up to 2^47 overflows. Squares of halves fit a float.
#define IS_RANGED (OPERATION == kReduceNorm && !IS_HALF)
#if IS_DOUBLE
#define LARGE 0x1p480
#define SMALL 0x1p-480
#define GROW 0x1p600
#define SHRINK 0x1p-600
#else
#define LARGE 0x1p40f
#define SMALL 0x1p-50f
#define GROW 0x1p88f
#define SHRINK 0x1p-88f
#endif

#define HAS_REAL_RESULT (OPERATION == kReduceNorm || OPERATION == kReduceAbsoluteSum)
// Real and imaginary parts, or a norm's medium, large and small squares.
#define SUMS (IS_RANGED ? 3 : IS_COMPLEX && !HAS_REAL_RESULT ? 2 : 1)

typedef struct {
  Lanes sums[3];
} Tally;

typedef struct {
  Real sums[SUMS];
} Partial;

INLINE Storage Filler() { return ToStorage(Zero()); }

INLINE void ClearTally(Tally* tally) { tally->sums[0] = tally->sums[1] = tally->sums[2] = 0; }

INLINE void TakeSquare(Tally* tally, Lanes part) {
  if (!IS_RANGED) {
    tally->sums[0] += part * part;
    return;
  }
  // A NaN counts as medium. Masking comes before scaling, since subnormal products are slow on CPUs.
  const Lanes zero = 0;
  const Lanes size = fabs(part);
  const Lanes medium = size > LARGE || size < SMALL ? zero : size;
  const Lanes large = (size > LARGE ? size : zero) * SHRINK;
  const Lanes small = (size < SMALL ? size : zero) * GROW;
  tally->sums[0] += medium * medium;
  tally->sums[1] += large * large;
  tally->sums[2] += small * small;
}

INLINE void Take(const struct ReduceArguments p, Tally* tally, Numbers x, Numbers y, int position) {
  if (OPERATION == kReduceNorm) {
    TakeSquare(tally, x.re);
    if (IS_COMPLEX) TakeSquare(tally, x.im);
  } else if (OPERATION == kReduceAbsoluteSum) {
    tally->sums[0] += IS_COMPLEX ? fabs(x.re) + fabs(x.im) : fabs(x.re);
  } else {
    const Numbers product = MultiplyNumbers(ConjugateNumbersIf(p.conjugate_x, x), y);
    tally->sums[0] += OPERATION == kReduceDot ? product.re : x.re;
    tally->sums[1] += OPERATION == kReduceDot ? product.im : x.im;
  }
}

INLINE Partial PartialOf(Tally tally, int lane, Index start) {
  Partial partial;
  UNROLL
  for (int i = 0; i < SUMS; ++i) partial.sums[i] = LaneOf(tally.sums[i], lane);
  return partial;
}

INLINE void Merge(Partial* total, Partial part) {
  UNROLL
  for (int i = 0; i < SUMS; ++i) total->sums[i] += part.sums[i];
}

// A macro, so that it serves local and global memory.
#define STORE_PARTIAL(place, partial) \
  UNROLL                              \
  for (int sum = 0; sum < SUMS; ++sum) (place).sums[sum] = (partial).sums[sum]

// Beside the highest range that has a sum, only the next one counts.
INLINE Real Norm(Real medium, Real large, Real small) {
  if (large != 0) return SquareRoot(large + medium * SHRINK * SHRINK) * GROW;
  if (medium != 0) return SquareRoot(medium + small * SHRINK * SHRINK);
  return SquareRoot(small) * SHRINK;
}

INLINE void Finish(const struct ReduceArguments p, Partial total, GLOBAL const Storage* x, GLOBAL Storage* result) {
  Real first = total.sums[0];
  if (OPERATION == kReduceNorm) {
    first = IS_RANGED ? Norm(first, total.sums[SUMS / 2], total.sums[SUMS - 1]) : SquareRoot(first);
  }
  if (IS_COMPLEX && HAS_REAL_RESULT) {
    ((GLOBAL Real*)result)[p.result_offset] = first;
  } else {
    result[p.result_offset] = ToStorage(MakeValue(first, total.sums[SUMS - 1]));
  }
}
