// What the main loops that decode A as they read it have in common. They are compiled for float, and sum in it. A is
// the large factor and has FORMAT. B has the type B_TYPE and few columns, of which a group takes TILE_N. With TURNED, D
// is row-major.
#define ACC_ROWS 1
#define ACC_COLUMNS 1
#define ACC_RUN 1
#define ACC_ROW(i) 0
#define ACC_COLUMN(j) 0
#include "kernels/gemm/epilogue/registers.cl"
#include "kernels/gemm/formats/line.cl"
#include "kernels/gemm/schedule/tile_order.cl"

// In a kernel.
#define FACTOR_A(member) FactorAt(FORMAT, a, p.a, A_K_MAJOR, a_scales, a_blocks, p.listed, list, member)
#define FACTOR_B(member) FactorAt(B_TYPE, b, p.b, p.b_k_major, b_scales, b_blocks, p.listed, list, member)

INLINE void FinishElement(const Gemm p, const Work work, const Fused fused, Index row, Index column, float sum,
                          GLOBAL Output* d, GLOBAL Value* partials) {
  // Finish adds the place of a column-major element.
  const Index turning = TURNED ? (row - column) * (p.d.ld - 1) : 0;
  const Product product = {work.product.alpha, work.product.beta, 0, 0, work.product.d_offset + turning};
  Value acc[1][1] = {{sum}};
  Finish(p, product, fused, work.partial, row, column, acc, d, partials);
}
