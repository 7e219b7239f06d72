// A warp of the hopper tier writes TILE_M rows of 16 columns of C, by boxes or by lanes. Both ways pass through the
// warp's own SLOTS of local memory.
#include "kernels/dialect/ptx_sm90.cl"
#include "kernels/gemm/product.cl"

#define SLOT_BYTES 2048
#define SLOTS MIN(TILE_M / 64, 2)
#define BOX_ROWS (128 / OUTPUT_BYTES)

// C is read in turns, each of which would wait for memory. This brings the warp's part to the cache at once.
INLINE void PrefetchOutput(const Gemm p, Index first_row, Index first_column, GLOBAL const Output* c) {
  const Index column = first_column + LocalId() % 16;
  if (column >= p.n) return;
  NO_UNROLL
  for (int i = LocalId() % 32 / 16 * BOX_ROWS; i <= TILE_M; i += 2 * BOX_ROWS) {
    const Index row = MIN(first_row + MIN(i, TILE_M - 1), p.m - 1);
    PrefetchToL2((ulong)(c + (column * p.c_ld + row)));
  }
}
