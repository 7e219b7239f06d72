// The tile of C that a group of the cpu tier computes: where its operands lie, and how its sums are stored.
// A group is one work-item, and its local memory is meant to stay in the core's caches.
#include "kernels/gemm/cpu_vector.cl"

// A or B, from the tile's first row or column and from k = 0. Steps count Parts.
typedef struct {
  GLOBAL const Part* first;
  Index side_step, k_step;
  bool along_k;
  Real sign;  // Of the imaginary parts.
} Operand;

typedef struct {
  Operand a, b;
  Index row;
  int rows, columns;
  Index k_begin, k_end;

  Value alpha, beta;
  GLOBAL Output* c;
  GLOBAL Value* plain_sums;  // Takes the place of c where an Output cannot hold unfinished sums.
  Index ld;
  int diagonal;  // Row minus column, on C's diagonal.
  int triangle;
  bool hermitian;
} Tile;

INLINE void SetOperand(Operand* operand, GLOBAL const Storage* matrix, Index ld, bool along_k, bool conjugate,
                       Index start) {
  operand->side_step = PARTS * (along_k ? ld : 1);
  operand->k_step = PARTS * (along_k ? 1 : ld);
  operand->first = (GLOBAL const Part*)matrix + start * operand->side_step;
  operand->along_k = along_k;
  operand->sign = conjugate ? -1 : 1;
}

// Narrows the range of k to what rows `first` to `last` use of a triangular A.
INLINE void ClipToTriangle(const Gemm p, Index first, Index last, Index* begin, Index* end) {
  if (p.a_triangle > 0) *end = MIN(*end, last & -(Index)p.a_block);
  if (p.a_triangle < 0) *begin = MAX(*begin, (first & -(Index)p.a_block) + p.a_block);
  *end = MAX(*end, *begin);
}

INLINE Tile OwnTile(GEMM_PARAMETERS(VALUE)) {
  const uint partial = GroupId() / p.tiles;
  const uint batch = partial / p.splits;
  const Product product = ProductAt(p, alpha, beta, list, batch);

  // A core takes neighbouring groups, so in a triangle long and short rows come in turn.
  uint tile_row = GroupId() % p.tiles / p.tiles_n;
  if (p.c_triangle != 0 || p.a_triangle != 0) tile_row = tile_row % 2 ? p.tiles_m - 1 - tile_row / 2 : tile_row / 2;
  Tile tile;
  tile.row = (Index)tile_row * p.tile_m;
  tile.rows = MIN(p.m - tile.row, p.tile_m);
  Index column = (Index)(GroupId() % p.tiles_n) * p.tile_n;
  Index column_end = MIN(column + p.tile_n, p.n);
  if (p.c_triangle > 0) column_end = MIN(column_end, tile.row + tile.rows);
  if (p.c_triangle < 0) column = MAX(column, tile.row);
  tile.columns = MAX(column_end - column, 0);

  tile.k_begin = (partial - batch * p.splits) * p.split_k;
  tile.k_end = IsZero(product.alpha) ? tile.k_begin : MIN(tile.k_begin + p.split_k, p.k);
  ClipToTriangle(p, tile.row, tile.row + tile.rows - 1, &tile.k_begin, &tile.k_end);
  SetOperand(&tile.a, a + product.a_offset, p.a_ld, p.a_along_k, p.conjugate_a, tile.row);
  SetOperand(&tile.b, b + product.b_offset, p.b_ld, p.b_along_k, p.conjugate_b, column);

  GLOBAL Value* sums = partials + (p.partials_offset + (partial * p.n + column) * p.m + tile.row);
  tile.alpha = p.unfinished ? One() : product.alpha;
  tile.beta = p.unfinished ? Zero() : product.beta;
  tile.c = p.unfinished ? (GLOBAL Output*)sums : c + (product.c_offset + column * p.c_ld + tile.row);
  tile.plain_sums = OUTPUT_BYTES < VALUE_BYTES && p.unfinished ? sums : 0;
  tile.ld = p.unfinished ? p.m : p.c_ld;
  tile.diagonal = MAX(MIN(column - tile.row, 1 << 30), -(1 << 30));
  tile.triangle = p.c_triangle;
  tile.hermitian = p.hermitian && !p.unfinished;
  return tile;
}

// Sets one element of the tile to alpha sum + beta C, unless it lies in the other triangle.
INLINE void StoreSum(const Tile* tile, int row, int column, Value sum, Value beta) {
  const int beyond_diagonal = row - column - tile->diagonal;
  if (beyond_diagonal * tile->triangle < 0) return;
  const Index at = column * tile->ld + row;
  if (OUTPUT_BYTES < VALUE_BYTES && tile->plain_sums) {
    tile->plain_sums[at] = sum;
    return;
  }
  Value value = Scale(tile->alpha, sum);
  if (!IsZero(beta)) value = Add(value, Scale(beta, FromOutput(tile->c[at])));
  if (tile->hermitian && beyond_diagonal == 0) value = MakeValue(RealPart(value), 0);
  tile->c[at] = ToOutput(value);
}

// A sum of complex products, from the sums of the products of their parts: x.real y.imaginary is `ri`, and so on.
INLINE Value JoinParts(Real rr, Real ir, Real ri, Real ii, Real x_sign, Real y_sign) {
  return IS_COMPLEX ? MakeValue(rr - x_sign * y_sign * ii, x_sign * ir + y_sign * ri) : MakeValue(rr, 0);
}
