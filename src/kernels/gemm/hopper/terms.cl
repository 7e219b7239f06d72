// The formula's first step for a warp's accumulators, and the whole of it where TMA cannot move its operands.
//
// A lane's accumulator i is in its row ROW_OF(i) and its column COLUMN_OF(i), both from the warp's corner.
#include "kernels/gemm/hopper/slots.cl"

#define ROW_OF(i) ((i) / 4 * 8 + (i) % 2 + (int)(LocalId() % 4 * 2))
#define COLUMN_OF(i) ((i) / 2 % 2 * 8 + (int)(LocalId() % 32 / 4))

// These are read before the main loop, which hides their latency. A lane has no registers for those of all its rows,
// so it holds those of every 32nd, and the lanes pass them round.
typedef struct {
  Terms rows[TILE_M / 32];
  Terms columns[2];
} WarpTerms;

#if FUSED
INLINE void SetTerms(Terms* to, const Terms from) {
  to->scale = from.scale;
  to->bias = from.bias;
}

// `rows` and `columns` are what is left of D from the warp's corner.
INLINE void FetchTerms(WarpTerms* terms, const Fused fused, int rows, int columns) {
  UNROLL
  for (int i = 0; i < TILE_M / 32; ++i) {
    const int row = 32 * i + LocalId() % 32;
    SetTerms(&terms->rows[i], TermsOfRow(fused, row, row < rows));
  }
  UNROLL
  for (int i = 0; i < 2; ++i) {
    SetTerms(&terms->columns[i], TermsOfColumn(fused, COLUMN_OF(2 * i), COLUMN_OF(2 * i) < columns));
  }
}

INLINE Terms RowTermsOf(const WarpTerms* terms, int i) {
  const Terms* held = &terms->rows[i / 16];
  const uint lane = ROW_OF(i % 16);
  const Terms own = {ROW_SCALE ? FloatOfBits(ValueOfLane(BitsOfFloat(held->scale), lane)) : 1,
                     ROW_BIAS ? FloatOfBits(ValueOfLane(BitsOfFloat(held->bias), lane)) : -0.0f};
  return own;
}
#else
#define FetchTerms(terms, fused, rows, columns)
#endif

// The whole warp must call it, for accumulators `first` to `first + count`.
INLINE void Weigh(Value* acc, int first, int count, Value alpha, const WarpTerms* terms) {
  UNROLL
  for (int pair = 0; pair < count / 2; ++pair) {
    const int i = first + pair / 2 * 4 + pair % 2;
#if FUSED
    const Terms row = RowTermsOf(terms, i);
#endif
    acc[i] = Weighted(alpha, acc[i], row, terms->columns[0]);
    acc[i + 2] = Weighted(alpha, acc[i + 2], row, terms->columns[1]);
  }
}

INLINE void Activate(Value* acc, int count, const Fused fused) {
  if (ACTIVATION == 0 || !fused.activates) return;
  UNROLL
  for (int i = 0; i < count; ++i) acc[i] = Activated(acc[i]);
}

// Leaves the values of D in the accumulators. C and the preactivation go element by element.
INLINE void FinishInRegisters(Value* acc, Value alpha, Value beta, const Fused fused, const WarpTerms* terms, int rows,
                              int columns) {
  Weigh(acc, 0, TILE_M / 2, alpha, terms);
  if (READS_C && !IsZero(beta)) {
    UNROLL
    for (int i = 0; i < TILE_M / 2; ++i) {
      const bool exists = ROW_OF(i) < rows && COLUMN_OF(i) < columns;
      const Output old = exists ? ELEMENT_OF(Output, fused.c, ROW_OF(i), COLUMN_OF(i)) : 0;
      acc[i] = PlusC(acc[i], beta, FromOutput(old));
    }
  }
  UNROLL
  for (int i = 0; i < (PREACTIVATION ? TILE_M / 2 : 0); ++i) {
    if (ROW_OF(i) < rows && COLUMN_OF(i) < columns) {
      ELEMENT_OF(Output, fused.preactivation, ROW_OF(i), COLUMN_OF(i)) = ToOutput(acc[i]);
    }
  }
  Activate(acc, TILE_M / 2, fused);
}
