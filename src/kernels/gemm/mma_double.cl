// The mma tier on the double-precision tensor cores. Float runs there too, widened as it leaves local memory: on Hopper
// that is faster than the float units, and its sums are more accurate. A complex product is four real ones.
#include "kernels/gemm/mma_layout.cl"

#define STEP_K 4
#define PARTS (IS_COMPLEX ? 2 : 1)

typedef struct {
  double at[PARTS][SUM_ROWS][SUM_COLUMNS];
} Sums;

typedef struct {
  double a[PARTS][SUM_ROWS];
  double b[PARTS][SUM_COLUMNS / 2];
} Fragments;

INLINE int LanePlaceInA(int warp_row) { return PlaceOf(A_ALONG_K, TILE_M, warp_row + Lane() / 4, Lane() % 4); }
INLINE int LanePlaceInB(int warp_column) { return PlaceOf(B_ALONG_K, TILE_N, warp_column + Lane() / 4, Lane() % 4); }

// An integer operation, which leaves the floating-point units to the products.
INLINE double NegateIf(bool negate, double value) {
  union {
    double value;
    ulong bits;
  } number;
  number.value = value;
  number.bits ^= (ulong)negate << 63;
  return number.value;
}

INLINE void LoadFragments(Fragments* fragments, LOCAL const Storage* stages, int a, int b, int k) {
  UNROLL
  for (int i = 0; i < SUM_ROWS; ++i) {
    const Value value = stages[A_AT(a, 8 * i, k)];
    fragments->a[0][i] = RealPart(value);
    if (IS_COMPLEX) fragments->a[PARTS - 1][i] = ImaginaryPart(value);
  }
  UNROLL
  for (int j = 0; j < SUM_COLUMNS / 2; ++j) {
    const Value value = stages[B_AT(b, 8 * j, k)];
    fragments->b[0][j] = RealPart(value);
    if (IS_COMPLEX) fragments->b[PARTS - 1][j] = ImaginaryPart(value);
  }
}

#if IS_COMPLEX
// A work-item may have all 255, and has few sums, fragments of A and chunks to load.
#define HAS_SPARE_REGISTERS (RESIDENT * GROUP_SIZE <= 256 && WARP_M == 16 && WARP_N <= 32 && GROUP_SIZE >= 128)

// An instruction's upper and lower rows are the two parts of one element of A, which so stay in the registers that they
// were loaded to. It adds a Re(b), and then i a Im(b).
INLINE void MultiplyFragments(Sums* sums, const Fragments* fragments, bool conjugate_b) {
  UNROLL
  for (int i = 0; i < SUM_ROWS; ++i) {
    const double real = fragments->a[0][i];
    const double imaginary = fragments->a[1][i];
    const double a[4] = {real, imaginary, NegateIf(!conjugate_b, imaginary), NegateIf(conjugate_b, real)};
#if NVIDIA_SM >= 90 && HAS_SPARE_REGISTERS
    UNROLL
    for (int j = 0; j < SUM_COLUMNS; j += 2) {
      MmaDoubleTwice(&sums->at[0][i][j], &sums->at[1][i][j], a, fragments->b[0][j / 2], fragments->b[1][j / 2]);
    }
#else
    UNROLL
    for (int part = 0; part < 2; ++part) {
      UNROLL
      for (int j = 0; j < SUM_COLUMNS; j += 2) {
        MmaDouble(&sums->at[0][i][j], &sums->at[1][i][j], a[2 * part], a[2 * part + 1], fragments->b[part][j / 2]);
      }
    }
#endif
  }
}
#else
INLINE void MultiplyFragments(Sums* sums, const Fragments* fragments, bool conjugate_b) {
  UNROLL
  for (int j = 0; j < SUM_COLUMNS; j += 2) {
    UNROLL
    for (int i = 0; i < SUM_ROWS; i += 2) {
      MmaDouble(&sums->at[0][i][j], &sums->at[0][i + 1][j], fragments->a[0][i], fragments->a[0][i + 1],
                fragments->b[0][j / 2]);
    }
  }
}
#endif

#include "kernels/gemm/mma.cl"
