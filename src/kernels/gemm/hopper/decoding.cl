// The hopper tier's main loop for a quantised A and many columns of B, which holds ELEMENT. A warp decodes its 16 rows
// for the next step of 64 into registers while the tensor cores run this one.
//
// Each warp loads its own rows, in runs of four steps, and TMA brings B's steps to a ring. So warpgroups do not keep in
// step, and one decodes while another multiplies. With few columns, decoding is all the work, and needs more warps:
// LAYERS of them each have a part of k, and their own ring.
//
// It takes TILE_M, TILE_N, LAYERS, RING_STEPS and the macros of blocks.cl.
#define RUN_DEPTH 256
#define LOADING_ITEMS 32
#define IN_FOURS 0
#define WGMMA_N TILE_N
#define WGMMA_LEFT_K_MAJOR 1
#define WGMMA_RIGHT_K_MAJOR 1
#include "kernels/gemm/formats/staging.cl"
// After that, which says how formats are read.
#include "kernels/dialect/ptx_wgmma.cl"
#include "kernels/gemm/formats/finishing.cl"
#include "kernels/gemm/hopper/fragments.cl"
#include "kernels/gemm/hopper/maps.cl"

#define RUN_STEPS (RUN_DEPTH / STEP_DEPTH)
#define LAYER_WARPS (TILE_M / STAGED_ROWS)

// From a multiple of 1,024 bytes, local memory has each layer's ring, then each warp's runs. The sums take their place.
// Before that lie the barriers: for each step of a ring one that says it is full, and one that says it is empty.
#define STEP_BYTES (TILE_N * 128)
#define RUNS_START (LAYERS * RING_STEPS * STEP_BYTES)
#define BARRIERS_BYTES (LAYERS * RING_STEPS * 16)

// RING_STEPS is a power of two.
typedef struct {
  uint start, barriers;
  uint runs;  // That have passed through it, also before the group started again.
} Ring;

INLINE uint StepAddress(const Ring ring, uint step) { return ring.start + step % RING_STEPS * STEP_BYTES; }
INLINE uint FullBarrier(const Ring ring, uint step) { return ring.barriers + step % RING_STEPS * 16; }
INLINE uint EmptyBarrier(const Ring ring, uint step) { return FullBarrier(ring, step) + 8; }
INLINE uint ParityOf(uint step) { return step / RING_STEPS % 2; }

typedef struct {
  ulong map;
  Member member;
  int column, boxes, lines;
  int k_begin;
} Columns;

// A new barrier counts as having ended the phase before its first, so the first lap does not wait.
INLINE void LoadStep(const Ring ring, uint step, const Columns from, int k) {
  WaitBarrier(EmptyBarrier(ring, step), ParityOf(step) ^ 1);
  if (!IsElected()) return;
  ArriveExpecting(FullBarrier(ring, step), 128 * from.boxes * from.lines);
  NO_UNROLL
  for (int line = 0; line < 64 * from.boxes; line += 64) {
    LoadBox(StepAddress(ring, step) + 128 * line, from.map, from.k_begin + k, from.column + line, from.member,
            FullBarrier(ring, step));
  }
}

INLINE void HandBack(const Ring ring, uint step) {
  if (OwnId() == 0) Arrive(EmptyBarrier(ring, step));
}

// A warp's rows, whose runs take its two places in turn.
typedef struct {
  Weights weights;
  int first;
  Runs unread;
  LOCAL const uchar* places;
} Rows;

INLINE void LoadRun(Rows* rows, uint run) {
  LoadRuns(SharedAddress(rows->places) + run % 2 * RUNS_BYTES, rows->unread);
  CommitCopies();
  UNROLL
  for (int i = 0; i < OWN_ROWS; ++i) rows->unread.next[i] += RUN_BYTES;
  rows->unread.left -= RUN_BYTES;
}

// The run before has been read, so the next can take its place.
INLINE void TakeRun(LOCAL const uchar** runs, Rows* rows, uint run) {
  AwaitCopies(0);
  SyncWarp();
  LoadRun(rows, run + 1);
  UNROLL
  for (int i = 0; i < 2; ++i) {
    runs[i] = rows->places + (run % 2 * RUNS_BYTES + StagedRun(rows->weights, rows->first, OwnId() / 4 + 8 * i, run));
  }
}

