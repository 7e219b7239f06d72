// The hopper tier's main loop for a quantised A and many columns of B, which holds ELEMENT. A warp decodes its 16 rows
// for the next step of 64 into registers, rounded once to that type, while the tensor cores run this one.
//
// All work-items load, AHEAD steps ahead: B's steps into a ring, and runs of four steps of A into RUN_STAGES places.
//
// It takes TILE_M, TILE_N, AHEAD, RUN_STAGES and the macros of blocks.cl.
#define RUN_DEPTH 256
#define LAYERS 1
#define WGMMA_N TILE_N
#define WGMMA_LEFT_K_MAJOR 1
#define WGMMA_RIGHT_K_MAJOR 1
#include "kernels/gemm/formats/staging.cl"
// After that, which says how formats are read.
#include "kernels/dialect/ptx_sm90.cl"
#include "kernels/dialect/ptx_wgmma.cl"
#include "kernels/gemm/formats/finishing.cl"

#define STEP_DEPTH 64
#define STEP_PARTS (STEP_DEPTH / PART)
#define RUN_STEPS (RUN_DEPTH / STEP_DEPTH)
#define STEP_BYTES (TILE_N * 128)
// The tensor cores may still be reading the step before.
#define RING_STEPS (AHEAD + 2)

// Half has little range, so its rows are scaled by a power of two. The first guess suits any model's weights. Where a
// row's largest then lies outside these bounds, the group starts again with a factor that fits.
#define FIRST_FACTOR 64.0f
#define LEAST_LARGEST 0.015625f
#define MOST_LARGEST 65000.0f
#define LARGEST_NUMBER (ZERO_CODE != 0 ? ZERO_CODE : 15)

// For a lane's two rows.
typedef struct {
  float factors[2];
  float largest[2];  // A bound of the weights so far, over LARGEST_NUMBER.
} Ranges;

// `step` counts within the run.
INLINE void DecodeStep(uint fragments[STEP_PARTS][4], Ranges* ranges, LOCAL const uchar* const* runs, int step) {
  UNROLL
  for (int at = 0; at < 2 * STEP_PARTS; ++at) {
    const int part = step * STEP_PARTS + at / 2;
    const int row = at % 2;
    LOCAL const uchar* const block = runs[row] + part / BLOCK_PARTS * BLOCK_BYTES;
    const uint codes = CodesOf(block, part % BLOCK_PARTS, LocalId() % 4);
    float scale = ScaleOf(block, part % BLOCK_PARTS);
    float minimum = MinimumOf(block, part % BLOCK_PARTS);
    if (IS_HALF) {
      ranges->largest[row] = fmax(ranges->largest[row], fabs(scale) + (HAS_MINIMUM ? fabs(minimum) / 8 : -0.0f));
      scale *= ranges->factors[row];
      minimum *= ranges->factors[row];
    }
    float weights[4];
    UNROLL
    for (int i = 0; i < 4; ++i) {
      weights[i] = scale * (FloatOfBits(Permute(codes, 0x4b000000, 0x7440 + i)) - (8388608.0f + ZERO_CODE));
      if (HAS_MINIMUM) weights[i] -= minimum;
    }
    fragments[at / 2][row] = PackPair(ELEMENT, weights[0], weights[1]);
    fragments[at / 2][row + 2] = PackPair(ELEMENT, weights[2], weights[3]);
  }
}

// Returns whether a row has a new factor. One that is not finite gives no numbers with any.
INLINE bool RefitFactors(Ranges* ranges) {
  bool changes = false;
  UNROLL
  for (int row = 0; row < 2; ++row) {
    const float own = ranges->largest[row];
    const float scaled = own * ranges->factors[row] * LARGEST_NUMBER;
    if (own == 0 || own == INFINITY || (scaled >= LEAST_LARGEST && scaled <= MOST_LARGEST)) continue;
    ranges->factors[row] = FloatOfBits(MIN(127 + 6 + 127 - (BitsOfFloat(own) >> 23), 253) << 23);
    changes = true;
  }
  return changes;
}

typedef struct {
  Weights weights;
  GLOBAL const Storage* corner;  // Of B, at the work-item's first chunk.
  Index ld;
  int columns, depth;
  uint ring, runs;  // Their addresses.
} Loader;

