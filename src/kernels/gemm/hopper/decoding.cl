// The hopper tier's main loop for a quantised A and many columns of B, which holds ELEMENT. A warp decodes its 16 rows
// for the next step of 64 into registers, rounded once to that type, while the tensor cores run this one.
//
// All work-items load, AHEAD steps ahead: B's steps into a ring, and runs of four steps of A into two places.
// With few columns, decoding is all the work, and needs more warps: LAYERS of them each have a part of k, and their own
// ring and places.
//
// It takes TILE_M, TILE_N, LAYERS, AHEAD and the macros of blocks.cl.
#define RUN_DEPTH 256
#define RUN_STAGES 2
#define LOADING_ITEMS (GROUP_SIZE / LAYERS)
#define WGMMA_N TILE_N
#define WGMMA_LEFT_K_MAJOR 1
#define WGMMA_RIGHT_K_MAJOR 1
#include "kernels/gemm/formats/staging.cl"
// After that, which says how formats are read.
#include "kernels/dialect/ptx_sm90.cl"
#include "kernels/dialect/ptx_wgmma.cl"
#include "kernels/gemm/formats/finishing.cl"
#include "kernels/gemm/formats/pairs.cl"

#define STEP_DEPTH 64
#define STEP_PARTS (STEP_DEPTH / PART)
#define RUN_STEPS (RUN_DEPTH / STEP_DEPTH)
#define STEP_BYTES (TILE_N * 128)
// The tensor cores may still be reading the step before.
#define RING_STEPS (AHEAD + 2)
#define LAYER_BYTES (RING_STEPS * STEP_BYTES + CEIL_DIV(RUN_STAGES * RUNS_BYTES, 1024) * 1024)

INLINE uint OwnId() { return LocalId() % LOADING_ITEMS; }
INLINE uint Layer() { return LAYERS > 1 ? WarpUniform(LocalId() / LOADING_ITEMS) : 0; }
INLINE void MeetLayer(uint layer) { asm volatile("bar.sync %0, %1;" ::"r"(1 + layer), "n"(LOADING_ITEMS) : "memory"); }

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

INLINE uint WeightPair(uint codes, int which, float scale, float minimum) {
#if !HAS_MINIMUM && SCALE_BITS <= (IS_HALF ? 11 : 8)
  uint pair = PairOf(codes, which);
  asm("mul.rn" PAIR_TYPE " %0, %0, %1;" : "+r"(pair) : "r"(PackPair(ELEMENT, scale, scale)));
  return pair;
#else
  return PackPair(ELEMENT, WeightOf(codes, 2 * which, scale, minimum), WeightOf(codes, 2 * which + 1, scale, minimum));
#endif
}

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
    UNROLL
    for (int i = 0; i < 2; ++i) fragments[at / 2][row + 2 * i] = WeightPair(codes, i, scale, minimum);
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

// Eight work-items load a column of B.
#define OWN_COLUMNS (8 * TILE_N / LOADING_ITEMS)
typedef struct {
  Runs runs;
  ulong columns[OWN_COLUMNS];  // At the start of the run that is multiplied.
  int k_left;                  // From there.
  int columns_left;            // From the work-item's first.
  uint ring, runs_start;       // Addresses.
  uint writing, run_writing;   // Distances from those.
} Loader;

INLINE uint NextPlace(uint place, uint bytes, uint count) { return place == (count - 1) * bytes ? 0 : place + bytes; }

INLINE Loader LoaderAt(const Gemm p, const Work work, const Weights weights, GLOBAL const Storage* b, uint ring) {
  const int k = OwnId() % 8 * WIDE;
  const int column = OwnId() / 8;
  Loader loader = {RunsOf(weights),
                   {0},
                   (int)(work.k_end - work.k_begin) - k,
                   (int)MIN(p.n - work.column, TILE_N) - column,
                   ring + column * 128 + (OwnId() ^ column) % 8 * 16,
                   ring + RING_STEPS * STEP_BYTES};
  b += work.product.b_offset + (work.column + column) * p.b.ld + work.k_begin + k;
  UNROLL
  for (int i = 0; i < OWN_COLUMNS; ++i) loader.columns[i] = (ulong)(b + i * (LOADING_ITEMS / 8) * p.b.ld);
  return loader;
}

INLINE void LoadRun(Loader* loader) {
  LoadRuns(loader->runs_start + loader->run_writing, &loader->runs);
  loader->run_writing = NextPlace(loader->run_writing, RUNS_BYTES, RUN_STAGES);
}