// The tensor cores may still be reading the step before. The warps take turns to load, for one that always did would
// hold up its warpgroup.
#define AHEAD (RING_STEPS - 2)
INLINE void MultiplyTile(float* acc, Ranges* ranges, Ring* ring, const Columns columns, Rows rows, int depth) {
  UNROLL
  for (int i = 0; i < WGMMA_SUMS; ++i) acc[i] = 0;
  if (depth == 0) return;
  const int steps = CEIL_DIV(depth, RUN_DEPTH) * RUN_STEPS;
  const int warp = rows.first / STAGED_ROWS;
  if (warp < MIN(AHEAD, steps)) LoadStep(*ring, ring->runs * RUN_STEPS + warp, columns, warp * STEP_DEPTH);
  LoadRun(&rows, 0);
  LOCAL const uchar* runs[2];
  TakeRun(runs, &rows, 0);
  uint fragments[2][STEP_PARTS][4];
  Step next;
  ReadStep(&next, ranges, runs, 0);
  DecodeStep(fragments[0], &next);

  NO_UNROLL
  for (int run = 0; run * RUN_STEPS < steps; ++run, ++ring->runs) {
    UNROLL
    for (int own = 0; own < RUN_STEPS; ++own) {
      // After the last run it decodes that one again.
      if (own == RUN_STEPS - 1 && (run + 1) * RUN_STEPS < steps) TakeRun(runs, &rows, run + 1);
      ReadStep(&next, ranges, runs, (own + 1) % RUN_STEPS);
      const uint step = ring->runs * RUN_STEPS + own;
      const uint loaded = run * RUN_STEPS + own + AHEAD;
      WaitBarrier(FullBarrier(*ring, step), ParityOf(step));
      StartFromRegisters(acc, fragments[own % 2], DescribeOperand(ring->start) + step % RING_STEPS * (STEP_BYTES / 16));
      if (loaded % LAYER_WARPS == warp && loaded < steps) LoadStep(*ring, step + AHEAD, columns, loaded * STEP_DEPTH);
      AwaitAllProductsBut(1);
      if (run > 0 || own > 0) HandBack(*ring, step - 1);
      DecodeStep(fragments[(own + 1) % 2], &next);
    }
  }
  AwaitProducts(acc);
  HandBack(*ring, ring->runs * RUN_STEPS - 1);
}

// Unless its place is read from memory, a group gets ready before earlier kernels have ended.
KERNEL void HopperDecodingGemm(GEMM_PARAMETERS, const Sharing s, MAP_PARAMETERS) {
  SHARED_POOL(pool);
  const uint base = (SharedAddress(pool) + BARRIERS_BYTES + 1023) & ~1023u;
  LOCAL uchar* const memory = (LOCAL uchar*)pool + (base - SharedAddress(pool));
  const uint warp = WarpUniform(LocalId() / 32);
  const uint layer = warp / LAYER_WARPS;
  const ulong map = OWN_MAPS + kMapOfB * MAP_BYTES;
  if (warp == 0) {
#if HOST_MAPS
    if (OwnId() == 0) PrefetchTensorMap(map);
#else
    BuildTensorMap(map, base, (ulong)b, tensors.b);
    if (OwnId() == 0) AcquireTensorMap(map);
#endif
    if (OwnId() < BARRIERS_BYTES / 8)
      InitBarrier(SharedAddress(pool) + 8 * OwnId(), OwnId() % 2 == 0 ? 1 : LAYER_WARPS);
    FenceForTma();
  }

  if (GROUPED) AwaitEarlierKernels();
  ENTER_PRODUCT(TILE_N);
  Work work = WorkAt(p, 1, 0, 0, WORK_ITEM);
  if (LAYERS > 1) {
    const int depth = CEIL_DIV((int)(work.k_end - work.k_begin), LAYERS * RUN_DEPTH) * RUN_DEPTH;
    work.k_begin = MIN(work.k_begin + layer * depth, work.k_end);
    work.k_end = MIN(work.k_begin + depth, work.k_end);
  }
  const int first_row = warp % LAYER_WARPS * STAGED_ROWS;
  Ring ring = {base + layer * RING_STEPS * STEP_BYTES, SharedAddress(pool) + layer * RING_STEPS * 16, 0};
  const Columns columns = {map,
                           MemberOf(p.b, work.batch),
                           (int)work.column,
                           BoxCount(true, s.b_lines, TILE_N, (int)(p.n - work.column)),
                           s.b_lines,
                           (int)work.k_begin};
  const Weights weights = WeightsOf(p, work, a);
  const Rows rows = {weights, first_row, RunsOf(weights, first_row, 0), memory + RUNS_START + warp * 2 * RUNS_BYTES};
  PrefetchRuns(rows.unread);
  Barrier();

  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  work.product.alpha = alpha;
  work.product.beta = beta;
  const int depth = IsZero(alpha) ? 0 : (int)(work.k_end - work.k_begin);
  float acc[WGMMA_SUMS];
  Ranges ranges = {{FIRST_FACTOR, FIRST_FACTOR}, {0, 0}};
  NO_UNROLL
  for (bool may_refit = IS_HALF;; may_refit = false) {
    MultiplyTile(acc, &ranges, &ring, columns, rows, depth);
    if (!AnyInGroup(may_refit && RefitFactors(&ranges)) || !IS_HALF) break;
  }

  AdmitLaterKernels();
  UNROLL
  for (int j = 0; j < TILE_N; j += 8) {
    StageSums((LOCAL float*)memory, layer, first_row, j, acc + j / 2, IS_HALF ? 1 / ranges.factors[0] : 1,
              IS_HALF ? 1 / ranges.factors[1] : 1);
  }
  Barrier();
  FinishSums((LOCAL const float*)memory, p, work, d, partials, list FUSED_ARGUMENTS);
}
