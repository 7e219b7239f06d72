// What a warp holds for the tensor cores. The element type decides whether double.cl or narrow.cl defines it.
#include "kernels/gemm/mma/double.cl"
#include "kernels/gemm/mma/narrow.cl"

// conj(A) B is taken as conj(A conj(B)). Only double takes NegateIf: before a rounding to float, that makes the
// assembler issue DirectGemm's loads in several turns.
INLINE void TakeValues(Value values[ACC_ROWS][ACC_COLUMNS], const Accumulators* acc, bool conjugate_a) {
  UNROLL
  for (int i = 0; i < ACC_ROWS; ++i) {
    UNROLL
    for (int j = 0; j < ACC_COLUMNS; ++j) {
#if IS_COMPLEX && IS_DOUBLE
      values[i][j] = MakeValue(acc->at[0][i][j], NegateIf(conjugate_a, acc->at[1][i][j]));
#else
      values[i][j] = ConjugateIf(conjugate_a, MakeValue((Real)acc->at[0][i][j], (Real)acc->at[PARTS - 1][i][j]));
#endif
    }
  }
}
