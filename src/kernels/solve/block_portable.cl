// Solves with, or multiplies by, a diagonal block on a GPU: see block.cl. It assumes no warp width.
//
// The strip stays in registers. It is cut into slices of SLICE rows, and a work-item holds one column of one slice. A
// step takes the panel of T's columns that matches one slice: that slice meets the small triangle on the diagonal, and
// each later slice adds a square of the panel times it. Substitution takes the steps forwards. A product takes them
// backwards, so that each slice is still as it came when its turn arrives.

#define STRIP (GROUP_SIZE * SLICE / BLOCK)

// Local memory holds the strip, as [row][column], on its way in and out. In between it holds the panel, as
// [column][row], and the step's slice. Padding spreads the stores that transpose over the banks.
#define STRIP_PITCH (STRIP + 1)
#define PANEL_PITCH (BLOCK + WIDE_VALUES)
#define PANEL_SIZE (SLICE * PANEL_PITCH)
#define PANEL_PASSES (BLOCK * SLICE / GROUP_SIZE)

#include "kernels/solve/slice.cl"

// How the group shares out BLOCK rows of `width` elements, so that neighbours take neighbours in memory.
typedef struct {
  int row, column;
  int row_step, column_step;  // From pass to pass.
} Walk;

INLINE Walk WalkOver(uint width, bool row_major) {
  Walk walk;
  walk.row = row_major ? LocalId() / width : LocalId() % BLOCK;
  walk.column = row_major ? LocalId() % width : LocalId() / BLOCK;
  walk.row_step = row_major ? GROUP_SIZE / width : 0;
  walk.column_step = row_major ? 0 : GROUP_SIZE / BLOCK;
  return walk;
}

INLINE int RowAt(const Walk walk, int pass) { return walk.row + pass * walk.row_step; }
INLINE int ColumnAt(const Walk walk, int pass) { return walk.column + pass * walk.column_step; }
INLINE int StripIndex(const Walk walk, int pass) { return RowAt(walk, pass) * STRIP_PITCH + ColumnAt(walk, pass); }

// Pointers advance by this from pass to pass, which takes fewer registers than an offset for each.
INLINE Index PassStep(const Place place, const Walk walk) {
  return walk.row_step * place.row + walk.column_step * place.column;
}

INLINE bool InStrip(const Block block, const Walk walk, int pass) {
  return RowAt(walk, pass) < block.rows && ColumnAt(walk, pass) < block.columns;
}

// Each of these makes all its loads before it uses any, so that their latencies overlap.
INLINE void LoadStrip(LOCAL Value* strip, const Block block, const Walk walk, GLOBAL const Storage* b) {
  Storage staged[SLICE];
  b += At(block.b, walk.row, walk.column);
  UNROLL
  for (int pass = 0; pass < SLICE; ++pass, b += PassStep(block.b, walk)) {
    staged[pass] = InStrip(block, walk, pass) ? *b : ToStorage(Zero());
  }
  UNROLL
  for (int pass = 0; pass < SLICE; ++pass) strip[StripIndex(walk, pass)] = ToValue(staged[pass]);
}

INLINE void AddSums(LOCAL Value* strip, const Block block, GLOBAL const Value* sums) {
  const Walk walk = WalkOver(STRIP, false);
  Value staged[SLICE];
  sums += At(block.sums, walk.row, walk.column);
  UNROLL
  for (int pass = 0; pass < SLICE; ++pass, sums += PassStep(block.sums, walk)) {
    staged[pass] = InStrip(block, walk, pass) ? *sums : Zero();
  }
  UNROLL
  for (int pass = 0; pass < SLICE; ++pass) {
    strip[StripIndex(walk, pass)] = Add(strip[StripIndex(walk, pass)], staged[pass]);
  }
}

// Reads only what lies below the diagonal, and nothing for a step before the first or after the last.
INLINE void FetchPanel(Storage* staged, const Block block, const Walk walk, GLOBAL const Storage* t, int step) {
  t += At(block.t, walk.row, step * SLICE + walk.column);
  const int rows = step < 0 ? 0 : block.rows;
  UNROLL
  for (int pass = 0; pass < PANEL_PASSES; ++pass, t += PassStep(block.t, walk)) {
    const int row = RowAt(walk, pass);
    const bool stored = row > step * SLICE + ColumnAt(walk, pass) && row < rows;
    staged[pass] = stored ? *t : ToStorage(Zero());
  }
}

