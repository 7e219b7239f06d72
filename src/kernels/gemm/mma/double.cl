// The mma tier on the double-precision tensor cores. Float runs there too, widened as it leaves local memory: on Hopper
// that is faster than the float units, and its accumulators are more accurate. A complex product is four real ones.
#include "kernels/gemm/mma/layout.cl"

#if !IS_NARROW && !IS_TF32
// A step has so many slices, each 4 deep. Hopper is faster with two, if the second's fragments fit the registers.
// Beside the loader for misaligned lines they do not.
#define SLICES                                                                                                     \
  (NVIDIA_SM >= 90 && WHOLE_CHUNKS && STORAGE_BYTES == 8 && !IS_COMPLEX && WARP_K >= 16 && WARP_M * WARP_N >= 2048 \
       ? 2                                                                                                         \
       : 1)
#define STEP_K (4 * SLICES)
#define PARTS (IS_COMPLEX ? 2 : 1)

typedef struct {
  double at[PARTS][ACC_ROWS][ACC_COLUMNS];
} Accumulators;

typedef struct {
  double a[SLICES * PARTS][ACC_ROWS];
  double b[SLICES * PARTS][ACC_COLUMNS / 2];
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

// From a lane's STEP_K / 4 elements of each of its rows of A and columns of B.
INLINE void MakeFragments(Fragments* fragments, const Storage a[][ACC_ROWS], const Storage b[][ACC_COLUMNS / 2]) {
  UNROLL
  for (int at = 0; at < SLICES * PARTS; ++at) {
    UNROLL
    for (int i = 0; i < ACC_ROWS; ++i)
      fragments->a[at][i] = at % PARTS == 0 ? RealPart(a[at / PARTS][i]) : ImaginaryPart(a[at / PARTS][i]);
    UNROLL
    for (int j = 0; j < ACC_COLUMNS / 2; ++j)
      fragments->b[at][j] = at % PARTS == 0 ? RealPart(b[at / PARTS][j]) : ImaginaryPart(b[at / PARTS][j]);
  }
}

INLINE void LoadFragments(Fragments* fragments, LOCAL const Storage* stages, int a, int b, int k) {
  Storage of_a[SLICES][ACC_ROWS], of_b[SLICES][ACC_COLUMNS / 2];
  UNROLL
  for (int slice = 0; slice < SLICES; ++slice) {
    UNROLL
    for (int i = 0; i < ACC_ROWS; ++i) of_a[slice][i] = stages[A_AT(a, 8 * i, k + 4 * slice)];
    UNROLL
    for (int j = 0; j < ACC_COLUMNS / 2; ++j) of_b[slice][j] = stages[B_AT(b, 8 * j, k + 4 * slice)];
  }
  MakeFragments(fragments, of_a, of_b);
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
#if SLICES == 2
      const double a[4] = {fragments->a[0][i], fragments->a[0][i + 1], fragments->a[1][i], fragments->a[1][i + 1]};
      MmaDoubleTwice(&acc->at[0][i][j], &acc->at[0][i + 1][j], a, fragments->b[0][j / 2], fragments->b[1][j / 2]);
#else
      MmaDouble(&acc->at[0][i][j], &acc->at[0][i + 1][j], fragments->a[0][i], fragments->a[0][i + 1],
                fragments->b[0][j / 2]);
#endif
    }
  }
}
#endif
#endif
