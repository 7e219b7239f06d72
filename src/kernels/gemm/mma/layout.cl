// Where the mma tier keeps things. A group is GRID_K layers of GRID_M x GRID_N warps. Each warp has a rectangle of the
// tile, and each layer a part of its depth: so a small tile keeps several warps busy, with no second launch to add
// them.
//
// It takes TILE_M, TILE_N, TILE_K, GRID_M, GRID_N, GRID_K, A_K_MAJOR and B_K_MAJOR.
#define WARP_M (TILE_M / GRID_M)
#define WARP_N (TILE_N / GRID_N)
#define WARP_K (TILE_K / GRID_K)
#define LAYER_SIZE (GRID_M * GRID_N * 32)
#define ACC_ROWS (WARP_M / 8)
#define ACC_COLUMNS (WARP_N / 4)
#define ACC_RUN 1
#define ACC_ROW(i) (8 * (i))
#define ACC_COLUMN(j) ((j) / 2 * 8 + (j) % 2)
#include "kernels/dialect/ptx_sm80.cl"
#include "kernels/gemm/epilogue/registers.cl"
#include "kernels/gemm/schedule/tile_order.cl"
#include "kernels/gemm/schedule/tile_walk.cl"

// A stage is a tile of A and then one of B, each as the lines that it has in global memory.
#define A_SIZE (TILE_M * TILE_K)
#define STAGE_SIZE ((TILE_M + TILE_N) * TILE_K)

// A warp reads one run from each of several lines at once. So that those lie in different banks, the runs of each 128
// bytes are permuted by the number of their line. Padding would do that too, but asynchronous copies into lines that
// start off a multiple of 32 bytes reach little more than half the bandwidth.
#define BANK_ROW (128 / STORAGE_BYTES)
#define RUN(k_major) (IS_NARROW || IS_TF32 ? WIDE : (k_major) ? 4 : 32 / STORAGE_BYTES)

// The elements from the start of a tile to a position in one of its lines.
INLINE int Place(bool k_major, int side, uint line, uint position) {
  const uint length = LINE_LENGTH(side, k_major);
  const uint runs = MAX(MIN(length, BANK_ROW) / RUN(k_major), 1);
  return line * length + (position ^ line / MAX(BANK_ROW / length, 1) % runs * RUN(k_major));
}

// The same for position i of the side, at depth k.
INLINE int PlaceOf(bool k_major, int side, int i, int k) {
  return k_major ? Place(true, side, i, k) : Place(false, side, k, i);
}

// Moves a place on by constants i and k, which share no bit with those that it was made from and keep its permutation.
INLINE int Move(int place, bool k_major, int side, int i, int k) {
  const int position = k_major ? k : i;
  return (place ^ position % BANK_ROW) + position / BANK_ROW * BANK_ROW + (k_major ? i * TILE_K : k * side);
}

#define A_AT(place, i, k) Move(place, A_K_MAJOR, TILE_M, i, k)
#define B_AT(place, j, k) Move(place, B_K_MAJOR, TILE_N, j, k)

INLINE uint Layer() { return GRID_K > 1 ? LocalId() / LAYER_SIZE : 0; }
INLINE int Lane() { return LocalId() % 32; }
