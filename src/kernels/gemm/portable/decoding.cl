// The portable main loop for an encoded A and few columns of B. A goes from memory straight into sums, and is read once
// for each TILE_N columns.
//
// LANES work-items share ROWS rows, and each takes every LANES-th run of 32 along them: a chunk has one run for each.
// The group converts CHUNKS chunks of B at a time into local memory. With STAGED, A passes through there too.
#define LANES 16
#define RUN (2 * PART)
#define ROW_STEP (GROUP_SIZE / LANES)
#define ROWS (TILE_M / ROW_STEP)
#define CHUNK (LANES * RUN)
#include "kernels/gemm/formats/decoding.cl"
#include "kernels/gemm/portable/staged_rows.cl"

// A chunk lies in fours, as [place in the run][lane]. Padding spreads its stores over the banks.
#define PITCH (LANES + 1)
#define CHUNK_FOURS (RUN / 4 * PITCH)

// Where all of its chunks lie within k, nothing needs checking.
INLINE void StageColumn(LOCAL WideBits* staged, const Line line, Index start, Index k, bool is_within) {
  UNROLL
  for (uint pass = 0; pass < CHUNKS * CHUNK / 4; pass += GROUP_SIZE) {
    const uint four = pass + LocalId();
    const Index first = start + 4 * four;
    float values[4];
    UNROLL
    for (int i = 0; i < 4; ++i) values[i] = ElementsAt(B_TYPE, line, first, i, is_within ? first + PART : k);
    WideBits bits;
    bits.x = BitsOfFloat(values[0]);
    bits.y = BitsOfFloat(values[1]);
    bits.z = BitsOfFloat(values[2]);
    bits.w = BitsOfFloat(values[3]);
    staged[four / (CHUNK / 4) * CHUNK_FOURS + four % (RUN / 4) * PITCH + four / (RUN / 4) % LANES] = bits;
  }
}

INLINE float FloatAt(WideBits four, int i) {
  return FloatOfBits(i == 0 ? four.x : i == 1 ? four.y : i == 2 ? four.z : four.w);
}

INLINE float ElementOfPart(LOCAL const WideBits* run, uint part, int i) {
  return FloatAt(run[(part % (RUN / PART) * PART + i) / 4 * PITCH], i % 4);
}

// Clang would decode a whole run ahead of its sums, and spill.
#if NVIDIA_SM > 0
#define OVER_PARTS UNROLL
#else
#define OVER_PARTS NO_UNROLL
#endif

#if BLOCK_BYTES != 0 && TILE_N == 1 && !WEIGHS_IN_ONE_STEP
// With one column, a second step for each weight would cost as much as summing the codes. So their sums are scaled.
INLINE void AddPart(float sums[ROWS][TILE_N], const FormatLine* rows, Index block, uint part,
                    LOCAL const WideBits* staged, Index k) {
  float products[ROWS] = {0};
  float total = 0;
  UNROLL
  for (int i = 0; i < PART; ++i) {
    const float element = ElementOfPart(staged, part, i);
    total += element;
    UNROLL
    for (int row = 0; row < ROWS; ++row)
      products[row] += ByteLess(CodesOf(BlockAt(rows[row], block), part, i / 4), i % 4, ZERO_CODE) * element;
  }
  UNROLL
  for (int row = 0; row < ROWS; ++row) {
    sums[row][0] += ScaleOf(BlockAt(rows[row], block), part) * products[row];
    if (HAS_MINIMUM) sums[row][0] -= MinimumOf(BlockAt(rows[row], block), part) * total;
  }
}
#else
INLINE void AddPart(float sums[ROWS][TILE_N], const FormatLine* rows, Index block, uint part,
                    LOCAL const WideBits* staged, Index k) {
  UNROLL
  for (int i = 0; i < PART; ++i) {
    UNROLL
    for (int row = 0; row < ROWS; ++row) {
      const float weight = DecodeAt(rows[row], block, part, i, k);
      UNROLL
      for (int j = 0; j < TILE_N; ++j) sums[row][j] += weight * ElementOfPart(staged + j * CHUNK_FOURS, part, i);
    }
  }
}
#endif