// Columns past the last are left as they are, and reach only sums that are not stored. With step s comes the run that
// starts at the next, which is decoded meanwhile.
INLINE void LoadStep(const Loader loader, int step, int within_run) {
  const int first = LocalId() / 8;
  const uint to = loader.ring + (uint)step % RING_STEPS * STEP_BYTES + first * 128 + (LocalId() ^ first) % 8 * 16;
  const bool exists = step * STEP_DEPTH + (int)LocalId() % 8 * WIDE < loader.depth;
  ulong from = (ulong)(loader.corner + step * STEP_DEPTH);
  UNROLL
  for (int column = 0; column < TILE_N; column += GROUP_SIZE / 8, from += GROUP_SIZE / 8 * loader.ld * STORAGE_BYTES) {
    if (first + column < loader.columns) CopyAsyncOrZeros(to + column * 128, from, exists);
  }
  const uint run = (step + 1) / RUN_STEPS;
  if (within_run == RUN_STEPS - 1) LoadRuns(loader.runs + run % RUN_STAGES * RUNS_BYTES, loader.weights, run);
  CommitCopies();
}

INLINE void FindRuns(LOCAL const uchar** runs, LOCAL const uchar* stages, const Weights weights, uint run) {
  const int row = LocalId() / 32 * 16 + LocalId() % 32 / 4;
  UNROLL
  for (int i = 0; i < 2; ++i) runs[i] = StagedRun(stages + run % RUN_STAGES * RUNS_BYTES, weights, row + 8 * i, run);
}

INLINE void MultiplyTile(float* acc, Ranges* ranges, const Loader loader, LOCAL const uchar* stages) {
  UNROLL
  for (int i = 0; i < WGMMA_SUMS; ++i) acc[i] = 0;
  if (loader.depth == 0) return;
  LoadRuns(loader.runs, loader.weights, 0);
  NO_UNROLL
  for (int step = 0; step < AHEAD; ++step) LoadStep(loader, step, step % RUN_STEPS);
  AwaitCopies(AHEAD - 1);
  Barrier();
  LOCAL const uchar* runs[2];
  uint fragments[2][STEP_PARTS][4];
  FindRuns(runs, stages, loader.weights, 0);
  DecodeStep(fragments[0], ranges, runs, 0);
  NO_UNROLL
  for (int run = 0; run * RUN_DEPTH < loader.depth; ++run) {
    UNROLL
    for (int within = 0; within < RUN_STEPS; ++within) {
      const int step = run * RUN_STEPS + within;
      AwaitCopies(AHEAD - 1);
      FenceForTma();
      Barrier();
      StartFromRegisters(acc, fragments[within % 2],
                         DescribeOperand(loader.ring + (uint)step % RING_STEPS * STEP_BYTES));
      LoadStep(loader, step + AHEAD, (within + AHEAD) % RUN_STEPS);
      AwaitAllProductsBut(1);
      // After the last run it decodes that one again.
      if (within == RUN_STEPS - 1 && (run + 1) * RUN_DEPTH < loader.depth)
        FindRuns(runs, stages, loader.weights, run + 1);
      DecodeStep(fragments[(within + 1) % 2], ranges, runs, (within + 1) % RUN_STEPS);
    }
  }
  AwaitProducts(acc);
  AwaitCopies(0);
}

KERNEL void HopperDecodingGemm(GEMM_PARAMETERS) {
  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  SHARED_POOL(pool);
  ENTER_PRODUCT(TILE_N);
  const Work work = WorkAt(p, alpha, beta, list, WORK_ITEM);
  const uint ring = (SharedAddress(pool) + 1023) & ~1023u;
  const uint runs = ring + RING_STEPS * STEP_BYTES;
  const Loader loader = {
      WeightsOf(p, work, a),
      b + (work.product.b_offset + (work.column + LocalId() / 8) * p.b.ld + work.k_begin + LocalId() % 8 * WIDE),
      p.b.ld,
      (int)MIN(p.n - work.column, TILE_N),
      (int)(work.k_end - work.k_begin),
      ring,
      runs};

  float acc[WGMMA_SUMS];
  Ranges ranges = {{FIRST_FACTOR, FIRST_FACTOR}, {0, 0}};
  NO_UNROLL
  for (bool may_refit = IS_HALF;; may_refit = false) {
    MultiplyTile(acc, &ranges, loader, (LOCAL const uchar*)pool + (runs - SharedAddress(pool)));
    if (!AnyInGroup(may_refit && RefitFactors(&ranges)) || !IS_HALF) break;
  }

  AdmitLaterKernels();
  UNROLL
  for (int j = 0; j < TILE_N; j += 8) {
    StageSums((LOCAL float*)pool, 0, LocalId() / 32 * 16, j, acc + j / 2, IS_HALF ? 1 / ranges.factors[0] : 1,
              IS_HALF ? 1 / ranges.factors[1] : 1);
  }
  Barrier();
  FinishSums((LOCAL const float*)pool, p, work, d, partials, list FUSED_ARGUMENTS);
}
