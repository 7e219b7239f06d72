// Walks a piece of the matrix tile by tile, reading each element once, for its ROW_SUMS, its COLUMN_SUMS or both.
//
// The sums along the walk stay in registers to its end. With both, the walk goes down, and the row sums leave the group
// after every tile.
#include "kernels/matvec/patch.cl"
#include "kernels/matvec/sums.cl"

// Odd, so that work-items which add up different columns use different banks.
#define COLUMN_PITCH (GROUP_SIZE + 1)
#define EXCHANGE_SIZE MAX(ROW_SUMS ? GROUP_SIZE* WIDE : 0, COLUMN_SUMS ? COLUMNS* COLUMN_PITCH : 0)

// The elements of x for the patch's rows.
INLINE Wide LoadRun(bool full, GLOBAL const Storage* x, const Strided v, const Patch patch) {
  Wide run;
  if (WIDE > 1 && ALIGNED && full && v.step == 1 && IsWideAligned(x + v.offset)) {
    run.bits = GLOBAL_BITS(x + PlaceOf(v, patch.row));
  } else {
    UNROLL
    for (int r = 0; r < WIDE; ++r) run.at[r] = x[PlaceOf(v, RowOf(full, patch, r))];
  }
  return run;
}

INLINE void AddPatch(bool full, const Matvec p, GLOBAL const Storage* RESTRICT a, GLOBAL const Storage* x,
                     const Patch patch, Value row_sums[WIDE], Value column_sums[COLUMNS]) {
  Wide run;
  if (COLUMN_SUMS) run.bits = LoadRun(full, x, p.x, patch).bits;
  Wide held[COLUMNS];
  LoadPatch(full, a, p.a, patch, held);
  Value at_row[WIDE];
  UNROLL
  for (int r = 0; r < WIDE; ++r)
    at_row[r] = COLUMN_SUMS ? ConjugateIf(p.conjugate_columns, ToValue(run.at[r])) : Zero();
  UNROLL
  for (int c = 0; c < COLUMNS; ++c) {
    const Value at_column = ROW_SUMS ? VectorAt(x, p.x, ColumnOf(full, patch, c), p.conjugate_rows) : Zero();
    UNROLL
    for (int r = 0; r < WIDE; ++r) {
      // A missing element is a zero, which must not meet an Inf of x.
      const bool has = full || Has(patch, r, c);
      const Value element = ToValue(held[c].at[r]);
      if (ROW_SUMS) row_sums[r] = MultiplyAdd(element, has ? at_column : Zero(), row_sums[r]);
      if (COLUMN_SUMS) column_sums[c] = MultiplyAdd(element, has ? at_row[r] : Zero(), column_sums[c]);
    }
  }
}

INLINE Value SumOf(LOCAL const Value* first, uint count, uint step) {
  Value sum = Zero();
#pragma unroll 4
  for (uint i = 0; i < count; ++i) sum = Add(sum, first[i * step]);
  return sum;
}

// Adds up the slices' sums for the tile's rows, which start at `row`, and clears them.
INLINE void FlushRows(MATVEC_PARAMETERS(VALUE), const Piece piece, Index row, Value sums[WIDE], LOCAL Value* exchange) {
  const uint height = p.lanes * WIDE;
  UNROLL
  for (int r = 0; r < WIDE; ++r) {
    exchange[Slice(p.lanes) * height + RowInTile(p.lanes) + r * RowGap(p.lanes)] = sums[r];
    sums[r] = Zero();
  }
  Barrier();
  NO_UNROLL
  for (uint i = LocalId(); i < height && row + i < piece.end_row; i += GROUP_SIZE) {
    const Value sum = ConjugateIf(p.conjugate_rows, SumOf(exchange + i, GROUP_SIZE / p.lanes, height));
    if (COLUMN_SUMS) {
      partials[MirroredPlace(p, piece.strip, row + i)] = sum;
    } else {
      Deliver(MATVEC_ARGUMENTS, piece.split, row + i, sum);
    }
  }
}

// Adds up the lanes' sums for the strip's columns: first in runs, which keeps every work-item busy.
INLINE void FlushColumns(MATVEC_PARAMETERS(VALUE), const Piece piece, const Value sums[COLUMNS],
                         LOCAL Value* exchange) {
  UNROLL
  for (int c = 0; c < COLUMNS; ++c) exchange[c * COLUMN_PITCH + LocalId()] = sums[c];
  Barrier();
  const uint run = p.lanes >= COLUMNS ? COLUMNS : 1;
  LOCAL Value* own = exchange + LocalId() % COLUMNS * COLUMN_PITCH + LocalId() / COLUMNS * COLUMNS;
  *own = SumOf(own, run, 1);
  Barrier();
  NO_UNROLL
  for (uint i = LocalId(); piece.column + i < piece.end_column; i += GROUP_SIZE) {
    const Value sum = SumOf(exchange + i % COLUMNS * COLUMN_PITCH + i / COLUMNS * p.lanes, p.lanes / run, run);
    Deliver(MATVEC_ARGUMENTS, piece.split, piece.column + i, ConjugateIf(p.conjugate_columns, sum));
  }
}

KERNEL void SumTiles(MATVEC_PARAMETERS(SCALAR)) {
  BEGIN_MATVEC;
  SHARED Value exchange[EXCHANGE_SIZE];
  const Piece piece = PieceOfGroup(p, COLUMN_SUMS);
  Value row_sums[WIDE];
  Value column_sums[COLUMNS];
  UNROLL
  for (int r = 0; r < WIDE; ++r) row_sums[r] = Zero();
  UNROLL
  for (int c = 0; c < COLUMNS; ++c) column_sums[c] = Zero();

  const Index end = COLUMN_SUMS ? piece.end_row : piece.end_column;
  const uint step = COLUMN_SUMS ? p.lanes * WIDE : GROUP_SIZE / p.lanes * COLUMNS;
  NO_UNROLL
  for (Index at = COLUMN_SUMS ? piece.row : piece.column; at < end; at += step) {
    const Patch patch = PatchOf(p.a, p.lanes, COLUMN_SUMS ? at : piece.row, COLUMN_SUMS ? piece.column : at);
    if (IsFull(patch)) {
      AddPatch(true, p, a, x, patch, row_sums, column_sums);
    } else if (!IsEmpty(patch)) {
      AddPatch(false, p, a, x, patch, row_sums, column_sums);
    }
#if ROW_SUMS && COLUMN_SUMS
    // The wait for the last tile's readers comes only now, with this tile's loads behind it.
    Barrier();
    FlushRows(MATVEC_ARGUMENTS, piece, at, row_sums, exchange);
#endif
  }
#if COLUMN_SUMS
  if (ROW_SUMS) Barrier();
  FlushColumns(MATVEC_ARGUMENTS, piece, column_sums, exchange);
#else
  FlushRows(MATVEC_ARGUMENTS, piece, piece.row, row_sums, exchange);
#endif
}
