// The hopper tier's main loop for float and complex float, over one panel of their pieces. Groups are persistent. One
// lane loads, and each of two warpgroups has 64 columns of the tile, whose transpose it computes.
//
// It takes PIECES, FACTOR_TYPE, and the sides of a block as TILE_M and TILE_N.
#define ACC_ROWS (TILE_M / 4)
#define ACC_COLUMNS 2
#define ACC_RUN (IS_COMPLEX ? 2 : 4)
#define ACC_ROW(i) ((i) / ACC_RUN * 4 * ACC_RUN + (i) % ACC_RUN)
#define ACC_COLUMN(j) (8 * (j))
#define WGMMA_N 128
#define WGMMA_LEFT_K_MAJOR 1
#define WGMMA_RIGHT_K_MAJOR 1
#include "kernels/dialect/ptx_sm90.cl"
#include "kernels/dialect/ptx_wgmma.cl"
#include "kernels/gemm/epilogue/registers.cl"
#include "kernels/gemm/pieces/block.cl"
#include "kernels/gemm/schedule/tile_order.cl"

#define MULTIPLYING_WARPS 8
#define SUMS 64

// Local memory is a ring of stages, each a plane of A and one of B, and then a full and an empty barrier for each.
#define STAGES 6
#define HALF_STAGE_BYTES (kPlaneBytes + (HAS_LINE_SCALES ? 1024 : 0))
INLINE uint StageAddress(uint base, uint stage) { return base + stage * 2 * HALF_STAGE_BYTES; }
INLINE uint FullBarrier(uint base, uint stage) { return StageAddress(base, STAGES) + 16 * stage; }
INLINE uint EmptyBarrier(uint base, uint stage) { return FullBarrier(base, stage) + 8; }

// The first stage of a block.
typedef struct {
  uint stage, parity;
} Place;

INLINE void PassBlock(Place* place) {
  place->stage += PIECES;
  if (place->stage < STAGES) return;
  place->stage = 0;
  place->parity ^= 1;
}

INLINE void LoadBlock(uint base, const Place place, ulong of_a, ulong of_b) {
  UNROLL
  for (int piece = 0; piece < PIECES; ++piece) {
    const uint stage = place.stage + piece;
    const uint bytes = piece == HIGH ? PIECE_BLOCK_BYTES - HIGH * kPlaneBytes : kPlaneBytes;
    const uint full = FullBarrier(base, stage);
    WaitBarrier(EmptyBarrier(base, stage), place.parity ^ 1);
    ArriveExpecting(full, 2 * bytes);
    LoadBytes(StageAddress(base, stage), of_a + piece * kPlaneBytes, bytes, full);
    LoadBytes(StageAddress(base, stage) + HALF_STAGE_BYTES, of_b + piece * kPlaneBytes, bytes, full);
  }
}

INLINE void HandBack(uint base, uint stage) {
  if (LocalId() % 32 == 0) Arrive(EmptyBarrier(base, stage));
}

// Adds `products` times their lines' scales, which follow the planes at `stage`.
INLINE void AddScaled(float* sums, const float* products, uint stage, uint warp) {
  const uint of_b = stage + HALF_STAGE_BYTES + kPlaneBytes + 4 * (16 * warp + LocalId() % 32 / 4);
  const float columns[2] = {LoadValue(of_b), LoadValue(of_b + 32)};
  UNROLL
  for (int first = 0; first < SUMS; first += 8) {
    float rows[4];
    LoadFourValues(rows, stage + kPlaneBytes + 8 * first + LocalId() % 4 * 16);
    UNROLL
    for (int i = 0; i < 8; ++i) sums[first + i] += products[first + i] * (rows[i / 4 * 2 + i % 2] * columns[i / 2 % 2]);
  }
}

