// Turns a work-item's sums into elements of C.
//
// The including kernel says where they lie: sums[i][j], of SUM_ROWS x SUM_COLUMNS, is SUM_ROW(i) rows and SUM_COLUMN(j)
// columns from the work-item's first. Both grow with their argument, and rows come in runs of SUM_RUN neighbours.
#include "kernels/dialect/wide.cl"
#include "kernels/gemm/product.cl"

INLINE void ClearSums(Value sums[SUM_ROWS][SUM_COLUMNS]) {
  UNROLL
  for (int i = 0; i < SUM_ROWS; ++i) {
    UNROLL
    for (int j = 0; j < SUM_COLUMNS; ++j) sums[i][j] = Zero();
  }
}

// Which of the sums belong to the output. Positions are relative to the first, so that they fit an int.
typedef struct {
  int first_row, rows, columns;
  int diagonal;  // Row minus column, on C's diagonal.
  int triangle;
} Mask;

INLINE int Saturate(Index distance) { return (int)MAX(MIN(distance, 1 << 20), -(1 << 20)); }

INLINE bool Covers(const Mask mask, int i, int j) {
  return SUM_ROW(i) >= mask.first_row && SUM_ROW(i) < mask.rows && SUM_COLUMN(j) < mask.columns &&
         (SUM_ROW(i) - SUM_COLUMN(j) - mask.diagonal) * mask.triangle >= 0;
}

// Whether the rows are whole runs of 16 bytes, so that an aligned C can move in those.
INLINE bool CoversRuns(const Mask mask) {
  return WIDE_OUTPUTS > 1 && SUM_RUN % WIDE_OUTPUTS == 0 && mask.triangle == 0 && mask.first_row <= 0 &&
         SUM_ROW(SUM_ROWS - 1) < mask.rows && mask.columns > 0;
}

typedef union {
  uint4 bits;
  Output at[WIDE_OUTPUTS];
} WideOutputs;

// Reads a batch of elements before it uses any, so that their latencies overlap.
#define BATCH_COLUMNS MAX(MIN(128 / VALUE_BYTES / SUM_ROWS, SUM_COLUMNS), 1)

INLINE void AddScaledOutput(Value sums[SUM_ROWS][SUM_COLUMNS], const Mask mask, Value beta, GLOBAL const Output* first,
                            Index ld) {
  UNROLL
  for (int start = 0; start < SUM_COLUMNS; start += BATCH_COLUMNS) {
    Output old[SUM_ROWS][BATCH_COLUMNS];
    UNROLL
    for (int j = start; j < start + BATCH_COLUMNS; ++j) {
      UNROLL
      for (int i = 0; i < SUM_ROWS; ++i) {
        old[i][j - start] = ToOutput(Zero());
        if (j < SUM_COLUMNS && Covers(mask, i, j)) old[i][j - start] = first[SUM_COLUMN(j) * ld + SUM_ROW(i)];
      }
    }
    UNROLL
    for (int j = start; j < start + BATCH_COLUMNS; ++j) {
      UNROLL
      for (int i = 0; i < SUM_ROWS; ++i) {
        if (j < SUM_COLUMNS) sums[i][j] = Add(sums[i][j], Scale(beta, FromOutput(old[i][j - start])));
      }
    }
  }
}

#define RUNS MAX(SUM_ROWS / WIDE_OUTPUTS, 1)

INLINE void AddScaledRuns(Value sums[SUM_ROWS][SUM_COLUMNS], int columns, Value beta, GLOBAL const Output* first,
                          Index ld) {
  UNROLL
  for (int start = 0; start < SUM_COLUMNS; start += BATCH_COLUMNS) {
    WideOutputs old[RUNS][BATCH_COLUMNS];
    UNROLL
    for (int j = start; j < start + BATCH_COLUMNS; ++j) {
      // A column beyond the last reads the first again, and is not stored.
      GLOBAL const Output* top = first + (SUM_COLUMN(j) < columns ? SUM_COLUMN(j) : 0) * ld;
      UNROLL
      for (int run = 0; run < RUNS; ++run) old[run][j - start].bits = GLOBAL_BITS(top + SUM_ROW(run * WIDE_OUTPUTS));
    }
    UNROLL
    for (int j = start; j < start + BATCH_COLUMNS; ++j) {
      UNROLL
      for (int i = 0; i < SUM_ROWS; ++i) {
        const Output output = old[i / WIDE_OUTPUTS][j - start].at[i % WIDE_OUTPUTS];
        if (j < SUM_COLUMNS) sums[i][j] = Add(sums[i][j], Scale(beta, FromOutput(output)));
      }
    }
  }
}

