// What the portable tier's kernels share: tiles of Values in local memory, and a work-item's accumulators of their
// products.
//
// A group is GRID_M x GRID_N work-items. Each owns runs of neighbouring places in a tile, read in one access, and the
// group's runs adjoin, so they hit different banks.
//
// It takes TILE_M, TILE_N, GRID_M, GRID_N, A_K_MAJOR and B_K_MAJOR.
#define ACC_ROWS (TILE_M / GRID_M)
#define ACC_COLUMNS (TILE_N / GRID_N)
#define A_RUN MIN(ACC_ROWS, WIDE_VALUES)
#define B_RUN MIN(ACC_COLUMNS, WIDE_VALUES)
#define A_PLACE(i) ((i) / A_RUN * (GRID_M * A_RUN) + (i) % A_RUN)
#define B_PLACE(j) ((j) / B_RUN * (GRID_N * B_RUN) + (j) % B_RUN)
#include "kernels/gemm/epilogue/registers.cl"

// Local tiles are [k][side]. Padding spreads the stores that transpose an operand over the banks.
#define PITCH(side, k_major) ((side) + ((k_major) ? WIDE_VALUES : 0))
#define A_PITCH PITCH(TILE_M, A_K_MAJOR)
#define B_PITCH PITCH(TILE_N, B_K_MAJOR)

INLINE void ReadRun(Value* values, LOCAL const Value* first, int run) {
  WideValues wide;
  if (run == WIDE_VALUES) wide.bits = LOCAL_BITS(first);
  UNROLL
  for (int e = 0; e < WIDE_VALUES; ++e) {
    if (e < run) values[e] = run == WIDE_VALUES ? wide.at[e] : first[e];
  }
}

// The pointers are to the work-item's first places in the tiles.
INLINE void AddOuterProduct(Value acc[ACC_ROWS][ACC_COLUMNS], LOCAL const Value* a_first, LOCAL const Value* b_first,
                            int k) {
  Value a_values[ACC_ROWS];
  Value b_values[ACC_COLUMNS];
  UNROLL
  for (int i = 0; i < ACC_ROWS; i += A_RUN) ReadRun(a_values + i, a_first + k * A_PITCH + A_PLACE(i), A_RUN);
  UNROLL
  for (int j = 0; j < ACC_COLUMNS; j += B_RUN) ReadRun(b_values + j, b_first + k * B_PITCH + B_PLACE(j), B_RUN);
  UNROLL
  for (int j = 0; j < ACC_COLUMNS; ++j) {
    UNROLL
    for (int i = 0; i < ACC_ROWS; ++i) acc[i][j] = MultiplyAdd(a_values[i], b_values[j], acc[i][j]);
  }
}