// Tensor cores cut their sums short. So they start each block afresh, and take its smallest products first. Those that
// are left out are smaller than the last piece's last place.
INLINE void MultiplyBlock(float* sums, uint base, const Place place, uint warp) {
  UNROLL
  for (int piece = 0; piece < PIECES; ++piece) WaitBarrier(FullBarrier(base, place.stage + piece), place.parity);
  const uint right = DescribeOperand(WarpUniform(StageAddress(base, place.stage)));
  const uint left = right + (HALF_STAGE_BYTES + warp / 4 * kPlaneBytes / 2) / 16;
  float products[SUMS];
#define START(of_a, of_b, adds) \
  StartLine(products, left + (of_b)*HALF_STAGE_BYTES / 8, right + (of_a)*HALF_STAGE_BYTES / 8, adds)
  FenceProducts();
  if (PIECES == 3) {
    START(MIDDLE, MIDDLE, false);
    START(MIDDLE, HIGH, true);
    START(HIGH, MIDDLE, true);
    CommitProducts();
  }
  START(LOW, HIGH, PIECES == 3);
  START(HIGH, LOW, true);
  CommitProducts();
  START(HIGH, HIGH, true);
  CommitProducts();
  if (PIECES == 3) {
    AwaitAllProductsBut(2);
    HandBack(base, place.stage + MIDDLE);
  }
  AwaitAllProductsBut(1);
  HandBack(base, place.stage + LOW);
  AwaitProducts(products);
  if (HAS_LINE_SCALES) {
    AddScaled(sums, products, StageAddress(base, place.stage + HIGH), warp);
    FenceForTma();
    SyncWarp();
  }
  HandBack(base, place.stage + HIGH);
  UNROLL
  for (int i = 0; i < (HAS_LINE_SCALES ? 0 : SUMS); ++i) sums[i] += products[i];
}

// A warp's lie together in scratch.
INLINE ulong KeptAt(GLOBAL const uchar* scratch, Index start, uint item, uint warp) {
  return (ulong)scratch + start + ((Index)item * MULTIPLYING_WARPS + warp) * SUMS * 128 + 16 * (LocalId() % 32);
}

INLINE void AddKept(float* sums, ulong kept) {
  UNROLL
  for (int i = 0; i < SUMS; i += 4) {
    uint words[4];
    LoadWords(words, kept + 128 * i, 4);
    UNROLL
    for (int e = 0; e < 4; ++e) sums[i + e] += FloatOfBits(words[e]);
  }
}

// Leaves zeros.
INLINE void Keep(float* sums, ulong kept) {
  UNROLL
  for (int i = 0; i < SUMS; i += 4) {
    uint words[4];
    UNROLL
    for (int e = 0; e < 4; ++e) {
      words[e] = BitsOfFloat(sums[i + e]);
      sums[i + e] = 0;
    }
    StoreWords(kept + 128 * i, words, 4);
  }
}

// The sum of a lane's real row number i, in its column j. See RowInLine.
INLINE float SumAt(const float* sums, int i, int j) { return sums[i / 2 * 4 + 2 * j + i % 2]; }

// Brings a warp's part of a column-major C to the cache. `rows` and `columns` are what is left from its corner.
INLINE void PrefetchC(GLOBAL const Output* corner, Index ld, int rows, int columns) {
  const int column = LocalId() % 16;
  NO_UNROLL
  for (int row = LocalId() % 32 / 16 * (128 / OUTPUT_BYTES); row < MIN(rows, TILE_M); row += 256 / OUTPUT_BYTES) {
    if (column < columns) PrefetchToL2((ulong)(corner + (column * ld + row)));
  }
}

