// The epilogue for accumulators that go from a work-item's registers straight to memory.
//
// The including kernel says where they lie: acc[i][j], of ACC_ROWS x ACC_COLUMNS, is ACC_ROW(i) rows and ACC_COLUMN(j)
// columns from the work-item's first. Both grow with their argument, and rows come in runs of ACC_RUN neighbours.
#include "kernels/dialect/wide.cl"
#include "kernels/gemm/epilogue/fused.cl"

INLINE void ClearAccumulators(Value acc[ACC_ROWS][ACC_COLUMNS]) {
  UNROLL
  for (int i = 0; i < ACC_ROWS; ++i) {
    UNROLL
    for (int j = 0; j < ACC_COLUMNS; ++j) acc[i][j] = Zero();
  }
}

// Which of the accumulators belong to the output. Positions are relative to the first, so that they fit an int.
typedef struct {
  int first_row, rows, columns;
  int diagonal;  // Row minus column, on D's diagonal.
  int triangle;
} Mask;

INLINE int Saturate(Index distance) { return (int)MAX(MIN(distance, 1 << 20), -(1 << 20)); }

INLINE bool Covers(const Mask mask, int i, int j) {
  return ACC_ROW(i) >= mask.first_row && ACC_ROW(i) < mask.rows && ACC_COLUMN(j) < mask.columns &&
         (ACC_ROW(i) - ACC_COLUMN(j) - mask.diagonal) * mask.triangle >= 0;
}

// Whether the rows are whole runs of 16 bytes, so that an aligned D can move in those.
INLINE bool CoversRuns(const Mask mask) {
  return WIDE_OUTPUTS > 1 && ACC_RUN % WIDE_OUTPUTS == 0 && mask.triangle == 0 && mask.first_row <= 0 &&
         ACC_ROW(ACC_ROWS - 1) < mask.rows && mask.columns > 0;
}

typedef union {
  WideBits bits;
  Output at[WIDE_OUTPUTS];
} WideOutputs;

// Reads a batch of elements before it uses any, so that their latencies overlap.
#define BATCH_COLUMNS MAX(MIN(128 / VALUE_BYTES / ACC_ROWS, ACC_COLUMNS), 1)

INLINE void AddElements(Value acc[ACC_ROWS][ACC_COLUMNS], const Mask mask, Value beta, GLOBAL const Output* first,
                        Index row_step, Index ld) {
  UNROLL
  for (int start = 0; start < ACC_COLUMNS; start += BATCH_COLUMNS) {
    Output old[ACC_ROWS][BATCH_COLUMNS];
    UNROLL
    for (int own = 0; own < BATCH_COLUMNS; ++own) {
      const int j = start + own;
      UNROLL
      for (int i = 0; i < ACC_ROWS; ++i) {
        old[i][own] = ToOutput(Zero());
        if (j < ACC_COLUMNS && Covers(mask, i, j)) old[i][own] = first[ACC_COLUMN(j) * ld + ACC_ROW(i) * row_step];
      }
    }
    UNROLL
    for (int own = 0; own < BATCH_COLUMNS; ++own) {
      const int j = start + own;
      UNROLL
      for (int i = 0; i < ACC_ROWS; ++i) {
        if (j < ACC_COLUMNS) acc[i][j] = PlusC(acc[i][j], beta, FromOutput(old[i][own]));
      }
    }
  }
}

#define RUNS MAX(ACC_ROWS / WIDE_OUTPUTS, 1)

INLINE void AddRuns(Value acc[ACC_ROWS][ACC_COLUMNS], int columns, Value beta, GLOBAL const Output* first, Index ld) {
  UNROLL
  for (int start = 0; start < ACC_COLUMNS; start += BATCH_COLUMNS) {
    WideOutputs old[RUNS][BATCH_COLUMNS];
    UNROLL
    for (int own = 0; own < BATCH_COLUMNS; ++own) {
      const int j = start + own;
      // A column beyond the last reads the first again, and is not stored.
      GLOBAL const Output* top = first + (ACC_COLUMN(j) < columns ? ACC_COLUMN(j) : 0) * ld;
      UNROLL
      for (int run = 0; run < RUNS; ++run) old[run][own].bits = GLOBAL_BITS(top + ACC_ROW(run * WIDE_OUTPUTS));
    }
    UNROLL
    for (int own = 0; own < BATCH_COLUMNS; ++own) {
      const int j = start + own;
      UNROLL
      for (int i = 0; i < ACC_ROWS; ++i) {
        const Output output = old[i / WIDE_OUTPUTS][own].at[i % WIDE_OUTPUTS];
        if (j < ACC_COLUMNS) acc[i][j] = PlusC(acc[i][j], beta, FromOutput(output));
      }
    }
  }
}

INLINE void StoreRuns(Value acc[ACC_ROWS][ACC_COLUMNS], int columns, GLOBAL Output* first, Index ld) {
  UNROLL
  for (int j = 0; j < ACC_COLUMNS; ++j) {
    UNROLL
    for (int i = 0; i + WIDE_OUTPUTS <= ACC_ROWS; i += WIDE_OUTPUTS) {
      WideOutputs run;
      UNROLL
      for (int e = 0; e < WIDE_OUTPUTS; ++e) run.at[e] = ToOutput(acc[i + e][j]);
      if (ACC_COLUMN(j) < columns) StoreBits(first + ACC_COLUMN(j) * ld + ACC_ROW(i), run.bits);
    }
  }
}

