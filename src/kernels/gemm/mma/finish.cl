// How a warp of the mma tier writes D. With a short k, that takes much of a tile's time. So the usual warp, which lies
// inside D and has a real alpha and beta, takes a way with no masks and no complex products.
#include "kernels/gemm/mma/layout.cl"

#if FUSED || IS_NARROW || IS_TF32
#define FinishWarp Finish
#else
// From the warp's corner. A triangle's diagonal is left out, since a Hermitian one needs care.
INLINE bool IsInterior(const Gemm p, const Product product, Index row, Index column) {
  const Index last_row = row + WARP_M - 1;
  const Index last_column = column + WARP_N - 1;
  const bool is_in_triangle = p.d_triangle == 0 || (p.d_triangle > 0 ? row > last_column : last_row < column);
  return !p.unfinished && last_row < p.m && last_column < p.n && is_in_triangle && ImaginaryPart(product.alpha) == 0 &&
         ImaginaryPart(product.beta) == 0;
}

INLINE void FinishInterior(const Gemm p, const Product product, Index row, Index column,
                           Value acc[ACC_ROWS][ACC_COLUMNS], GLOBAL Output* d) {
  GLOBAL Output* const first = d + (product.d_offset + column * p.d.ld + row);
  const Value alpha = MakeValue(RealPart(product.alpha), 0);
  const Value beta = MakeValue(RealPart(product.beta), 0);
  if (IsZero(beta)) {
    UNROLL
    for (int j = 0; j < ACC_COLUMNS; ++j) {
      UNROLL
      for (int i = 0; i < ACC_ROWS; ++i) first[ACC_COLUMN(j) * p.d.ld + ACC_ROW(i)] = Scaled(alpha, acc[i][j]);
    }
    return;
  }
  // The loads of C stay some columns ahead of the stores.
  const int ahead = MIN((IS_COMPLEX ? 1 : 2) * BATCH_COLUMNS, ACC_COLUMNS);
  Value old[ACC_ROWS][ACC_COLUMNS];
  UNROLL
  for (int next = 0; next < ACC_COLUMNS + ahead; ++next) {
    const int j = next - ahead;
    UNROLL
    for (int i = 0; i < ACC_ROWS; ++i) {
      if (j >= 0) first[ACC_COLUMN(j) * p.d.ld + ACC_ROW(i)] = PlusC(Scaled(alpha, acc[i][j]), beta, old[i][j]);
    }
    UNROLL
    for (int i = 0; i < ACC_ROWS; ++i) {
      if (next < ACC_COLUMNS) old[i][next] = first[ACC_COLUMN(next) * p.d.ld + ACC_ROW(i)];
    }
  }
}

// As Finish.
INLINE void FinishWarp(const Gemm p, const Product product, const Fused fused, Index partial, Index row, Index column,
                       Value acc[ACC_ROWS][ACC_COLUMNS], GLOBAL Output* d, GLOBAL Value* partials) {
  if (IsInterior(p, product, row - Lane() / 4, column - Lane() % 4 * 2)) {
    FinishInterior(p, product, row, column, acc, d);
  } else {
    Finish(p, product, fused, partial, row, column, acc, d, partials);
  }
}
#endif
