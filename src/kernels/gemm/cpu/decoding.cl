// A CPU's main loop for an encoded A and few columns of B. A goes from memory straight into sums, ROWS rows at a time.
// A CHUNK of B waits as floats in the first cache. A tile has at most TILE_M rows.
#define TILE_ROWS(p) (p).tile_m
#define TILE_COLUMNS(p) TILE_N
#include "kernels/gemm/formats/decoding.cl"

#define CHUNK_PARTS (CHUNK / PART)
// Each sum is kept in so many parts, so that a multiply-add need not wait for the one before.
#define CHAINS (ROWS * TILE_N == 1 ? 4 : 1)

// Adds a chunk's share to the sums of rows that lie `gap` apart. Each of those is then one long run through memory,
// which the processor fetches ahead.
INLINE void AddRows(LOCAL float* sums, const Gemm p, const Factor weights, const struct BlockScaleArguments blocks,
                    Index first, int gap, Index start, Index end, LOCAL const Floats* staged) {
  Line rows[ROWS];
  Floats lanes[ROWS][TILE_N * CHAINS];
  UNROLL
  for (int row = 0; row < ROWS; ++row) {
    PlaceLine(&rows[row], FORMAT, weights, blocks, MIN(first + row * gap, p.m - 1));
    UNROLL
    for (int j = 0; j < TILE_N * CHAINS; ++j) lanes[row][j] = 0;
  }
  NO_UNROLL
  for (Index block = start / BLOCK; block * BLOCK < end; ++block, staged += BLOCK_PARTS * TILE_N) {
    UNROLL
    for (int part = 0; part < BLOCK_PARTS; ++part) {
      UNROLL
      for (int row = 0; row < ROWS; ++row) {
        const Floats values = DecodeAt(rows[row], block, part, 0, p.k);
        UNROLL
        for (int j = 0; j < TILE_N; ++j) lanes[row][part % CHAINS * TILE_N + j] += values * staged[part * TILE_N + j];
      }
    }
  }
  UNROLL
  for (int row = 0; row < ROWS; ++row) {
    UNROLL
    for (int j = 0; j < TILE_N * CHAINS; ++j) sums[row * gap * TILE_N + j % TILE_N] += SumOfLanes(lanes[row][j]);
  }
}

KERNEL void CpuDecodingGemm(GEMM_PARAMETERS) {
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  LOCAL Floats staged[CHUNK_PARTS * TILE_N];
  LOCAL float sums[TILE_M * TILE_N];
  ENTER_PRODUCT(TILE_N);
  const Work work = WorkAt(p, alpha, beta, list, WORK_ITEM);
  const Factor weights = FACTOR_A(work.batch);
  const Factor columns = FACTOR_B(work.batch);
  const int rows = MIN(p.m - work.row, p.tile_m);
  const int gap = CEIL_DIV(rows, ROWS);

  for (int i = 0; i < p.tile_m * TILE_N; ++i) sums[i] = 0;
  for (Index start = work.k_begin; start < work.k_end; start += CHUNK) {
    const Index end = MIN(start + CHUNK, work.k_end);
    NO_UNROLL
    for (int j = 0; j < TILE_N; ++j) {
      Line column;
      PlaceLine(&column, B_TYPE, columns, b_blocks, MIN(work.column + j, p.n - 1));
      for (int part = 0; part < CEIL_DIV(end - start, BLOCK) * BLOCK_PARTS; ++part) {
        staged[part * TILE_N + j] = ElementsAt(B_TYPE, column, start + part * PART, 0, p.k);
      }
    }
    NO_UNROLL
    for (int row = 0; row < gap; ++row) {
      AddRows(sums + row * TILE_N, p, weights, a_blocks, work.row + row, gap, start, end, staged);
    }
  }
  NO_UNROLL
  for (int i = 0; i < rows * TILE_N; ++i) {
    const Index row = work.row + i / TILE_N;
    const Index column = work.column + i % TILE_N;
    FinishElement(p, work, FUSED_AT(p.listed, work.batch, row, column, 1), row, column, sums[i], d, partials);
  }
}
