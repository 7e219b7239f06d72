// The mma tier's main loop for a quantised A and few columns of B, which holds ELEMENT. Tensor cores multiply the
// codes, which 16 bits hold exactly, and each scale is applied to their sums. So nothing but sums is rounded.
//
// A warp keeps a slice of B in registers, and goes down the tile in strips of 16 rows. Four warps are a team, whose
// slices make a run. The group's LAYERS teams share out the strips of all runs, and each has its own stages and sums.
// They never wait for each other, so one decodes while another meets.
//
// It takes TILE_M, which bounds a tile's rows, TILE_N, LAYERS, PREFETCHED_STRIPS and the macros of blocks.cl.
#define TEAM_WARPS 4
#define STAGES 2
#define SLICE_DEPTH 256
#define RUN_DEPTH (TEAM_WARPS * SLICE_DEPTH)
#define LOADING_ITEMS (32 * TEAM_WARPS)
#define TILE_ROWS(p) (p).tile_m
#define TILE_COLUMNS(p) TILE_N
#include "kernels/gemm/formats/staging.cl"
// After that, which says how formats are read.
#include "kernels/gemm/formats/finishing.cl"
#include "kernels/gemm/mma/slice.cl"

// Local memory has each team's sums, then two places for each warp's share of a strip's sums, then each warp's desk,
// then each team's stages.
#define SUMS_BYTES (TILE_N * SUMS_PITCH * 4)
#define SHARE_FLOATS (STAGED_ROWS * TILE_N)
#define TEAM_FLOATS (TEAM_WARPS * SHARE_FLOATS)
#define SHARES_START (LAYERS * SUMS_BYTES)
#define DESKS_START (SHARES_START + LAYERS * STAGES * TEAM_FLOATS * 4)
#define STAGES_START (DESKS_START + LAYERS * TEAM_WARPS * DESK_BYTES)

INLINE void MeetLayer(uint layer) { asm volatile("bar.sync %0, %1;" ::"r"(1 + layer), "n"(LOADING_ITEMS) : "memory"); }

// A team's place among the tile's strips, which are counted run after run.
typedef struct {
  int row, run;
  int left;  // With this one.
} Strip;

INLINE Strip FirstStrip(const Work work, int rows, uint layer) {
  const uint strips = CEIL_DIV(rows, STAGED_ROWS);
  const uint all = strips * CEIL_DIV((uint)(work.k_end - work.k_begin), RUN_DEPTH);
  const uint first = all * layer / LAYERS;
  const Strip strip = {(int)(first % strips * STAGED_ROWS), (int)(first / strips),
                       (int)(all * (layer + 1) / LAYERS - first)};
  return strip;
}

INLINE void Advance(Strip* strip, int rows) {
  --strip->left;
  strip->row += STAGED_ROWS;
  if (strip->row < rows) return;
  strip->row = 0;
  ++strip->run;
}

// While the kernel before this one ends, memory would stand idle.
INLINE void PrefetchStrips(const Weights weights, Strip strip, int rows) {
  NO_UNROLL
  for (int count = MIN(strip.left, PREFETCHED_STRIPS); count > 0; --count, Advance(&strip, rows)) {
    PrefetchRuns(RunsOf(weights, strip.row, strip.run));
  }
}

// A work-item adds up one accumulator of each eight columns, in the order of the warps.
INLINE void AddShares(LOCAL float* sums, LOCAL const float* shares) {
  const uint lane = OwnId() / 4;
  sums += (lane % 4 * 2 + OwnId() % 2) * SUMS_PITCH + lane / 4 + OwnId() / 2 % 2 * 8;
  float own[EIGHTS];
  UNROLL
  for (int j = 0; j < EIGHTS; ++j) {
    own[j] = sums[8 * j * SUMS_PITCH];
    UNROLL
    for (int warp = 0; warp < TEAM_WARPS; ++warp)
      own[j] += PAIR_DIVISOR * shares[warp * SHARE_FLOATS + j * LOADING_ITEMS + OwnId()];
  }
  UNROLL
  for (int j = 0; j < EIGHTS; ++j) sums[8 * j * SUMS_PITCH] = own[j];
}

// Rows past the last repeat an earlier one.
INLINE void LoadStrip(uint to, const Weights weights, Strip* strip, Runs* runs, int rows) {
  if (strip->left > 0) LoadRuns(to, *runs);
  CommitCopies();
  Advance(strip, rows);
  if (strip->row + (int)OwnId() / ROW_ITEMS < rows) runs->next[0] += STAGED_ROWS * weights.ld;
  if (strip->row == 0) *runs = RunsOf(weights, 0, strip->run);
}

