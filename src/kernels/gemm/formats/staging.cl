// Brings runs of a tile's quantised rows to local memory as they are, for tensor cores. A run has RUN_DEPTH of k. It is
// copied in the aligned chunks that hold it, so it lies as far into its place as it does into 16 bytes of memory.
#define WORDS 1
#include "kernels/batch/member.cl"
#include "kernels/dialect/ptx_sm80.cl"
#include "kernels/gemm/formats/arguments.h"
#include "kernels/gemm/formats/blocks.cl"
#include "kernels/gemm/schedule/tile_order.cl"

#define RUN_BYTES (RUN_DEPTH / BLOCK * BLOCK_BYTES)
#define RUN_CHUNKS CEIL_DIV(RUN_BYTES + 15, 16)
// An odd number of chunks spreads eight rows over the banks.
#define RUN_PITCH (16 * (RUN_CHUNKS | 1))
#define RUNS_BYTES (TILE_M * RUN_PITCH)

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
INLINE ulong RunStart(const Weights weights, int row, int run) {
  return weights.first + (MIN(row, weights.last_row) * weights.ld + run * RUN_BYTES);
}

// Zeros follow the end of k, which every format decodes as zeros.
INLINE void LoadRuns(uint to, const Weights weights, int run) {
  const int left = weights.bytes - run * RUN_BYTES;
  if (left <= 0) return;
  const int own = LocalId() % 8 * 16;
  UNROLL
  for (int first = 0; first < TILE_M; first += GROUP_SIZE / 8) {
    const int row = first + LocalId() / 8;
    if (GROUP_SIZE / 8 > TILE_M && row >= TILE_M) return;
    const ulong start = RunStart(weights, row, run);
    const int skew = (int)start & 15;
    const uint place = to + row * RUN_PITCH + own;
    if (left >= RUN_BYTES + 16) {
      UNROLL
      for (int at = 0; at < 16 * RUN_CHUNKS; at += 128) {
        if (at + 128 <= RUN_BYTES || at + own < RUN_BYTES + skew)
          CopyAsync(place + at, start - skew + own + at, 16, 16);
      }
      continue;
    }
    NO_UNROLL
    for (int at = 0; at + own < 16 * RUN_CHUNKS; at += 128) {
      CopyAsync(place + at, start - skew + own + at, 16, MIN(MAX(left + skew - own - at, 0), 16));
    }
  }
}

INLINE LOCAL const uchar* StagedRun(LOCAL const uchar* runs, const Weights weights, int row, int run) {
  return runs + (row * RUN_PITCH + ((uint)RunStart(weights, row, run) & 15));
}