INLINE void AddRun(float sums[ROWS][TILE_N], const FormatLine* rows, Index run, LOCAL const WideBits* staged, Index k) {
  const Index block = (ulong)run / (BLOCK / RUN);
  const uint first_part = (uint)run % (BLOCK / RUN) * 2;
  OVER_PARTS
  for (int part = 0; part < RUN / PART; ++part) {
    AddPart(sums, rows, block, first_part + part, staged, k);
  }
}

KERNEL void DecodingGemm(GEMM_PARAMETERS) {
  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  SHARED WideBits staged[TILE_N * CHUNKS * CHUNK_FOURS];
  ENTER_PRODUCT(TILE_N);
  const Work work = WorkAt(p, alpha, beta, list, WORK_ITEM);
  const Factor weights = FACTOR_A(work.batch);
  const Factor columns = FACTOR_B(work.batch);
  const uint lane = LocalId() % LANES;
  const uint own_row = LocalId() / LANES;
#if STAGED
  SHARED WideBits chunks[TILE_M * CHUNK_UNITS + 1];  // See WordAt.
  WideBits ahead[OWN_UNITS];
  Feed feed;
  StartFeed(ahead, &feed, weights, work, p.m);
#endif

  // Lines past the last repeat it.
  FormatLine rows[ROWS];
  float sums[ROWS][TILE_N];
  UNROLL
  for (int row = 0; row < ROWS; ++row) {
#if STAGED
    rows[row] = (FormatLine)(chunks + (own_row + row * ROW_STEP) * CHUNK_UNITS);
#else
    PlaceLine(&rows[row], FORMAT, weights, a_blocks, MIN(work.row + own_row + row * ROW_STEP, p.m - 1));
#endif
    UNROLL
    for (int j = 0; j < TILE_N; ++j) sums[row][j] = 0;
  }
  for (Index start = work.k_begin; start < work.k_end; start += CHUNKS * CHUNK) {
    NO_UNROLL
    for (int j = 0; j < TILE_N; ++j) {
      Line column;
      PlaceLine(&column, B_TYPE, columns, b_blocks, MIN(work.column + j, p.n - 1));
      if (start + CHUNKS * CHUNK <= p.k) {
        StageColumn(staged + j * CHUNK_FOURS, column, start, p.k, true);
      } else {
        StageColumn(staged + j * CHUNK_FOURS, column, start, p.k, false);
      }
    }
    const int runs = CEIL_DIV((int)MIN(work.k_end - start, CHUNKS * CHUNK), RUN);
#if STAGED
    NO_UNROLL
    for (int chunk = 0; chunk * LANES < runs; ++chunk) {
      StageChunk(chunks, ahead);
      Barrier();
      FetchChunk(ahead, &feed);
      if (chunk * LANES + (int)lane < runs) AddRun(sums, rows, lane, staged + chunk * CHUNK_FOURS + lane, p.k);
      Barrier();
    }
#else
    Barrier();
    NO_UNROLL
    for (int chunk = 0; chunk * LANES + (int)lane < runs; ++chunk) {
      AddRun(sums, rows, (ulong)start / RUN + (chunk * LANES + lane), staged + chunk * CHUNK_FOURS + lane, p.k);
    }
    Barrier();
#endif
  }

  LOCAL float* const shares = (LOCAL float*)staged;
  UNROLL
  for (int row = 0; row < ROWS; ++row) {
    UNROLL
    for (int j = 0; j < TILE_N; ++j) shares[(j * TILE_M + own_row + row * ROW_STEP) * PITCH + lane] = sums[row][j];
  }
  Barrier();
  for (uint i = LocalId(); i < TILE_M * TILE_N; i += GROUP_SIZE) {
    const Index row = work.row + i % TILE_M;
    const Index column = work.column + i / TILE_M;
    float sum = 0;
    for (int other = 0; other < LANES; ++other) sum += shares[i * PITCH + other];
    FinishElement(p, work, FUSED_AT(p.listed, work.batch, row, column, 1), row, column, sum, d, partials);
  }
}
