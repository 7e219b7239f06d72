// The mma tier on the double-precision tensor cores. Float runs there too, widened as it leaves local memory: on Hopper
// that is faster than the float units, and its accumulators are more accurate. A complex product is four real ones.
#include "kernels/gemm/mma/layout.cl"

#if !IS_NARROW && !IS_TF32
#define STEP_K 4
#define PARTS (IS_COMPLEX ? 2 : 1)

typedef struct {
  double at[PARTS][ACC_ROWS][ACC_COLUMNS];
} Accumulators;

typedef struct {
  double a[PARTS][ACC_ROWS];
  double b[PARTS][ACC_COLUMNS / 2];
} Fragments;

INLINE int LanePlaceInA(int warp_row) { return PlaceOf(A_K_MAJOR, TILE_M, warp_row + Lane() / 4, Lane() % 4); }
INLINE int LanePlaceInB(int warp_column) { return PlaceOf(B_K_MAJOR, TILE_N, warp_column + Lane() / 4, Lane() % 4); }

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
  for (int i = 0; i < ACC_ROWS; ++i) {
    const Value value = stages[A_AT(a, 8 * i, k)];
    fragments->a[0][i] = RealPart(value);
    if (IS_COMPLEX) fragments->a[PARTS - 1][i] = ImaginaryPart(value);
  }
  UNROLL
  for (int j = 0; j < ACC_COLUMNS / 2; ++j) {
    const Value value = stages[B_AT(b, 8 * j, k)];
    fragments->b[0][j] = RealPart(value);
    if (IS_COMPLEX) fragments->b[PARTS - 1][j] = ImaginaryPart(value);
  }
}

// From a lane's STEP_K / 4 elements of each of its rows of A and columns of B.
INLINE void MakeFragments(Fragments* fragments, const Storage a[][ACC_ROWS], const Storage b[][ACC_COLUMNS / 2]) {
  UNROLL
  for (int part = 0; part < PARTS; ++part) {
    UNROLL
    for (int i = 0; i < ACC_ROWS; ++i) fragments->a[part][i] = part == 0 ? RealPart(a[0][i]) : ImaginaryPart(a[0][i]);
    UNROLL
    for (int j = 0; j < ACC_COLUMNS / 2; ++j)
      fragments->b[part][j] = part == 0 ? RealPart(b[0][j]) : ImaginaryPart(b[0][j]);
  }
}

#if IS_COMPLEX
// A work-item may have all 255, and has few accumulators, fragments of A and chunks to load.
#define HAS_SPARE_REGISTERS (RESIDENT * GROUP_SIZE <= 256 && WARP_M == 16 && WARP_N <= 32 && GROUP_SIZE >= 128)

// An instruction's upper and lower rows are the two parts of one element of A, which so stay in the registers that they
// were loaded to. It adds a Re(b), and then i a Im(b).
INLINE void MultiplyFragments(Accumulators* acc, const Fragments* fragments, bool conjugate_b) {
  UNROLL
  for (int i = 0; i < ACC_ROWS; ++i) {
    const double real = fragments->a[0][i];
    const double imaginary = fragments->a[1][i];
    const double a[4] = {real, imaginary, NegateIf(!conjugate_b, imaginary), NegateIf(conjugate_b, real)};
#if NVIDIA_SM >= 90 && HAS_SPARE_REGISTERS
    UNROLL
    for (int j = 0; j < ACC_COLUMNS; j += 2) {
      MmaDoubleTwice(&acc->at[0][i][j], &acc->at[1][i][j], a, fragments->b[0][j / 2], fragments->b[1][j / 2]);
    }
#else
    UNROLL
    for (int part = 0; part < 2; ++part) {
      UNROLL
      for (int j = 0; j < ACC_COLUMNS; j += 2) {
        MmaDouble(&acc->at[0][i][j], &acc->at[1][i][j], a[2 * part], a[2 * part + 1], fragments->b[part][j / 2]);
      }
    }
#endif
  }
}
#else
INLINE void MultiplyFragments(Accumulators* acc, const Fragments* fragments, bool conjugate_b) {
  UNROLL
  for (int j = 0; j < ACC_COLUMNS; j += 2) {
    UNROLL
    for (int i = 0; i < ACC_ROWS; i += 2) {
      MmaDouble(&acc->at[0][i][j], &acc->at[0][i + 1][j], fragments->a[0][i], fragments->a[0][i + 1],
                fragments->b[0][j / 2]);
    }
  }
}
#endif
#endif