// With a step comes the run that starts at the next, which is decoded meanwhile.
INLINE void LoadStep(Loader* loader, int step) {
  const int columns = step * STEP_DEPTH < loader->k_left ? loader->columns_left : 0;
  UNROLL
  for (int i = 0; i < OWN_COLUMNS; ++i) {
    CopyAsyncOrZeros(loader->ring + loader->writing + i * LOADING_ITEMS * 16, loader->columns[i] + step * 128,
                     i * (LOADING_ITEMS / 8) < columns);
  }
  loader->writing = NextPlace(loader->writing, STEP_BYTES, RING_STEPS);
  if (step % RUN_STEPS == RUN_STEPS - 1) LoadRun(loader);
  CommitCopies();
}

INLINE void FindRuns(LOCAL const uchar** runs, LOCAL const uchar* stages, const Weights weights, uint run) {
  const int row = OwnId() / 32 * 16 + OwnId() % 32 / 4;
  UNROLL
  for (int i = 0; i < 2; ++i) runs[i] = StagedRun(stages + run % RUN_STAGES * RUNS_BYTES, weights, row + 8 * i, run);
}

INLINE void MultiplyTile(float* acc, Ranges* ranges, const Gemm p, const Work work, GLOBAL const void* a,
                         GLOBAL const Storage* b, LOCAL const uchar* pool) {
  UNROLL
  for (int i = 0; i < WGMMA_SUMS; ++i) acc[i] = 0;
  const int depth = (int)(work.k_end - work.k_begin);
  if (depth == 0) return;
  const uint layer = Layer();
  const uint ring = ((SharedAddress(pool) + 1023) & ~1023u) + layer * LAYER_BYTES;
  const Weights weights = WeightsOf(p, work, a);
  Loader loader = LoaderAt(p, work, weights, b, ring);
  LOCAL const uchar* const stages = pool + (loader.runs_start - SharedAddress(pool));
  LoadRun(&loader);
  UNROLL
  for (int step = 0; step < AHEAD; ++step) LoadStep(&loader, step);
  AwaitCopies(AHEAD - 1);
  MeetLayer(layer);
  LOCAL const uchar* runs[2];
  uint fragments[2][STEP_PARTS][4];
  FindRuns(runs, stages, weights, 0);
  DecodeStep(fragments[0], ranges, runs, 0);
  uint reading = 0;
  NO_UNROLL
  for (int run = 0; run * RUN_DEPTH < depth; ++run) {
    UNROLL
    for (int step = 0; step < RUN_STEPS; ++step) {
      AwaitCopies(AHEAD - 1);
      FenceForTma();
      MeetLayer(layer);
      StartFromRegisters(acc, fragments[step % 2], DescribeOperand(ring) + reading);
      reading = NextPlace(reading, STEP_BYTES / 16, RING_STEPS);
      LoadStep(&loader, step + AHEAD);
      AwaitAllProductsBut(1);
      // After the last run it decodes that one again.
      if (step == RUN_STEPS - 1 && (run + 1) * RUN_DEPTH < depth) FindRuns(runs, stages, weights, run + 1);
      DecodeStep(fragments[(step + 1) % 2], ranges, runs, (step + 1) % RUN_STEPS);
    }
    UNROLL
    for (int i = 0; i < OWN_COLUMNS; ++i) loader.columns[i] += RUN_STEPS * 128;
    loader.k_left -= RUN_DEPTH;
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
  Work work = WorkAt(p, alpha, beta, list, WORK_ITEM);
  if (LAYERS > 1) {
    const int depth = CEIL_DIV((int)(work.k_end - work.k_begin), LAYERS * RUN_DEPTH) * RUN_DEPTH;
    work.k_begin = MIN(work.k_begin + Layer() * depth, work.k_end);
    work.k_end = MIN(work.k_begin + depth, work.k_end);
  }
  float acc[WGMMA_SUMS];
  Ranges ranges = {{FIRST_FACTOR, FIRST_FACTOR}, {0, 0}};
  NO_UNROLL
  for (bool may_refit = IS_HALF;; may_refit = false) {
    MultiplyTile(acc, &ranges, p, work, a, b, (LOCAL const uchar*)pool);
    if (!AnyInGroup(may_refit && RefitFactors(&ranges)) || !IS_HALF) break;
  }

  AdmitLaterKernels();
  UNROLL
  for (int j = 0; j < TILE_N; j += 8) {
    StageSums((LOCAL float*)pool, LocalId() / LOADING_ITEMS, OwnId() / 32 * 16, j, acc + j / 2,
              IS_HALF ? 1 / ranges.factors[0] : 1, IS_HALF ? 1 / ranges.factors[1] : 1);
  }
  Barrier();
  FinishSums((LOCAL const float*)pool, p, work, d, partials, list FUSED_ARGUMENTS);
}
