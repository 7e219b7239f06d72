// The portable main loop for an encoded A and few columns of B. A goes from memory straight into sums, and is read once
// for each TILE_N columns.
//
// LANES work-items share ROWS rows, and each takes every LANES-th run of 32 along them. The group converts that chunk
// of B into local memory.
#define LANES 16
#define RUN (2 * PART)
#define ROWS (TILE_M * LANES / GROUP_SIZE)
#define CHUNK (LANES * RUN)
#include "kernels/gemm/formats/decoding.cl"

// A chunk lies as [place in the run][lane]. Padding spreads its stores over the banks.
#define PITCH (LANES + 1)
#define COLUMN_SIZE (RUN * PITCH)

INLINE void StageColumn(LOCAL float* staged, const Line line, Index start, Index k) {
  for (uint i = LocalId(); i < CHUNK; i += GROUP_SIZE) {
    const Index part = start + i / PART * PART;
    staged[i % RUN * PITCH + i / RUN] = part < k ? ElementsAt(B_TYPE, line, part, i % PART, k) : 0;
  }
}

// Clang would decode a whole run ahead of its sums, and spill.
#if NVIDIA_SM > 0
#define OVER_PARTS UNROLL
#else
#define OVER_PARTS NO_UNROLL
#endif

INLINE void AddRun(float sums[ROWS][TILE_N], const Line* rows, Index run, LOCAL const float* staged, Index k) {
  const Index block = (ulong)run / (BLOCK / RUN);
  const uint first_part = (uint)run % (BLOCK / RUN) * 2;
  OVER_PARTS
  for (int part = 0; part < RUN / PART; ++part) {
    UNROLL
    for (int i = 0; i < PART; ++i) {
      UNROLL
      for (int row = 0; row < ROWS; ++row) {
        const float weight = DecodeAt(rows[row], block, first_part + part, i, k);
        UNROLL
        for (int j = 0; j < TILE_N; ++j) sums[row][j] += weight * staged[j * COLUMN_SIZE + (part * PART + i) * PITCH];
      }
    }
  }
}

KERNEL void DecodingGemm(GEMM_PARAMETERS) {
  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  SHARED float staged[TILE_N * COLUMN_SIZE];
  ENTER_PRODUCT(TILE_N);
  const Work work = WorkAt(p, alpha, beta, list, WORK_ITEM);
  const Factor weights = FACTOR_A(work.batch);
  const Factor columns = FACTOR_B(work.batch);
  const uint lane = LocalId() % LANES;
  const uint own_row = LocalId() / LANES * ROWS;

  // Lines past the last repeat it.
  Line rows[ROWS];
  float sums[ROWS][TILE_N];
  UNROLL
  for (int row = 0; row < ROWS; ++row) {
    PlaceLine(&rows[row], FORMAT, weights, a_blocks, MIN(work.row + own_row + row, p.m - 1));
    UNROLL
    for (int j = 0; j < TILE_N; ++j) sums[row][j] = 0;
  }
  for (Index start = work.k_begin; start < work.k_end; start += CHUNK) {
    NO_UNROLL
    for (int j = 0; j < TILE_N; ++j) {
      Line column;
      PlaceLine(&column, B_TYPE, columns, b_blocks, MIN(work.column + j, p.n - 1));
      StageColumn(staged + j * COLUMN_SIZE, column, start, p.k);
    }
    Barrier();
    if (start + lane * RUN < work.k_end) AddRun(sums, rows, start / RUN + lane, staged + lane, p.k);
    Barrier();
  }

  UNROLL
  for (int row = 0; row < ROWS; ++row) {
    UNROLL
    for (int j = 0; j < TILE_N; ++j) staged[(j * TILE_M + own_row + row) * PITCH + lane] = sums[row][j];
  }
  Barrier();
  for (uint i = LocalId(); i < TILE_M * TILE_N; i += GROUP_SIZE) {
    const Index row = work.row + i % TILE_M;
    const Index column = work.column + i / TILE_M;
    float sum = 0;
    for (int other = 0; other < LANES; ++other) sum += staged[i * PITCH + other];
    FinishElement(p, work, FUSED_AT(p.listed, work.batch, row, column, 1), row, column, sum, d, partials);
  }
}