INLINE void StoreRuns(Value sums[SUM_ROWS][SUM_COLUMNS], int columns, GLOBAL Output* first, Index ld) {
  UNROLL
  for (int j = 0; j < SUM_COLUMNS; ++j) {
    UNROLL
    for (int i = 0; i + WIDE_OUTPUTS <= SUM_ROWS; i += WIDE_OUTPUTS) {
      WideOutputs run;
      UNROLL
      for (int e = 0; e < WIDE_OUTPUTS; ++e) run.at[e] = ToOutput(sums[i + e][j]);
      if (SUM_COLUMN(j) < columns) StoreBits(first + SUM_COLUMN(j) * ld + SUM_ROW(i), run.bits);
    }
  }
}

INLINE void StoreMasked(Value sums[SUM_ROWS][SUM_COLUMNS], const Mask mask, bool hermitian, GLOBAL Output* first,
                        Index ld) {
  UNROLL
  for (int j = 0; j < SUM_COLUMNS; ++j) {
    UNROLL
    for (int i = 0; i < SUM_ROWS; ++i) {
      const bool real = hermitian && SUM_ROW(i) - SUM_COLUMN(j) == mask.diagonal;
      const Value value = MakeValue(RealPart(sums[i][j]), real ? 0 : ImaginaryPart(sums[i][j]));
      if (Covers(mask, i, j)) first[SUM_COLUMN(j) * ld + SUM_ROW(i)] = ToOutput(value);
    }
  }
}

INLINE void StorePartials(Value sums[SUM_ROWS][SUM_COLUMNS], const Mask mask, GLOBAL Value* first, Index ld) {
  UNROLL
  for (int j = 0; j < SUM_COLUMNS; ++j) {
    UNROLL
    for (int i = 0; i < SUM_ROWS; ++i) {
      if (Covers(mask, i, j)) first[SUM_COLUMN(j) * ld + SUM_ROW(i)] = sums[i][j];
    }
  }
}

// Turns the sums into alpha sums + beta C. `wide` says that C is aligned and the mask CoversRuns.
INLINE void ApplyScalars(Value sums[SUM_ROWS][SUM_COLUMNS], const Mask mask, bool wide, const Product product,
                         GLOBAL const Output* first, Index ld) {
  UNROLL
  for (int j = 0; j < SUM_COLUMNS; ++j) {
    UNROLL
    for (int i = 0; i < SUM_ROWS; ++i) sums[i][j] = Scale(product.alpha, sums[i][j]);
  }
  if (IsZero(product.beta)) return;
  if (wide) {
    AddScaledRuns(sums, mask.columns, product.beta, first, ld);
  } else {
    AddScaledOutput(sums, mask, product.beta, first, ld);
  }
}

INLINE void Store(Value sums[SUM_ROWS][SUM_COLUMNS], const Mask mask, bool wide, bool hermitian, GLOBAL Output* first,
                  Index ld) {
  if (wide) {
    StoreRuns(sums, mask.columns, first, ld);
  } else {
    StoreMasked(sums, mask, hermitian, first, ld);
  }
}

// Writes alpha sums + beta C at (row, column), or the plain sums to partial matrix `partial` where they are unfinished.
INLINE void Finish(const Gemm p, const Product product, Index partial, Index row, Index column,
                   Value sums[SUM_ROWS][SUM_COLUMNS], GLOBAL Output* c, GLOBAL Value* partials) {
  const Mask mask = {0, Saturate(p.m - row), Saturate(p.n - column), Saturate(column - row), p.c_triangle};
  const bool wide = CoversRuns(mask) && p.c_aligned && !p.unfinished;

  GLOBAL Output* first = c + (product.c_offset + column * p.c_ld + row);
  Index ld = p.c_ld;
  if (p.unfinished) {
    GLOBAL Value* first_partial = partials + (p.partials_offset + (partial * p.n + column) * p.m + row);
    if (OUTPUT_BYTES < VALUE_BYTES) {
      StorePartials(sums, mask, first_partial, p.m);
      return;
    }
    // Otherwise a Value is stored as it is, so the stores below serve.
    first = (GLOBAL Output*)first_partial;
    ld = p.m;
  } else {
    ApplyScalars(sums, mask, wide, product, first, ld);
  }
  // Partial sums keep their imaginary parts, which a complex alpha turns into real ones.
  Store(sums, mask, wide, p.hermitian && !p.unfinished, first, ld);
}
