// The epilogue for a tile of sums that lies in local memory by columns, as the sum of LAYERS such tiles.
#define ACC_ROWS (16 / OUTPUT_BYTES)
#define ACC_COLUMNS 1
#define ACC_RUN ACC_ROWS
#define ACC_ROW(i) (i)
#define ACC_COLUMN(j) 0
#include "kernels/gemm/epilogue/registers.cl"
#include "kernels/gemm/schedule/tile_order.cl"

#define SUMS_PITCH (TILE_M + 4)

// Takes the four accumulators that tensor cores give a lane of the 16 x 8 from (row, column).
INLINE void StageSums(LOCAL float* sums, int layer, int row, int column, const float* acc, float upper, float lower) {
  const int lane = LocalId() % 32;
  LOCAL float* const first = sums + ((layer * TILE_N + column + lane % 4 * 2) * SUMS_PITCH + row + lane / 4);
  UNROLL
  for (int i = 0; i < 4; ++i) first[i % 2 * SUMS_PITCH + i / 2 * 8] = acc[i] * (i < 2 ? upper : lower);
}

INLINE int RowsOfTile(const Gemm p, const Work work) { return (int)MIN(p.m - work.row, TILE_ROWS(p)); }

INLINE void FinishSums(LOCAL const float* sums, const Gemm p, const Work work, GLOBAL Output* d, GLOBAL Value* partials,
                       GLOBAL const Index* list FUSED_PARAMETERS) {
  const int columns = (int)MIN(p.n - work.column, TILE_N);
  const int own_row = LocalId() % (TILE_M / ACC_ROWS) * ACC_ROWS;
  if (own_row >= RowsOfTile(p, work)) return;
  NO_UNROLL
  for (int own = LocalId() / (TILE_M / ACC_ROWS); own < columns; own += GROUP_SIZE / (TILE_M / ACC_ROWS)) {
    Value acc[ACC_ROWS][1];
    UNROLL
    for (int at = 0; at < LAYERS * ACC_ROWS; at += 4) {
      WideValues four;
      four.bits = LOCAL_BITS(sums + ((at / ACC_ROWS * TILE_N + own) * SUMS_PITCH + own_row + at % ACC_ROWS));
      UNROLL
      for (int e = 0; e < 4; ++e)
        acc[at % ACC_ROWS + e][0] = at < ACC_ROWS ? four.at[e] : acc[at % ACC_ROWS + e][0] + four.at[e];
    }
    const Index row = work.row + own_row;
    const Index column = work.column + own;
    Finish(p, work.product, FUSED_AT(p.listed, work.batch, row, column, 1), work.partial, row, column, acc, d,
           partials);
  }
}
