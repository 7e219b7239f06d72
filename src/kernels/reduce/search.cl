// The search for the first element with the largest key. sums.cl says what both files define.
//
// A key is an element's size, negated where the smallest is wanted. No comparison with a NaN holds, so as in the
// reference BLAS a NaN is passed over, unless it is the first element, which nothing then displaces.

typedef struct {
  Lanes key;
  // Orders complex elements whose key has overflowed.
  Lanes excess;
  // Counts from the start of the block, which is short enough for a Real to do so exactly.
  Lanes position;
} Tally;

typedef struct {
  Real key, excess;
  Index index;
} Partial;

INLINE Storage Filler() { return ToStorage(MakeValue((Real)INFINITY - (Real)INFINITY, 0)); }

INLINE void ClearTally(Tally* tally) {
  tally->key = -INFINITY;
  tally->excess = IS_COMPLEX ? -INFINITY : 0;
  tally->position = 0;
}

// Positions must come in rising order.
INLINE void Take(const struct ReduceArguments p, Tally* tally, Numbers x, Numbers y, int position) {
  const Real sign = p.smallest ? -1 : 1;
  const Lanes here = (Real)position;
#if IS_COMPLEX
  const Real half_sign = sign / 2;
  const Lanes size = fabs(x.re) + fabs(x.im);
  const Lanes key = sign * size;
  const Lanes excess = size == (Real)INFINITY ? half_sign * fabs(x.re) + half_sign * fabs(x.im) : (Lanes)0;
  const Lanes lead = key == tally->key ? excess : key;
  const Lanes bar = key == tally->key ? tally->excess : tally->key;
  tally->excess = lead > bar ? excess : tally->excess;
#else
  const Lanes key = sign * (p.is_signed ? x.re : fabs(x.re));
  const Lanes lead = key;
  const Lanes bar = tally->key;
#endif
  tally->position = lead > bar ? here : tally->position;
  tally->key = lead > bar ? key : tally->key;
}

INLINE Partial PartialOf(Tally tally, int lane, Index start) {
  Partial partial;
  partial.key = LaneOf(tally.key, lane);
  partial.excess = LaneOf(tally.excess, lane);
  partial.index = start + lane + (int)LaneOf(tally.position, lane);
  return partial;
}

// Where no key is above -Inf, the empty Partial's index of 0 stays, and is the answer.
INLINE void Merge(Partial* a, Partial b) {
  const bool b_wins = a->key != b.key         ? b.key > a->key
                      : a->excess != b.excess ? b.excess > a->excess
                                              : b.index < a->index;
  a->key = b_wins ? b.key : a->key;
  a->excess = b_wins ? b.excess : a->excess;
  a->index = b_wins ? b.index : a->index;
}

#define STORE_PARTIAL(place, partial) \
  ((place).key = (partial).key, (place).excess = (partial).excess, (place).index = (partial).index)

INLINE void Finish(const struct ReduceArguments p, Partial total, GLOBAL const Storage* x, GLOBAL Storage* result) {
  const Value first = p.size > 0 ? ToValue(x[p.x_offset]) : Zero();
  const Index index = isnan(RealPart(first)) || isnan(ImaginaryPart(first)) ? 0 : total.index;
  if (p.index_bytes == 4) {
    ((GLOBAL uint*)result)[p.result_offset] = (uint)index;
  } else {
    ((GLOBAL Index*)result)[p.result_offset] = index;
  }
}