// Each turn loads the stage that the last one has read, and adds up that one's shares.
INLINE void MultiplyStrips(const Gemm p, const Work work, const Weights weights, Strip strip, GLOBAL const Storage* b,
                           uint layer, LOCAL uchar* pool) {
  const uint lane = LocalId() % 32;
  const uint warp = OwnId() / 32;
  const int rows = RowsOfTile(p, work);
  LOCAL float* const sums = (LOCAL float*)(pool + layer * SUMS_BYTES);
  LOCAL float* const shares = (LOCAL float*)(pool + SHARES_START) + layer * STAGES * TEAM_FLOATS;
  LOCAL const uchar* const stages = pool + STAGES_START + layer * STAGES * RUNS_BYTES;
  Strip unread = strip;
  Runs runs = RunsOf(weights, strip.row, strip.run);
  uint stage = 0;
  int last_row = -1;
  NO_UNROLL
  while (strip.left > 0) {
    const int run = strip.run;
    const Index k = work.k_begin + (run * TEAM_WARPS + warp) * SLICE_DEPTH;
    const int depth = (int)(work.k_end - k);
    Slice slice;
    FetchSlice(&slice, b + (work.product.b_offset + work.column * p.b.ld + k), p.b.ld,
               (int)MIN(p.n - work.column, TILE_N), depth);
    // B is needed first, and would wait behind these loads.
    if (last_row < 0) LoadStrip(SharedAddress(stages), weights, &unread, &runs, rows);
    ArrangeSlice(&slice, SharedAddress(pool) + DESKS_START + LocalId() / 32 * DESK_BYTES);
    // All strips lie alike.
    LOCAL const uchar* const own = stages + warp * (RUN_BYTES / TEAM_WARPS);
    LOCAL const uchar* const places[2] = {own + StagedRun(weights, 0, lane / 4, run),
                                          own + StagedRun(weights, 0, lane / 4 + 8, run)};
    NO_UNROLL
    do {
      AwaitCopies(0);
      MeetLayer(layer);
      LoadStrip(SharedAddress(stages) + (stage ^ 1) * RUNS_BYTES, weights, &unread, &runs, rows);
      if (last_row >= 0) AddShares(sums + last_row, shares + (stage ^ 1) * TEAM_FLOATS);
      float acc[EIGHTS][4] = {{0}};
      LOCAL const uchar* const slices[2] = {places[0] + stage * RUNS_BYTES, places[1] + stage * RUNS_BYTES};
      if (depth > 0) MultiplySlice(acc, slices, &slice);
      const uint share = SharedAddress(shares + stage * TEAM_FLOATS + warp * SHARE_FLOATS + 4 * lane);
      UNROLL
      for (int j = 0; j < EIGHTS; ++j) StoreFourValues(share + j * LOADING_ITEMS * 4, acc[j]);
      last_row = strip.row;
      stage ^= 1;
      Advance(&strip, rows);
    } while (strip.left > 0 && strip.run == run);
  }
  MeetLayer(layer);
  if (last_row >= 0) AddShares(sums + last_row, shares + (stage ^ 1) * TEAM_FLOATS);
}

// Unless its place is read from memory, a group gets ready before earlier kernels have ended.
KERNEL void MmaDecodingGemm(GEMM_PARAMETERS) {
  SHARED_POOL(pool);
  if (GROUPED || p.listed) AwaitEarlierKernels();
  ENTER_PRODUCT(TILE_N);
  Work work = WorkAt(p, 1, 0, list, WORK_ITEM);
  const Weights weights = WeightsOf(p, work, a);
  const uint layer = WarpUniform(LocalId() / LOADING_ITEMS);
  Strip strip = FirstStrip(work, RowsOfTile(p, work), layer);
  PrefetchStrips(weights, strip, RowsOfTile(p, work));
  const uint zeros[4] = {0, 0, 0, 0};
  NO_UNROLL
  for (uint at = 16 * OwnId(); at < SUMS_BYTES; at += 16 * LOADING_ITEMS) {
    StoreLocalWords(SharedAddress(pool) + layer * SUMS_BYTES + at, zeros);
  }

  AwaitEarlierKernels();
  AdmitLaterKernels();
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  work.product = ProductAt(p, alpha, beta, list, work.batch);
  if (!IsZero(work.product.alpha)) MultiplyStrips(p, work, weights, strip, b, layer, (LOCAL uchar*)pool);
  Barrier();
  FinishSums((LOCAL const float*)pool, p, work, d, partials, list FUSED_ARGUMENTS);
}
