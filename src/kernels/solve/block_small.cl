// Solves with triangles too small to fill a group: see block.cl. A group takes several parts, GROUP_PARTS at most. It
// assumes no warp width.
//
// A work-item holds one row of one part. A step takes SLICE columns of T, of which each work-item reads its own row.
// The rows on the diagonal go to local memory, the group's first work-items solve there, one column each, and the later
// rows take their share out.
#define SLICE 8
#define PANEL_PITCH SLICE
#include "kernels/solve/slice.cl"

// Padding spreads the parts over the banks.
#define SQUARE_SIZE (SLICE * SLICE + WIDE_VALUES)
#define SLICE_SIZE (SLICE * STRIP + WIDE_VALUES)

// Reads only what lies below the diagonal.
INLINE void FetchRow(Storage* staged, const Block block, GLOBAL const Storage* t, int row, int first_column) {
  const int count = row < block.rows ? row - first_column : 0;
  t += At(block.t, row, first_column);
  UNROLL
  for (int j = 0; j < SLICE; ++j, t += block.t.column) staged[j] = j < count ? *t : ToStorage(Zero());
}

INLINE void AddSolved(Value* x, const Value* factors, LOCAL const Value* slice) {
  UNROLL
  for (int first = 0; first < SLICE * STRIP; first += WIDE_VALUES) {
    WideValues wide;
    wide.bits = LOCAL_BITS(slice + first);
    UNROLL
    for (int at = first; at < first + WIDE_VALUES; ++at) {
      x[at % STRIP] = MultiplyAdd(factors[at / STRIP], wide.at[at - first], x[at % STRIP]);
    }
  }
}

KERNEL void SmallBlocks(BLOCK_PARAMETERS) {
  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  SHARED Value squares[GROUP_PARTS * SQUARE_SIZE];
  SHARED Value diagonals[GROUP_PARTS * (2 * SLICE + 1)];
  // Steps take these in turn, so that one can begin while the last is still being read.
  SHARED Value slices[2][GROUP_PARTS * SLICE_SIZE];

  const uint height = CEIL_DIV((uint)p.rows, SLICE) * SLICE;
  const uint first_part = GroupId() * p.group_parts;
  const uint parts = MIN(p.all_parts - first_part, p.group_parts);
  const uint own = LocalId() / height;
  // The rows of a work-item with no part lie below all.
  const int row = own < parts ? LocalId() - own * height : BLOCK;
  const Block block = BlockAt(p, list, first_part + MIN(own, parts - 1));

  Storage staged[SLICE];
  FetchRow(staged, block, t, row, 0);
  const Value diagonal = DiagonalAt(p, block, t, row);
  Value x[STRIP];
  UNROLL
  for (int j = 0; j < STRIP; ++j) {
    x[j] = row < block.rows && j < block.columns ? Scale(alpha, ToValue(b[At(block.b, row, j)])) : Zero();
  }
  const Value reciprocal = Reciprocal(diagonal);

  NO_UNROLL
  for (int start = 0; start < (int)height; start += SLICE) {
    LOCAL Value* const all_slices = slices[start / SLICE % 2];
    LOCAL Value* const slice = all_slices + own * SLICE_SIZE;
    const uint within = row - start;
    Value factors[SLICE];
    UNROLL
    for (int j = 0; j < SLICE; ++j) factors[j] = Factor(p, staged[j]);
    FetchRow(staged, block, t, row, start + SLICE);
    if (within < SLICE) {
      UNROLL
      for (int j = 0; j < SLICE; ++j) squares[own * SQUARE_SIZE + j * SLICE + within] = factors[j];
      UNROLL
      for (int j = 0; j < STRIP; ++j) slice[within * STRIP + j] = x[j];
      diagonals[own * (2 * SLICE + 1) + within] = diagonal;
      diagonals[own * (2 * SLICE + 1) + SLICE + within] = reciprocal;
    }
    Barrier();
    if (LocalId() < parts * STRIP) {
      const uint part = LocalId() / STRIP;
      LOCAL Value* const column = all_slices + part * SLICE_SIZE + LocalId() % STRIP;
      LOCAL const Value* const divisors = diagonals + part * (2 * SLICE + 1);
      Value solved[SLICE];
      ReadSlice(solved, column, STRIP);
      SolveSlice(solved, column, squares + part * SQUARE_SIZE, divisors, divisors + SLICE);
      WriteSlice(column, STRIP, solved);
    }
    Barrier();
    if (within < SLICE) {
      UNROLL
      for (int j = 0; j < STRIP; ++j) x[j] = slice[within * STRIP + j];
    } else if (row > start && row < block.rows) {
      AddSolved(x, factors, slice);
    }
  }

  UNROLL
  for (int j = 0; j < STRIP; ++j) {
    if (row < block.rows && j < block.columns) b[At(block.b, row, j)] = ToStorage(UnlessZero(alpha, x[j]));
  }
}
