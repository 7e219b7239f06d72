// Which tile of which product, and which part of k, a work item is. It takes TILE_M and TILE_N.
#include "kernels/gemm/schedule/groups.cl"

// Outside a triangle, a kernel may take its tiles' sides from its arguments.
#ifndef TILE_ROWS
#define TILE_ROWS(p) TILE_M
#define TILE_COLUMNS(p) TILE_N
#endif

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
  const uint band = tile / (height * p.tiles_n);
  const uint within = tile - band * height * p.tiles_n;
  const uint rows = MIN(height, p.tiles_m - band * height);
  uint row = band * height + within % rows;
  if (p.a_triangle > 0) row = p.tiles_m - 1 - row;  // The longest tiles start first.
  work->row = (Index)row * TILE_ROWS(p);
  work->column = FIRST_COLUMN(p) + (Index)(within / rows) * TILE_COLUMNS(p);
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

INLINE Work WorkAt(const Gemm p, Value alpha, Value beta, GLOBAL const Index* list, uint item) {
  const uint partial = item / p.tiles;
  const uint batch = partial / p.splits;
  Work work = {ProductAt(p, alpha, beta, list, batch)};
  work.partial = partial;
  work.batch = batch;
  const uint tile = item - work.partial * p.tiles;
  if (p.d_triangle == 0) {
    PlaceInRectangle(p, tile, &work);
  } else {
    PlaceInTriangle(p, tile, &work);
  }

  work.k_begin = (work.partial - work.batch * p.splits) * p.split_k;
  work.k_end = MIN(work.k_begin + p.split_k, p.k);
  const Index block_start = work.row & -(Index)p.a_block;
  if (p.a_triangle > 0) work.k_end = MIN(work.k_end, block_start);
  if (p.a_triangle < 0) work.k_begin = MAX(work.k_begin, block_start + p.a_block);
  if (IsZero(work.product.alpha) || work.k_end < work.k_begin) work.k_end = work.k_begin;
  return work;
}
