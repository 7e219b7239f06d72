// A warp of the hopper tier writes TILE_M rows of 16 columns of D, by boxes or by lanes. Both ways pass through the
// warp's own SLOTS of local memory.
#include "kernels/dialect/ptx_sm90.cl"
#include "kernels/gemm/epilogue/fused.cl"
#include "kernels/gemm/hopper/arguments.h"

// Whether all of D can go by boxes. Only then are tiles narrowed.
#define ONLY_BOXES (NARROWING_STEP != 0)

#define SLOT_BYTES 2048
#define BOX_ROWS (128 / OUTPUT_BYTES)

// The accumulators already hold the values of D when they are stored.
#define FINISHES_IN_REGISTERS (FUSED && !ONLY_BOXES)

// Whether a tile of `rows` ends before this row.
INLINE bool EndsBefore(int rows, int row) {
  return ONLY_BOXES && row > LEAST_ROWS(TILE_M, TILE_N, NARROWING_STEP) && rows < row;
}

// A column-major C, from the warp's corner, and what is left of D from there.
typedef struct {
  GLOBAL const Output* corner;
  Index ld;
  int rows, columns;
} WarpC;

// C is read in turns, each of which would wait for memory. This brings the warp's part to the cache at once.
INLINE void PrefetchC(const WarpC c) {
  const int column = LocalId() % 16;
  if (column >= c.columns) return;
  NO_UNROLL
  for (int i = LocalId() % 32 / 16 * BOX_ROWS; i <= TILE_M; i += 2 * BOX_ROWS) {
    PrefetchToL2((ulong)(c.corner + (column * c.ld + MIN(MIN(i, TILE_M - 1), c.rows - 1))));
  }
}

INLINE uint PackOutputs(Value low, Value high) { return PackPair(OUTPUT, Unwrap(low), Unwrap(high)); }
