// GEMM's portable main loop: tiles in local memory, accumulators in registers. It assumes no warp width.
//
// While a group multiplies one pair of tiles, the next pair is on its way into registers, and goes from there into the
// other half of local memory: one barrier a step.
//
// It takes the macros of outer_product.cl and TILE_K.
#define ACC_RUN A_RUN
#define ACC_ROW A_PLACE
#define ACC_COLUMN B_PLACE
#include "kernels/gemm/portable/outer_product.cl"
#include "kernels/gemm/schedule/tile_order.cl"
#include "kernels/gemm/schedule/tile_walk.cl"

#define MAX_PASSES PASSES(MAX(TILE_M, TILE_N), WIDE)

// Reads the work-item's chunks of one tile, with zeros beyond the operand's edges.
INLINE void Fetch(Wide* staged, const Source source, bool k_major, int side, bool aligned, int k_left) {
  if (aligned && source.side_left == side && k_left == TILE_K) {
    UNROLL
    for (int pass = 0; pass < MAX_PASSES; ++pass) {
      const Chunk chunk = ChunkAt(source, k_major, side, WIDE, pass, k_left);
      if (pass < PASSES(side, WIDE) && chunk.in_tile) staged[pass].bits = GLOBAL_BITS(chunk.address);
    }
    return;
  }
  UNROLL
  for (int pass = 0; pass < MAX_PASSES; ++pass) {
    const Chunk chunk = ChunkAt(source, k_major, side, WIDE, pass, k_left);
    UNROLL
    for (int e = 0; e < WIDE; ++e) {
      if (pass < PASSES(side, WIDE)) staged[pass].at[e] = e < chunk.valid ? chunk.address[e] : ToStorage(Zero());
    }
  }
}

INLINE void Publish(LOCAL Value* tile, const Wide* staged, const Source source, bool k_major, int side,
                    bool conjugate) {
  UNROLL
  for (int pass = 0; pass < MAX_PASSES; ++pass) {
    const Chunk chunk = ChunkAt(source, k_major, side, WIDE, pass, 0);
    if (pass >= PASSES(side, WIDE) || !chunk.in_tile) continue;
    UNROLL
    for (int start = 0; start < WIDE; start += WIDE_VALUES) {
      WideValues values;
      UNROLL
      for (int e = 0; e < WIDE_VALUES; ++e) {
        values.at[e] = ConjugateIf(conjugate, ToValue(staged[pass].at[start + e]));
        if (k_major) tile[(chunk.position + start + e) * PITCH(side, true) + chunk.line] = values.at[e];
      }
      if (!k_major) LOCAL_BITS(tile + chunk.line * side + chunk.position + start) = values.bits;
    }
  }
}

// For AMD, Clang would read all of a tile ahead of its products, and take up to twice the registers or spill.
#ifdef __AMDGCN__
#define OVER_DEPTH _Pragma("unroll 2")
#else
#define OVER_DEPTH UNROLL
#endif

INLINE void MultiplyTiles(Value acc[ACC_ROWS][ACC_COLUMNS], LOCAL const Value* a_first, LOCAL const Value* b_first) {
  OVER_DEPTH
  for (int k = 0; k < TILE_K; ++k) AddOuterProduct(acc, a_first, b_first, k);
}

// Each 32 work-items lie in a block of 8 x 4 of the grid, which has the least to read. Beside a second group there are
// no registers to spare for that.
#define HAS_BLOCKS (RESIDENT == 1 && GRID_M >= 8 && GRID_N >= 4)
INLINE uint OwnRow() {
  return HAS_BLOCKS ? LocalId() / 32 % CEIL_DIV(GRID_M, 8) * 8 + LocalId() % 16 / 2 : LocalId() % GRID_M;
}
INLINE uint OwnColumn() {
  return HAS_BLOCKS ? LocalId() / (4 * GRID_M) * 4 + LocalId() % 32 / 16 * 2 + LocalId() % 2 : LocalId() / GRID_M;
}

KERNEL void PortableGemm(GEMM_PARAMETERS) {
  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  SHARED Value a_tiles[2][TILE_K * A_PITCH];
  SHARED Value b_tiles[2][TILE_K * B_PITCH];

  ENTER_PRODUCT(TILE_N);
  const Work work = WorkAt(p, alpha, beta, list, WORK_ITEM);
  const int row = OwnRow() * ACC_RUN;
  const int column = OwnColumn() * B_RUN;
  Source a_source = SourceAt(a + work.product.a_offset, p.a.ld, A_K_MAJOR, TILE_M, work.row, p.m, work.k_begin);
  Source b_source = SourceAt(b + work.product.b_offset, p.b.ld, B_K_MAJOR, TILE_N, work.column, p.n, work.k_begin);

  Value acc[ACC_ROWS][ACC_COLUMNS];
  ClearAccumulators(acc);

  // Each step fetches the tiles that the next one multiplies, so the first only fetches and the last only multiplies.
  int current = 0;
  bool published = false;
  for (Index k_left = work.k_end - work.k_begin; k_left > -TILE_K; k_left -= TILE_K) {
    Wide a_staged[MAX_PASSES];
    Wide b_staged[MAX_PASSES];
    const int k_tile = (int)MIN(k_left, TILE_K);
    Fetch(a_staged, a_source, A_K_MAJOR, TILE_M, p.a_aligned, k_tile);
    Fetch(b_staged, b_source, B_K_MAJOR, TILE_N, p.b_aligned, k_tile);
    Advance(&a_source, A_K_MAJOR);
    Advance(&b_source, B_K_MAJOR);
    if (published) MultiplyTiles(acc, a_tiles[current] + row, b_tiles[current] + column);
    current ^= 1;
    Publish(a_tiles[current], a_staged, a_source, A_K_MAJOR, TILE_M, p.conjugate_a);
    Publish(b_tiles[current], b_staged, b_source, B_K_MAJOR, TILE_N, p.conjugate_b);
    published = true;
    Barrier();
  }
  Finish(p, work.product, FUSED_AT(p.listed, work.batch, work.row + row, work.column + column, 1), work.partial,
         work.row + row, work.column + column, acc, d, partials);
}
