// Which tile of which product, and which part of k, a work item is. It takes TILE_M and TILE_N.
#include "kernels/gemm/schedule/groups.cl"

// Outside a triangle, a kernel may take its tiles' sides from its arguments.
#ifndef TILE_ROWS
#define TILE_ROWS(p) TILE_M
#define TILE_COLUMNS(p) TILE_N
#endif

// A division holds up a group's first load by a tenth of a microsecond, and most of these are trivial.
INLINE uint Quotient(uint dividend, uint divisor) {
  if (dividend < divisor) return 0;
  return divisor == 1 ? dividend : dividend / divisor;
}

typedef struct {
  Product product;
  Index row, column;
  Index k_begin, k_end;
  uint batch;
  uint partial;  // Counts splits over the whole batch.
} Work;

// Tiles that run together should share their operands in the cache, so the walk goes down a band of rows, column after
// column, before it starts the next band. With few columns of tiles a band is one row: the readers of A, which is then
// the larger operand, start together.
#define BAND_ROWS 2048u
#define FEW_COLUMNS 8

INLINE void PlaceInRectangle(const Gemm p, uint tile, Work* work) {
  const uint height = p.tiles_n <= FEW_COLUMNS ? 1 : MIN(BAND_ROWS / TILE_ROWS(p), p.tiles_m);
  const uint band = Quotient(tile, height * p.tiles_n);
  const uint within = tile - band * height * p.tiles_n;
  const uint rows = MIN(height, p.tiles_m - band * height);
  const uint column = Quotient(within, rows);
  uint row = band * height + within - column * rows;
  if (p.a_triangle > 0) row = p.tiles_m - 1 - row;  // The longest tiles start first.
  work->row = (Index)row * TILE_ROWS(p);
  work->column = FIRST_COLUMN(p) + (Index)column * TILE_COLUMNS(p);
}

// A triangle is covered by squares, each of one or more whole tiles. Line L of the triangle has L + 1 of them.
#define SQUARE MAX(TILE_M, TILE_N)
#define SQUARE_TILES (SQUARE / MIN(TILE_M, TILE_N))

INLINE void PlaceInTriangle(const Gemm p, uint tile, Work* work) {
  const Index square = tile / SQUARE_TILES;
  Index line = (Index)(sqrt(2.0f * (float)square)) + 1;  // Never too small.
  while (line * (line + 1) / 2 > square) --line;
  const Index along = square - line * (line + 1) / 2;
  work->row = (p.d_triangle > 0 ? line : along) * SQUARE + (TILE_M < TILE_N ? tile % SQUARE_TILES * TILE_M : 0);
  work->column = (p.d_triangle > 0 ? along : line) * SQUARE + (TILE_N < TILE_M ? tile % SQUARE_TILES * TILE_N : 0);
}

INLINE void CutDepth(const Gemm p, Work* work) {
  work->k_begin = (work->partial - work->batch * p.splits) * p.split_k;
  work->k_end = MIN(work->k_begin + p.split_k, p.k);
  const Index block_start = work->row & -(Index)p.a_block;
  if (p.a_triangle > 0) work->k_end = MIN(work->k_end, block_start);
  if (p.a_triangle < 0) work->k_begin = MAX(work->k_begin, block_start + p.a_block);
  work->k_end = MAX(work->k_end, work->k_begin);
}

INLINE Work WorkAt(const Gemm p, Value alpha, Value beta, GLOBAL const Index* list, uint item) {
  const uint partial = Quotient(item, p.tiles);
  const uint batch = Quotient(partial, p.splits);
  Work work = {ProductAt(p, alpha, beta, list, batch)};
  work.partial = partial;
  work.batch = batch;
  const uint tile = item - work.partial * p.tiles;
  if (p.d_triangle == 0) {
    PlaceInRectangle(p, tile, &work);
  } else {
    PlaceInTriangle(p, tile, &work);
  }

  work.k_begin = 0;
  work.k_end = p.k;
  if (p.splits > 1 || p.a_triangle != 0) CutDepth(p, &work);
  if (IsZero(work.product.alpha)) work.k_end = work.k_begin;
  return work;
}