KERNEL void PieceGemm(GEMM_PARAMETERS) {
  SHARED_POOL(pool);
  const uint base = (SharedAddress(pool) + 1023) & ~1023u;
  const uint warp = WarpUniform(LocalId() / 32);
  if (LocalId() < STAGES) {
    InitBarrier(FullBarrier(base, LocalId()), 1);
    InitBarrier(EmptyBarrier(base, LocalId()), MULTIPLYING_WARPS);
    FenceForTma();
  }
  Barrier();
  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  READ_SCALAR(beta);

  const int panel_end = pieces.first_block + pieces.panel_blocks;
  const bool finishes = panel_end == pieces.blocks;
  Place place = {0, 0};
  NO_UNROLL
  for (uint item = GroupId(); item < p.tiles * (uint)p.batch; item += GroupCount()) {
    const Work work = WorkAt(p, alpha, beta, list, item);
    if (work.row >= p.m || IsExceptional(pieces, scratch, work.batch, work.row, work.column)) continue;
    const int begin = WarpUniform(MAX((int)work.k_begin / PIECE_DEPTH, pieces.first_block));
    const int end = WarpUniform(MIN(CEIL_DIV((int)work.k_end, PIECE_DEPTH), panel_end));
    if (warp == MULTIPLYING_WARPS) {
      NO_UNROLL
      for (int block = begin; block < end; ++block, PassBlock(&place)) {
        if (IsElected()) {
          LoadBlock(base, place, (ulong)scratch + BlockStart(pieces, StripOfA(pieces, work.batch, work.row), block),
                    (ulong)scratch + BlockStart(pieces, StripOfB(pieces, work.batch, work.column), block));
        }
        SyncWarp();
      }
      continue;
    }

    const Index first_column = work.column + 16 * warp;
    if (finishes && READS_C && !p.unfinished && !IsZero(work.product.beta)) {
      const Fused fused = FUSED_AT(p.listed, work.batch, work.row, first_column, 1);
      if (!FUSED || fused.c.row_step == OUTPUT_BYTES) {
        PrefetchC(
            FUSED ? (GLOBAL const Output*)fused.c.first : d + work.product.d_offset + first_column * p.d.ld + work.row,
            FUSED ? fused.c.column_step / OUTPUT_BYTES : p.d.ld, (int)(p.m - work.row), (int)(p.n - first_column));
      }
    }
    float sums[SUMS];
    UNROLL
    for (int i = 0; i < SUMS; ++i) sums[i] = 0;
    if (pieces.first_block % kStretchBlocks != 0) AddKept(sums, KeptAt(scratch, pieces.sums_start, item, warp));
    NO_UNROLL
    for (int first = pieces.first_block; first < panel_end;) {
      const int next = MIN((first / kStretchBlocks + 1) * kStretchBlocks, panel_end);
      NO_UNROLL
      for (int block = MAX(first, begin); block < MIN(next, end); ++block, PassBlock(&place))
        MultiplyBlock(sums, base, place, warp);
      const bool ends_stretch = next % kStretchBlocks == 0 || next == pieces.blocks;
      const ulong kept = KeptAt(scratch, ends_stretch ? pieces.totals_start : pieces.sums_start, item, warp);
      if (ends_stretch && first >= kStretchBlocks) AddKept(sums, kept);
      if (next < pieces.blocks) Keep(sums, kept);
      first = next;
    }
    if (!finishes) continue;

    Value values[ACC_ROWS][ACC_COLUMNS];
    UNROLL
    for (int at = 0; at < ACC_ROWS * ACC_COLUMNS; ++at) {
      const int i = at / 2 * (IS_COMPLEX ? 2 : 1);
      values[at / 2][at % 2] = MakeValue(SumAt(sums, i, at % 2), SumAt(sums, i + IS_COMPLEX, at % 2));
    }
    // The work is looked up again, for the main loop has no registers to keep it in.
    const Work done = WorkAt(p, alpha, beta, list, (uint)Opaque(item));
    const Index row = done.row + LocalId() % 4 * ACC_RUN;
    const Index column = done.column + 16 * warp + LocalId() % 32 / 4;
    Finish(p, done.product, FUSED_AT(p.listed, done.batch, row, column, 1), done.partial, row, column, values, d,
           partials);
  }
}
