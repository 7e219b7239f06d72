// Brings runs of a tile's quantised rows to local memory as they are, for tensor cores. A run has RUN_DEPTH of k. It is
// copied in the aligned chunks that hold it, so it lies as far into its place as it does into 16 bytes of memory.
// LOADING_ITEMS neighbouring work-items share that for a strip of rows.
#define STAGED 1
#define STAGED_ROWS 16
#include "kernels/batch/member.cl"
#include "kernels/dialect/ptx_sm80.cl"
#include "kernels/gemm/formats/arguments.h"
#include "kernels/gemm/formats/blocks.cl"
#include "kernels/gemm/schedule/tile_order.cl"

#define RUN_BYTES (RUN_DEPTH / BLOCK * BLOCK_BYTES)
#define RUN_CHUNKS CEIL_DIV(RUN_BYTES + 15, 16)
// An odd number of chunks spreads eight rows over the banks.
#define RUN_PITCH (16 * (RUN_CHUNKS | 1))
#define RUNS_BYTES (STAGED_ROWS * RUN_PITCH)

INLINE uint OwnId() { return LocalId() % LOADING_ITEMS; }

typedef struct {
  ulong first;  // The tile's first row, at the start of its k.
  Index ld;
  int last_row;
  int bytes;  // Of a row, from there to the end of that k.
} Weights;

INLINE Weights WeightsOf(const Gemm p, const Work work, GLOBAL const void* a) {
  const Weights weights = {(ulong)a + (work.product.a_offset + work.row * p.a.ld + work.k_begin / BLOCK * BLOCK_BYTES),
                           p.a.ld, (int)MIN(p.m - 1 - work.row, TILE_M),
                           (int)(work.k_end - work.k_begin) / BLOCK * BLOCK_BYTES};
  return weights;
}

// Rows past the last repeat it.
INLINE ulong RowStart(const Weights weights, int row) {
  return weights.first + MIN(row, weights.last_row) * weights.ld;
}

// So many work-items load a row.
#define ROW_ITEMS 8
#define PASS_ROWS (LOADING_ITEMS / ROW_ITEMS)
#define PASS_BYTES (16 * ROW_ITEMS)
#define OWN_ROWS (STAGED_ROWS / PASS_ROWS)
typedef struct {
  ulong next[OWN_ROWS];
  int left;    // Of a row's bytes.
  int enough;  // With so many left, no chunk of a run passes the end of its row.
} Runs;

INLINE Runs RunsOf(const Weights weights, int first_row, int run) {
  Runs runs;
  UNROLL
  for (int i = 0; i < OWN_ROWS; ++i) {
    runs.next[i] = RowStart(weights, first_row + i * PASS_ROWS + OwnId() / ROW_ITEMS) +
                   (run * RUN_BYTES + OwnId() % ROW_ITEMS * 16);
  }
  runs.left = weights.bytes - run * RUN_BYTES;
  runs.enough = RUN_BYTES + ((((uint)weights.first + weights.bytes) | (uint)weights.ld) % 16 == 0 ? 0 : 16);
  return runs;
}

// Zeros follow the end of k, which every format decodes as zeros.
INLINE void LoadRuns(uint to, const Runs runs) {
  const int own = OwnId() % ROW_ITEMS * 16;
  to += OwnId() / ROW_ITEMS * RUN_PITCH + own;
  if (runs.left >= runs.enough) {
    UNROLL
    for (int i = 0; i < OWN_ROWS; ++i) {
      UNROLL
      for (int at = 0; at < 16 * RUN_CHUNKS; at += PASS_BYTES) {
        if (at + PASS_BYTES <= RUN_BYTES || (int)(runs.next[i] & 15) > at + own - RUN_BYTES)
          CopyAsync(to + i * PASS_ROWS * RUN_PITCH + at, (runs.next[i] & ~(ulong)15) + at, 16, 16);
      }
    }
  } else if (runs.left > 0) {
    NO_UNROLL
    for (int at = 0; at + own < 16 * RUN_CHUNKS; at += PASS_BYTES) {
      UNROLL
      for (int i = 0; i < OWN_ROWS; ++i) {
        CopyAsync(to + i * PASS_ROWS * RUN_PITCH + at, (runs.next[i] & ~(ulong)15) + at, 16,
                  MIN(MAX(runs.left + (int)(runs.next[i] & 15) - own - at, 0), 16));
      }
    }
  }
}

INLINE void PrefetchRuns(const Runs runs) {
  const int own = OwnId() % ROW_ITEMS;
  UNROLL
  for (int i = 0; i < OWN_ROWS; ++i) {
    NO_UNROLL
    for (int at = 128 * own; at < MIN(RUN_BYTES, runs.left); at += ROW_ITEMS * 128)
      PrefetchToL2(runs.next[i] + (at - 16 * own));
  }
}

// Where a row of the strip from `first_row` lies in its place.
INLINE uint StagedRun(const Weights weights, int first_row, int row, int run) {
  return row * RUN_PITCH + ((uint)RowStart(weights, first_row + row) + run * RUN_BYTES) % 16;
}