INLINE void MultiplySlice(Value* x, LOCAL const Value* square, LOCAL const Value* diagonal) {
  UNROLL
  for (int j = SLICE - 1; j >= 0; --j) {
    AddColumn(x, square + j * PANEL_PITCH, x[j], j + 1);
    x[j] = Scale(diagonal[j], x[j]);
  }
}

KERNEL void PortableBlock(BLOCK_PARAMETERS) {
  READ_SCALAR(alpha);
  SHARED Value pool[MAX(BLOCK * STRIP_PITCH, PANEL_SIZE + SLICE * STRIP)];
  SHARED Value diagonal[BLOCK];
  SHARED Value reciprocals[BLOCK];

  const Block block = BlockAt(p, list, GroupId());
  const Walk strip_walk = WalkOver(STRIP, p.b_row_major);
  const Walk panel_walk = WalkOver(SLICE, p.t_row_major);
  const int own_row = LocalId() / STRIP * SLICE;
  const int own_column = LocalId() % STRIP;
  const int steps = CEIL_DIV(block.rows, SLICE);

  Storage staged[PANEL_PASSES];
  FetchPanel(staged, block, panel_walk, t, SOLVE ? 0 : steps - 1);
  const Value own_diagonal = DiagonalAt(p, block, t, LocalId());
  LoadStrip(pool, block, strip_walk, b);
  if (LocalId() < BLOCK) {
    diagonal[LocalId()] = own_diagonal;
    if (SOLVE) reciprocals[LocalId()] = Reciprocal(own_diagonal);
  }
  Barrier();
  Value x[SLICE];
  ReadSlice(x, pool + own_row * STRIP_PITCH + own_column, STRIP_PITCH);
  UNROLL
  for (int i = 0; i < SLICE; ++i) x[i] = SOLVE ? Scale(alpha, x[i]) : x[i];
  Barrier();

  LOCAL const Value* square = pool + own_row;
  LOCAL Value* slice = pool + PANEL_SIZE + own_column;
  NO_UNROLL
  for (int count = 0; count < steps; ++count) {
    const int step = SOLVE ? count : steps - 1 - count;
    const bool own_turn = own_row == step * SLICE;
    UNROLL
    for (int pass = 0; pass < PANEL_PASSES; ++pass) {
      pool[ColumnAt(panel_walk, pass) * PANEL_PITCH + RowAt(panel_walk, pass)] = Factor(p, staged[pass]);
    }
    if (own_turn) WriteSlice(slice, STRIP, x);
    FetchPanel(staged, block, panel_walk, t, SOLVE ? step + 1 : step - 1);
    Barrier();
#if SOLVE
    if (own_turn) {
      SolveSlice(x, slice, square, diagonal + own_row, reciprocals + own_row);
      WriteSlice(slice, STRIP, x);
    }
    Barrier();
#else
    if (own_turn) MultiplySlice(x, square, diagonal + own_row);
#endif
    if (own_row > step * SLICE && own_row < block.rows) {
      UNROLL
      for (int j = 0; j < SLICE; ++j) AddColumn(x, square + j * PANEL_PITCH, slice[j * STRIP], 0);
    }
    Barrier();
  }

  WriteSlice(pool + own_row * STRIP_PITCH + own_column, STRIP_PITCH, x);
  Barrier();
#if !SOLVE
  if (p.has_sums) AddSums(pool, block, sums);
  Barrier();
#endif
  b += At(block.b, strip_walk.row, strip_walk.column);
  UNROLL
  for (int pass = 0; pass < SLICE; ++pass, b += PassStep(block.b, strip_walk)) {
    const Value value = pool[StripIndex(strip_walk, pass)];
    if (InStrip(block, strip_walk, pass)) *b = ToStorage(UnlessZero(alpha, SOLVE ? value : Scale(alpha, value)));
  }
}
