// Solves with, or multiplies by, a diagonal block on a CPU: see block.cl. OpenCL only, with one work-item a group.
//
// The strip is copied so that its rows are vectors. A step finishes a slice of rows: it sums the products with all rows
// before the slice, which is nearly all of the work, and then meets the small triangle on the diagonal. Substitution
// takes the steps forwards. A product takes them backwards, so that the rows before a slice are still as they came.
#include "kernels/solve/block.cl"

#if IS_DOUBLE
typedef double8 Lanes;
#else
typedef float16 Lanes;
#endif
#define LANE_VALUES (64 / VALUE_BYTES)

// A column of a slice's factors is this many Reals, each of which has its own sums.
#define PARTS 4
#define SLICE (IS_COMPLEX ? PARTS / 2 : PARTS)

typedef union {
  Lanes lanes[STRIP / LANE_VALUES];
  Value at[STRIP];
} Row;

typedef union {
  Real parts[PARTS];
  Value at[SLICE];
} Factors;

// Runs the statement for each (i, j) of the strip. The inner loop goes along B's lines.
#define FOR_EACH_IN_STRIP(statement)                     \
  if (p.b_row_major) {                                   \
    for (int i = 0; i < block.rows; ++i) {               \
      for (int j = 0; j < block.columns; ++j) statement; \
    }                                                    \
  } else {                                               \
    for (int j = 0; j < block.columns; ++j) {            \
      for (int i = 0; i < block.rows; ++i) statement;    \
    }                                                    \
  }

// Reads only what lies below the diagonal in the slice from row `first`.
INLINE void LoadFactors(Factors* factors, const Blocks p, const Block block, GLOBAL const Storage* t, int first) {
  const int whole = first + SLICE <= block.rows ? first : 0;
  for (int j = 0; j < whole; ++j) {
    UNROLL
    for (int i = 0; i < SLICE; ++i) factors[j].at[i] = Factor(p, t[At(block.t, first + i, j)]);
  }
  for (int j = whole; j < first + SLICE; ++j) {
    for (int i = 0; i < SLICE; ++i) {
      factors[j].at[i] = j < first + i && first + i < block.rows ? Factor(p, t[At(block.t, first + i, j)]) : Zero();
    }
  }
}

INLINE void SumEarlierRows(Row* part_sums, const Factors* factors, const Row* strip, int rows, int vectors) {
  for (int v = 0; v < vectors; ++v) {
    Lanes sums[PARTS] = {0};
    for (int j = 0; j < rows; ++j) {
      UNROLL
      for (int part = 0; part < PARTS; ++part) sums[part] += factors[j].parts[part] * strip[j].lanes[v];
    }
    UNROLL
    for (int part = 0; part < PARTS; ++part) part_sums[part].lanes[v] = sums[part];
  }
}

INLINE Value SumAt(const Row* part_sums, int i, int column) {
  if (!IS_COMPLEX) return part_sums[i].at[column];
  const Value by_imaginary = part_sums[2 * i + 1].at[column];
  return Add(part_sums[2 * i].at[column], MakeValue(-ImaginaryPart(by_imaginary), RealPart(by_imaginary)));
}

INLINE void DivideRow(Row* row, Value divisor, int vectors) {
#if IS_COMPLEX
  const Value reciprocal = Reciprocal(divisor);
  for (int c = 0; c < vectors * LANE_VALUES; ++c) {
    const Value quotient = QuickQuotient(row->at[c], divisor, reciprocal);
    row->at[c] = IsFinite(quotient) ? quotient : Divide(row->at[c], divisor);
  }
#else
  for (int v = 0; v < vectors; ++v) row->lanes[v] /= divisor;
#endif
}

KERNEL void CpuBlock(BLOCK_PARAMETERS) {
  READ_SCALAR(alpha);
  Row strip[BLOCK];
  Factors factors[BLOCK];
  Row part_sums[PARTS];

  const Block block = BlockAt(p, list, GroupId());
  const int vectors = CEIL_DIV(block.columns, LANE_VALUES);
  const int columns = vectors * LANE_VALUES;
  for (int i = 0; i < block.rows; ++i) strip[i].lanes[vectors - 1] = 0;
  FOR_EACH_IN_STRIP(strip[i].at[j] = Scale(SOLVE ? alpha : One(), ToValue(b[At(block.b, i, j)])))

  const int steps = CEIL_DIV(block.rows, SLICE);
  for (int count = 0; count < steps; ++count) {
    const int first = (SOLVE ? count : steps - 1 - count) * SLICE;
    const int rows = MIN(block.rows - first, SLICE);
    LoadFactors(factors, p, block, t, first);
    SumEarlierRows(part_sums, factors, strip, first, vectors);
    for (int done = 0; done < rows; ++done) {
      const int i = SOLVE ? done : rows - 1 - done;
      Row* row = &strip[first + i];
      const Value diagonal = DiagonalAt(p, block, t, first + i);
      for (int c = 0; c < columns; ++c) {
        row->at[c] = Add(SOLVE ? row->at[c] : Scale(diagonal, row->at[c]), SumAt(part_sums, i, c));
      }
      for (int j = first; j < first + i; ++j) {
        const Value factor = factors[j].at[i];
        for (int c = 0; c < columns; ++c) row->at[c] = MultiplyAdd(factor, strip[j].at[c], row->at[c]);
      }
      if (SOLVE && !p.unit_diagonal) DivideRow(row, diagonal, vectors);
    }
  }

  if (!SOLVE && p.has_sums) {
    for (int j = 0; j < block.columns; ++j) {
      for (int i = 0; i < block.rows; ++i) strip[i].at[j] = Add(strip[i].at[j], sums[At(block.sums, i, j)]);
    }
  }
  FOR_EACH_IN_STRIP(b[At(block.b, i, j)] = ToStorage(UnlessZero(alpha, Scale(SOLVE ? One() : alpha, strip[i].at[j]))))
}