INLINE void StoreMasked(Value acc[ACC_ROWS][ACC_COLUMNS], const Mask mask, bool hermitian, GLOBAL Output* first,
                        Index row_step, Index ld) {
  UNROLL
  for (int j = 0; j < ACC_COLUMNS; ++j) {
    UNROLL
    for (int i = 0; i < ACC_ROWS; ++i) {
      const bool real = hermitian && ACC_ROW(i) - ACC_COLUMN(j) == mask.diagonal;
      const Value value = MakeValue(RealPart(acc[i][j]), real ? 0 : ImaginaryPart(acc[i][j]));
      if (Covers(mask, i, j)) first[ACC_COLUMN(j) * ld + ACC_ROW(i) * row_step] = ToOutput(value);
    }
  }
}

INLINE void StorePartials(Value acc[ACC_ROWS][ACC_COLUMNS], const Mask mask, GLOBAL Value* first, Index ld) {
  UNROLL
  for (int j = 0; j < ACC_COLUMNS; ++j) {
    UNROLL
    for (int i = 0; i < ACC_ROWS; ++i) {
      if (Covers(mask, i, j)) first[ACC_COLUMN(j) * ld + ACC_ROW(i)] = acc[i][j];
    }
  }
}

INLINE void Store(Value acc[ACC_ROWS][ACC_COLUMNS], const Mask mask, bool wide, bool hermitian, GLOBAL Output* first,
                  Index row_step, Index ld) {
  if (wide) {
    StoreRuns(acc, mask.columns, first, ld);
  } else {
    StoreMasked(acc, mask, hermitian, first, row_step, ld);
  }
}

INLINE void ActivateAll(Value acc[ACC_ROWS][ACC_COLUMNS]) {
#ifdef __SPIRV64__
  // Mesa does not unroll a loop with so long a body, and would keep all accumulators in scratch for its sake. So they
  // pass through the first place in turn.
  NO_UNROLL
  for (int turn = 0; turn < ACC_ROWS * ACC_COLUMNS; ++turn) {
    const Value first = Activated(acc[0][0]);
    UNROLL
    for (int i = 0; i < ACC_ROWS; ++i) {
      UNROLL
      for (int j = 1; j < ACC_COLUMNS; ++j) acc[i][j - 1] = acc[i][j];
      acc[i][ACC_COLUMNS - 1] = i + 1 < ACC_ROWS ? acc[i + 1][0] : first;
    }
  }
#else
  UNROLL
  for (int j = 0; j < ACC_COLUMNS; ++j) {
    UNROLL
    for (int i = 0; i < ACC_ROWS; ++i) acc[i][j] = Activated(acc[i][j]);
  }
#endif
}

// A Term as the last three arguments of those functions.
#define IN_OUTPUTS(term) (GLOBAL Output*)(term).first, (term).row_step / OUTPUT_BYTES, (term).column_step / OUTPUT_BYTES

// Turns the accumulators into the values of D, which lies at `first`. `wide` says that it is aligned and that the mask
// CoversRuns.
INLINE void ApplyFormula(Value acc[ACC_ROWS][ACC_COLUMNS], const Mask mask, bool wide, const Product product,
                         const Fused fused, GLOBAL const Output* first, Index ld) {
  UNROLL
  for (int j = 0; j < ACC_COLUMNS; ++j) {
    UNROLL
    for (int i = 0; i < ACC_ROWS; ++i) {
      acc[i][j] = Weighted(product.alpha, acc[i][j],
                           TermsOfRow(fused, ACC_ROW(i), ACC_ROW(i) >= mask.first_row && ACC_ROW(i) < mask.rows),
                           TermsOfColumn(fused, ACC_COLUMN(j), ACC_COLUMN(j) < mask.columns));
    }
  }
  if (FUSED) wide = wide && fused.aligned;
  if (READS_C && !IsZero(product.beta)) {
    GLOBAL const Output* c = FUSED ? (GLOBAL const Output*)fused.c.first : first;
    const Index c_ld = FUSED ? fused.c.column_step / OUTPUT_BYTES : ld;
    if (wide) {
      AddRuns(acc, mask.columns, product.beta, c, c_ld);
    } else {
      AddElements(acc, mask, product.beta, c, FUSED ? fused.c.row_step / OUTPUT_BYTES : 1, c_ld);
    }
  }
  if (PREACTIVATION) Store(acc, mask, wide, false, IN_OUTPUTS(fused.preactivation));
  if (ACTIVATION != 0 && fused.activates) ActivateAll(acc);
}

// Writes D from (row, column), or where they are unfinished the accumulators to the partial matrix `partial`.
INLINE void Finish(const Gemm p, const Product product, const Fused fused, Index partial, Index row, Index column,
                   Value acc[ACC_ROWS][ACC_COLUMNS], GLOBAL Output* d, GLOBAL Value* partials) {
  const bool unfinished = !FUSED && p.unfinished;
  const Mask mask = {0, Saturate(p.m - row), Saturate(p.n - column), Saturate(column - row), FUSED ? 0 : p.d_triangle};
  const bool wide = CoversRuns(mask) && p.d_aligned && !unfinished;

  GLOBAL Output* first = d + (product.d_offset + column * p.d.ld + row);
  Index ld = p.d.ld;
  if (unfinished) {
    GLOBAL Value* first_partial = partials + (p.partials_offset + (partial * p.n + column) * p.m + row);
    if (OUTPUT_BYTES < VALUE_BYTES) {
      StorePartials(acc, mask, first_partial, p.m);
      return;
    }
    // Otherwise a Value is stored as it is, so the stores below serve.
    first = (GLOBAL Output*)first_partial;
    ld = p.m;
  } else {
    ApplyFormula(acc, mask, wide, product, fused, first, ld);
  }
  // Partial sums keep their imaginary parts, which a complex alpha turns into real ones.
  Store(acc, mask, wide, p.hermitian && !unfinished, first, 1, ld);
}
