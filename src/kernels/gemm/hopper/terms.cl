// The formula's first step for a warp's accumulators, and the whole of it where TMA cannot move its operands.
//
// A lane's accumulator i is in its row ROW_OF(i) and its column COLUMN_OF(i), both from the warp's corner.
#include "kernels/gemm/hopper/slots.cl"

#define ROW_OF(i) ((i) / 4 * 8 + (i) % 2 + (int)(LocalId() % 4 * 2))
#define COLUMN_OF(i) ((i) / 2 % 2 * 8 + (int)(LocalId() % 32 / 4))

// As a term lies in memory. To convert it at once would be to wait for it.
typedef struct {
  float scale;
  uint bias;
} HeldTerms;

// These are read before the main loop, which hides their latency. A lane has no registers for those of all its rows,
// so it holds those of every 32nd, and the lanes pass them round.
typedef struct {
  HeldTerms rows[TILE_M / 32];
  HeldTerms columns[2];
} WarpTerms;

#if FUSED
INLINE uint BiasBits(const Fused fused, int row, int column) {
  return fused.bias_is_output ? ELEMENT_OF(ushort, fused.bias, row, column) : ELEMENT_OF(uint, fused.bias, row, column);
}

// `rows` and `columns` are what is left of D from the warp's corner. Beyond those it reads the last again.
INLINE void FetchTerms(WarpTerms* terms, const Fused fused, int rows, int columns) {
  UNROLL
  for (int i = 0; i < TILE_M / 32; ++i) {
    const int row = MIN(32 * i + (int)(LocalId() % 32), rows - 1);
    terms->rows[i].scale = ROW_SCALE ? ELEMENT_OF(float, fused.row_scale, row, 0) : 1;
    terms->rows[i].bias = ROW_BIAS ? BiasBits(fused, row, 0) : 0;
  }
  UNROLL
  for (int i = 0; i < 2; ++i) {
    const int column = MIN(COLUMN_OF(2 * i), columns - 1);
    terms->columns[i].scale = COLUMN_SCALE ? ELEMENT_OF(float, fused.column_scale, 0, column) : 1;
    terms->columns[i].bias = COLUMN_BIAS ? BiasBits(fused, 0, column) : 0;
  }
}

INLINE float BiasOfBits(const Fused fused, uint bits) {
  return fused.bias_is_output ? Unwrap(FromOutput((Output)bits)) : FloatOfBits(bits);
}

// Follows the main loop, and leaves the biases as the bits of floats.
INLINE void ConvertTerms(WarpTerms* terms, const Fused fused) {
  UNROLL
  for (int i = 0; i < TILE_M / 32 + 2; ++i) {
    if (!(i < 2 ? COLUMN_BIAS : ROW_BIAS)) continue;
    uint* const bits = i < 2 ? &terms->columns[i].bias : &terms->rows[i - 2].bias;
    asm volatile("" : "+r"(*bits));
    *bits = BitsOfFloat(BiasOfBits(fused, *bits));
  }
}

INLINE Terms RowTermsOf(const WarpTerms* terms, int i) {
  const HeldTerms* held = &terms->rows[i / 16];
  const uint lane = ROW_OF(i % 16);
  const Terms own = {ROW_SCALE ? FloatOfBits(ValueOfLane(BitsOfFloat(held->scale), lane)) : 1,
                     ROW_BIAS ? FloatOfBits(ValueOfLane(held->bias, lane)) : -0.0f};
  return own;
}

INLINE Terms ColumnTermsOf(const WarpTerms* terms, int i) {
  const Terms own = {terms->columns[i].scale, COLUMN_BIAS ? FloatOfBits(terms->columns[i].bias) : -0.0f};
  return own;
}
#else
#define FetchTerms(terms, fused, rows, columns)
#define ConvertTerms(terms, fused)
#endif

// The whole warp must call it, for accumulators `first` to `first + count`.
INLINE void Weigh(Value* acc, int first, int count, Value alpha, const WarpTerms* terms) {
  UNROLL
  for (int pair = 0; pair < count / 2; ++pair) {
    const int i = first + pair / 2 * 4 + pair % 2;
#if FUSED
    const Terms row = RowTermsOf(terms, i);
#endif
    acc[i] = Weighted(alpha, acc[i], row, ColumnTermsOf(terms, 0));
    acc[i + 2] = Weighted(alpha, acc[i + 2], row, ColumnTermsOf(terms, 1));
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
