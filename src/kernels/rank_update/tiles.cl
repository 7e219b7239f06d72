// Updates one tile in each group.
#include "kernels/matvec/patch.cl"
#include "kernels/rank_update/terms.cl"

INLINE void UpdatePatch(bool full, UPDATE_PARAMETERS(VALUE), const Patch patch) {
  Wide held[COLUMNS];
  LoadPatch(full, a, p.a, patch, held);
  Value by_row[TERMS][WIDE];
  Value by_column[TERMS][COLUMNS];
  UNROLL
  for (int term = 0; term < TERMS; ++term) {
    UNROLL
    for (int r = 0; r < WIDE; ++r) by_row[term][r] = RowFactor(UPDATE_ARGUMENTS, term, RowOf(full, patch, r));
    UNROLL
    for (int c = 0; c < COLUMNS; ++c)
      by_column[term][c] = ColumnFactor(p, WIDE == 1 ? One() : alpha, x, y, a, term, ColumnOf(full, patch, c));
  }
  // A patch of one row takes alpha there, where it costs least.
  UNROLL
  for (int term = 0; term < TERMS; ++term) {
    if (WIDE == 1) by_row[term][0] = Scale(ConjugateIf(term == 1 && p.hermitian, alpha), by_row[term][0]);
  }
  const int diagonal = Near(patch.column - patch.row);
  UNROLL
  for (int c = 0; c < COLUMNS; ++c) {
    GLOBAL Storage* first = a + PatchStart(p.a, patch, c);
    UNROLL
    for (int r = 0; r < WIDE; ++r) {
      Value element = ToValue(held[c].at[r]);
      UNROLL
      for (int term = 0; term < TERMS; ++term) element = MultiplyAdd(by_row[term][r], by_column[term][c], element);
      if (p.hermitian && r * patch.row_gap - c == diagonal) element = MakeValue(RealPart(element), 0);
      held[c].at[r] = ToStorage(element);
      if (full ? !ALIGNED : Has(patch, r, c)) first[r * patch.row_gap] = held[c].at[r];
    }
    if (ALIGNED && full) StoreBits(first, held[c].bits);
  }
}

KERNEL void UpdateTiles(UPDATE_PARAMETERS(SCALAR)) {
  READ_SCALAR(alpha);
  if (IsZero(alpha)) return;
  const Patch patch = PatchOf(p.a, p.lanes, TileRow(p), TileColumn(p));
  if (IsFull(patch)) {
    UpdatePatch(true, UPDATE_ARGUMENTS, patch);
  } else if (!IsEmpty(patch)) {
    UpdatePatch(false, UPDATE_ARGUMENTS, patch);
  }
}
