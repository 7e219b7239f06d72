// Work on SLICE rows of one column of B, which lie in registers. In local memory the rows of B lie STRIP apart, and the
// columns of T's factors PANEL_PITCH.
#include "kernels/dialect/wide.cl"
#include "kernels/solve/block.cl"

INLINE void ReadFactors(Value* factors, LOCAL const Value* first) {
  UNROLL
  for (int i = 0; i < SLICE; i += WIDE_VALUES) {
    WideValues wide;
    wide.bits = LOCAL_BITS(first + i);
    UNROLL
    for (int e = 0; e < WIDE_VALUES; ++e) factors[i + e] = wide.at[e];
  }
}

// Adds `value` times a column of factors to x, from row `first`.
INLINE void AddColumn(Value* x, LOCAL const Value* column, Value value, int first) {
  Value factors[SLICE];
  ReadFactors(factors, column);
  UNROLL
  for (int i = 0; i < SLICE; ++i) {
    if (i >= first) x[i] = MultiplyAdd(factors[i], value, x[i]);
  }
}

INLINE void WriteSlice(LOCAL Value* slice, int pitch, const Value* x) {
  UNROLL
  for (int i = 0; i < SLICE; ++i) slice[i * pitch] = x[i];
}

INLINE void ReadSlice(Value* x, LOCAL const Value* slice, int pitch) {
  UNROLL
  for (int i = 0; i < SLICE; ++i) x[i] = slice[i * pitch];
}

// Solves in x, given a copy of it in `slice`. Whatever is not finite spreads to the last row, and then the copy is
// solved with true divisions.
INLINE void SolveSlice(Value* x, LOCAL Value* slice, LOCAL const Value* square, LOCAL const Value* diagonal,
                       LOCAL const Value* reciprocals) {
  UNROLL
  for (int j = 0; j < SLICE; ++j) {
    x[j] = QuickQuotient(x[j], diagonal[j], reciprocals[j]);
    AddColumn(x, square + j * PANEL_PITCH, x[j], j + 1);
  }
  if (IsFinite(x[SLICE - 1])) return;
  NO_UNROLL
  for (int i = 0; i < SLICE; ++i) {
    Value sum = slice[i * STRIP];
    NO_UNROLL
    for (int j = 0; j < i; ++j) sum = MultiplyAdd(square[j * PANEL_PITCH + i], slice[j * STRIP], sum);
    slice[i * STRIP] = Divide(sum, diagonal[i]);
  }
  ReadSlice(x, slice, STRIP);
}
