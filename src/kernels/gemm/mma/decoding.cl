// The mma tier's main loop for a quantised A and few columns of B, which holds ELEMENT. Tensor cores multiply the
// codes, which 16 bits hold exactly, and each scale is applied to their sums. So nothing but sums is rounded.
//
// A warp has 16 rows. LAYERS of warps share out the k of a stage, which is a run of each row and as much of B.
//
// It takes TILE_M, TILE_N, LAYERS, STAGES and the macros of blocks.cl.
#define LAYER_DEPTH 256
#define RUN_DEPTH (LAYERS * LAYER_DEPTH)
#define LOADING_ITEMS GROUP_SIZE
#include "kernels/gemm/formats/staging.cl"
// After that, which says how formats are read.
#include "kernels/gemm/formats/finishing.cl"
#include "kernels/gemm/formats/pairs.cl"

#define COLUMN_PITCH (2 * RUN_DEPTH + 16)
#define STAGE_BYTES (RUNS_BYTES + TILE_N * COLUMN_PITCH)
#define EIGHTS (TILE_N / 8)
// They are decoded at once, which lets the compiler merge their loads.
#define PARTS_AT_ONCE 8

// `columns` is the lane's line of B's first matrices.
INLINE void MultiplyParts(float acc[EIGHTS][4], LOCAL const uchar* const* runs, uint columns, int first) {
  uint codes[PARTS_AT_ONCE][2];
  float scales[PARTS_AT_ONCE][2], minimums[PARTS_AT_ONCE][2];
  UNROLL
  for (int at = 0; at < 2 * PARTS_AT_ONCE; ++at) {
    const int part = first + at / 2;
    LOCAL const uchar* const block = runs[at % 2] + part / BLOCK_PARTS * BLOCK_BYTES;
    codes[at / 2][at % 2] = CodesOf(block, part % BLOCK_PARTS, LocalId() % 4);
    scales[at / 2][at % 2] = ScaleOf(block, part % BLOCK_PARTS);
    minimums[at / 2][at % 2] = MinimumOf(block, part % BLOCK_PARTS);
  }
  const uint ones[4] = {PAIR_OF_ONES, PAIR_OF_ONES, PAIR_OF_ONES, PAIR_OF_ONES};
  uint b[EIGHTS][4];
  float products[EIGHTS][4], totals[EIGHTS][4];
  UNROLL
  for (int part = 0; part < PARTS_AT_ONCE; ++part) {
    uint a[4];
    UNROLL
    for (int i = 0; i < 4; ++i) a[i] = PairOf(codes[part][i % 2], i / 2);
    UNROLL
    for (int j = 0; j < EIGHTS; ++j) {
      if (part % 2 == 0) LoadMatrices(b[j], columns + 8 * j * COLUMN_PITCH + 2 * PART * (first + part), false);
      UNROLL
      for (int i = 0; i < (part % SCALED_PARTS == 0 ? 4 : 0); ++i) products[j][i] = totals[j][i] = 0;
      MmaNarrow(products[j], products[j] + 2, a, b[j] + part % 2 * 2);
      if (HAS_MINIMUM) MmaNarrow(totals[j], totals[j] + 2, ones, b[j] + part % 2 * 2);
      UNROLL
      for (int i = 0; i < ((part + 1) % SCALED_PARTS == 0 ? 4 : 0); ++i) {
        acc[j][i] += products[j][i] * scales[part][i / 2];
        if (HAS_MINIMUM) acc[j][i] -= totals[j][i] * minimums[part][i / 2];
      }
    }
  }
}

// Columns past the last are left as they are, and reach only sums that are not stored.
#define COLUMN_ITEMS (RUN_DEPTH / WIDE)
INLINE void LoadColumns(uint to, ulong from, Index ld, int columns, int k_left) {
  const int own = LocalId() / COLUMN_ITEMS;
  const int k = LocalId() % COLUMN_ITEMS * WIDE;
  UNROLL
  for (int first = 0; first < TILE_N;
       first += GROUP_SIZE / COLUMN_ITEMS, from += GROUP_SIZE / COLUMN_ITEMS * ld * STORAGE_BYTES) {
    if (first < columns - own) CopyAsyncOrZeros(to + (first + own) * COLUMN_PITCH + 2 * k, from, k < k_left);
  }
}

