// The tile of D that a group of the cpu tier computes: where its operands lie, and how its accumulators are stored.
// A group is one work-item, and its local memory is meant to stay in the core's caches.
#include "kernels/gemm/cpu/vector.cl"
#include "kernels/gemm/schedule/groups.cl"

// A or B, from the tile's first row or column and from k = 0. Steps count Parts.
typedef struct {
  GLOBAL const Part* first;
  Index side_step, k_step;
  bool k_major;
  Real sign;  // Of the imaginary parts.
} Operand;

typedef struct {
  Operand a, b;
  uint member;
  Index row, column;
  int rows, columns;
  Index k_begin, k_end;

  Value alpha, beta;
  GLOBAL Output* d;
  GLOBAL Value* plain_acc;  // Takes the place of d where an Output cannot hold unfinished accumulators.
  Index ld;
  int diagonal;  // Row minus column, on D's diagonal.
  int triangle;
  bool hermitian;
} Tile;

INLINE void SetOperand(Operand* operand, GLOBAL const Storage* matrix, Index ld, bool k_major, bool conjugate,
                       Index start) {
  operand->side_step = PARTS * (k_major ? ld : 1);
  operand->k_step = PARTS * (k_major ? 1 : ld);
  operand->first = (GLOBAL const Part*)matrix + start * operand->side_step;
  operand->k_major = k_major;
  operand->sign = conjugate ? -1 : 1;
}

// Narrows the range of k to what rows `first` to `last` use of a triangular A.
INLINE void ClipToTriangle(const Gemm p, Index first, Index last, Index* begin, Index* end) {
  if (p.a_triangle > 0) *end = MIN(*end, last & -(Index)p.a_block);
  if (p.a_triangle < 0) *begin = MAX(*begin, (first & -(Index)p.a_block) + p.a_block);
  *end = MAX(*end, *begin);
}

INLINE Tile OwnTile(PLAIN_PARAMETERS(VALUE), uint item) {
  const uint partial = item / p.tiles;
  const uint batch = partial / p.splits;
  const Product product = ProductAt(p, alpha, beta, list, batch);

  // A core takes neighbouring groups, so in a triangle long and short rows come in turn.
  uint tile_row = item % p.tiles / p.tiles_n;
  if (p.d_triangle != 0 || p.a_triangle != 0) tile_row = tile_row % 2 ? p.tiles_m - 1 - tile_row / 2 : tile_row / 2;
  Tile tile;
  tile.row = (Index)tile_row * p.tile_m;
  tile.rows = MIN(p.m - tile.row, p.tile_m);
  Index column = FIRST_COLUMN(p) + (Index)(item % p.tiles_n) * p.tile_n;
  Index column_end = MIN(column + p.tile_n, p.n);
  if (p.d_triangle > 0) column_end = MIN(column_end, tile.row + tile.rows);
  if (p.d_triangle < 0) column = MAX(column, tile.row);
  tile.member = batch;
  tile.column = column;
  tile.columns = MAX(column_end - column, 0);

  tile.k_begin = (partial - batch * p.splits) * p.split_k;
  tile.k_end = IsZero(product.alpha) ? tile.k_begin : MIN(tile.k_begin + p.split_k, p.k);
  ClipToTriangle(p, tile.row, tile.row + tile.rows - 1, &tile.k_begin, &tile.k_end);
  SetOperand(&tile.a, a + product.a_offset, p.a.ld, p.a_k_major, p.conjugate_a, tile.row);
  SetOperand(&tile.b, b + product.b_offset, p.b.ld, p.b_k_major, p.conjugate_b, column);

  GLOBAL Value* acc = partials + (p.partials_offset + (partial * p.n + column) * p.m + tile.row);
  tile.alpha = p.unfinished ? One() : product.alpha;
  tile.beta = p.unfinished ? Zero() : product.beta;
  tile.d = p.unfinished ? (GLOBAL Output*)acc : d + (product.d_offset + column * p.d.ld + tile.row);
  tile.plain_acc = OUTPUT_BYTES < VALUE_BYTES && p.unfinished ? acc : 0;
  tile.ld = p.unfinished ? p.m : p.d.ld;
  tile.diagonal = MAX(MIN(column - tile.row, 1 << 30), -(1 << 30));
  tile.triangle = p.d_triangle;
  tile.hermitian = p.hermitian && !p.unfinished;
  return tile;
}

// In a kernel: the fused operands from the tile's corner on.
#define FUSED_OF(tile) FUSED_AT(p.listed, (tile).member, (tile).row, (tile).column, 1)

// The first two steps of the formula for one element, which is stored if it is wanted before its activation.
INLINE Value Preactivation(const Tile* tile, const Fused fused, int row, int column, Value acc, Value beta) {
  Value value = Weighted(tile->alpha, acc, TermsOfRow(fused, row, true), TermsOfColumn(fused, column, true));
  if (READS_C && !IsZero(beta)) {
    value = PlusC(value, beta,
                  FromOutput(FUSED ? ELEMENT_OF(Output, fused.c, row, column) : tile->d[column * tile->ld + row]));
  }
  if (PREACTIVATION) ELEMENT_OF(Output, fused.preactivation, row, column) = ToOutput(value);
  return value;
}

// Finishes one element of the tile, unless it lies in the other triangle.
INLINE void StoreElement(const Tile* tile, const Fused fused, int row, int column, Value acc, Value beta) {
  const int beyond_diagonal = row - column - tile->diagonal;
  if (beyond_diagonal * tile->triangle < 0) return;
  const Index at = column * tile->ld + row;
  if (OUTPUT_BYTES < VALUE_BYTES && tile->plain_acc) {
    tile->plain_acc[at] = acc;
    return;
  }
  Value value = Activated(Preactivation(tile, fused, row, column, acc, beta));
  if (tile->hermitian && beyond_diagonal == 0) value = MakeValue(RealPart(value), 0);
  tile->d[at] = ToOutput(value);
}

// A sum of complex products, from the accumulators of the products of their parts: x.real y.imaginary is `ri`, and so
// on.
INLINE Value JoinParts(Real rr, Real ir, Real ri, Real ii, Real x_sign, Real y_sign) {
  return IS_COMPLEX ? MakeValue(rr - x_sign * y_sign * ii, x_sign * ir + y_sign * ri) : MakeValue(rr, 0);
}
