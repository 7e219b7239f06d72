// The mma tier for half, bfloat16, TF32 and int8, with accumulators of 32 bits. A warp's sides are multiples of 16.
// Counted in bytes along k, their fragments are alike. Only 16-bit operands can be transposed on their way in.
#include "kernels/gemm/mma/layout.cl"

#if IS_NARROW || IS_TF32
#define STEP_K (2 * WIDE)
#define PARTS 1

typedef struct {
  Value at[PARTS][ACC_ROWS][ACC_COLUMNS];
} Accumulators;

// Four matrices of 8 lines for each 16 x STEP_K. A's go down the side and then along k, B's the other way round.
typedef struct {
  uint a[WARP_M / 16][4];
  uint b[WARP_N / 16][4];
} Fragments;

// A lane points at one line of the matrix whose corner is (i, k).
INLINE int LanePlaceInA(int warp_row) {
  const int i = warp_row + Lane() / 8 % 2 * 8;
  const int k = Lane() / 16 * WIDE;
  return A_K_MAJOR ? PlaceOf(true, TILE_M, i + Lane() % 8, k) : PlaceOf(false, TILE_M, i, k + Lane() % 8);
}

INLINE int LanePlaceInB(int warp_column) {
  const int j = warp_column + Lane() / 16 * 8;
  const int k = Lane() / 8 % 2 * WIDE;
  return B_K_MAJOR ? PlaceOf(true, TILE_N, j + Lane() % 8, k) : PlaceOf(false, TILE_N, j, k + Lane() % 8);
}

INLINE void LoadFragments(Fragments* fragments, LOCAL const Storage* stages, int a, int b, int k) {
  const uint base = SharedAddress(stages);
  UNROLL
  for (int i = 0; i < WARP_M; i += 16)
    LoadMatrices(fragments->a[i / 16], base + STORAGE_BYTES * A_AT(a, i, k), !A_K_MAJOR);
  UNROLL
  for (int j = 0; j < WARP_N; j += 16)
    LoadMatrices(fragments->b[j / 16], base + STORAGE_BYTES * B_AT(b, j, k), !B_K_MAJOR);
}

#if IS_NARROW
#define PER_WORD (4 / STORAGE_BYTES)

INLINE uint WithElement(uint word, int place, Storage element) {
  const uint bits = STORAGE_BYTES == 1 ? (uchar)element : (ushort)element;
  return (place == 0 ? 0 : word) | bits << 8 * STORAGE_BYTES * place;
}

// From a lane's STEP_K / 4 elements of each of its rows of A and columns of B. Any order of k serves, if both have it.
INLINE void MakeFragments(Fragments* fragments, const Storage a[][ACC_ROWS], const Storage b[][ACC_COLUMNS / 2]) {
  UNROLL
  for (int k = 0; k < STEP_K / 4; ++k) {
    UNROLL
    for (int i = 0; i < ACC_ROWS; ++i) {
      uint* const word = &fragments->a[i / 2][i % 2 + k / PER_WORD * 2];
      *word = WithElement(*word, k % PER_WORD, a[k][i]);
    }
    UNROLL
    for (int j = 0; j < ACC_COLUMNS / 2; ++j) {
      uint* const word = &fragments->b[j / 2][j % 2 * 2 + k / PER_WORD];
      *word = WithElement(*word, k % PER_WORD, b[k][j]);
    }
  }
}
#endif

INLINE void MultiplyFragments(Accumulators* acc, const Fragments* fragments, bool conjugate_b) {
  UNROLL
  for (int j = 0; j < ACC_COLUMNS; j += 2) {
    UNROLL
    for (int i = 0; i < ACC_ROWS; i += 2) {
      MmaNarrow(&acc->at[0][i][j], &acc->at[0][i + 1][j], fragments->a[i / 2], &fragments->b[j / 4][j % 4]);
    }
  }
}
#endif