// While the kernel before this one ends, memory would stand idle.
INLINE void PrefetchWeights(const Weights weights) {
  const int lanes = GROUP_SIZE / TILE_M;
  NO_UNROLL
  for (int at = LocalId() % lanes * 128; at < MIN(PREFETCHED_BYTES, weights.bytes); at += lanes * 128) {
    PrefetchToL2(RowStart(weights, LocalId() / lanes) + at);
  }
}

KERNEL void MmaDecodingGemm(GEMM_PARAMETERS) {
  if (PREFETCHED_BYTES > 0 && !GROUPED && !p.listed) PrefetchWeights(WeightsOf(p, WorkAt(p, 1, 0, 0, GroupId()), a));
  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  SHARED_POOL(pool);
  ENTER_PRODUCT(TILE_N);
  const Work work = WorkAt(p, alpha, beta, list, WORK_ITEM);
  const Weights weights = WeightsOf(p, work, a);
  Runs unread = RunsOf(weights);
  ulong of_b = (ulong)(b + (work.product.b_offset + (work.column + LocalId() / COLUMN_ITEMS) * p.b.ld + work.k_begin +
                            LocalId() % COLUMN_ITEMS * WIDE));
  const int columns = (int)MIN(p.n - work.column, TILE_N);
  const int depth = (int)(work.k_end - work.k_begin);
  const int lane = LocalId() % 32;
  const int warp_row = LocalId() / 32 % (TILE_M / 16) * 16;
  const int layer = LocalId() / 32 / (TILE_M / 16);

  float acc[EIGHTS][4] = {{0}};
  // Each turn loads the stage that the last one has read.
  uint reading = 1, writing = 0;
  NO_UNROLL
  for (int run = 1 - STAGES; run * RUN_DEPTH < depth; ++run) {
    if (run >= 0) {
      AwaitCopies(STAGES - 2);
      Barrier();
    }
    const int loaded = run + STAGES - 1;
    const uint to = SharedAddress(pool) + writing * STAGE_BYTES;
    if (loaded * RUN_DEPTH < depth) {
      LoadRuns(to, &unread);
      LoadColumns(to + RUNS_BYTES, of_b, p.b.ld, columns, depth - loaded * RUN_DEPTH);
      of_b += RUN_DEPTH * STORAGE_BYTES;
    }
    CommitCopies();
    if (PREFETCHED_BYTES > 0 && (loaded + 1) * RUN_DEPTH >= depth) AdmitLaterKernels();
    if (run >= 0 && run * RUN_DEPTH + layer * LAYER_DEPTH < depth) {
      LOCAL const uchar* const stage = (LOCAL const uchar*)pool + reading * STAGE_BYTES;
      LOCAL const uchar* const own = stage + layer * (RUN_BYTES / LAYERS);
      LOCAL const uchar* const runs[2] = {StagedRun(own, weights, warp_row + lane / 4, run),
                                          StagedRun(own, weights, warp_row + lane / 4 + 8, run)};
      const uint line =
          SharedAddress(stage) + RUNS_BYTES + lane % 8 * COLUMN_PITCH + 2 * layer * LAYER_DEPTH + lane / 8 * 16;
      UNROLL
      for (int first = 0; first < LAYER_DEPTH / PART; first += PARTS_AT_ONCE) MultiplyParts(acc, runs, line, first);
    }
    writing = reading;
    reading = reading == STAGES - 1 ? 0 : reading + 1;
  }

  Barrier();
  UNROLL
  for (int j = 0; j < EIGHTS; ++j) StageSums((LOCAL float*)pool, layer, warp_row, 8 * j, acc[j], 1, 1);
  Barrier();
  FinishSums((LOCAL const float*)pool, p, work, d, partials, list FUSED_ARGUMENTS);
}
