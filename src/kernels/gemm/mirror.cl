// Kernels that join a matrix with its mirror image. All matrices are column-major. A group writes a tile of SIDE x
// SIDE, and turns what it needs of the image in local memory, so that reads and writes both go along columns.
#include "kernels/gemm/epilogue/formula.cl"

#define PASSES (SIDE * SIDE / GROUP_SIZE)

// The tile's corner, in an output of `rows` rows.
INLINE Index TileRow(Index rows) { return (Index)(GroupId() % (uint)CEIL_DIV(rows, SIDE)) * SIDE; }
INLINE Index TileColumn(Index rows) { return (Index)(GroupId() / (uint)CEIL_DIV(rows, SIDE)) * SIDE; }

// The work-item's element of a tile.
INLINE int Along() { return LocalId() % SIDE; }
INLINE int Across(int pass) { return LocalId() / SIDE + pass * (GROUP_SIZE / SIDE); }

// Copies a rectangle of the symmetric or Hermitian matrix of which `a` holds a triangle: 1 the lower, -1 the upper.
KERNEL void ExpandTriangle(GLOBAL const Storage* RESTRICT a, const Index offset, const Index ld, const int triangle,
                           const int hermitian, const Index first_row, const Index first_column, const Index rows,
                           const Index columns, GLOBAL Storage* RESTRICT copy, const Index copy_ld) {
  SHARED Storage image[SIDE][SIDE + 1];
  const Index row = TileRow(rows);
  const Index column = TileColumn(rows);
  const Index distance = first_row + row - (first_column + column);
  GLOBAL const Storage* direct = a + (offset + first_row + row + (first_column + column) * ld);
  GLOBAL const Storage* mirrored = a + (offset + first_column + column + (first_row + row) * ld);

  Storage own[PASSES];
  Storage turned[PASSES];
  UNROLL
  for (int pass = 0; pass < PASSES; ++pass) {
    const int i = Along();
    const int j = Across(pass);
    const bool stored = row + i < rows && column + j < columns && (distance + i - j) * triangle >= 0;
    const bool reflected = row + j < rows && column + i < columns && (distance + j - i) * triangle < 0;
    own[pass] = stored ? direct[i + j * ld] : ToStorage(Zero());
    turned[pass] = reflected ? mirrored[i + j * ld] : ToStorage(Zero());
  }
  UNROLL
  for (int pass = 0; pass < PASSES; ++pass) image[Along()][Across(pass)] = turned[pass];
  Barrier();
  UNROLL
  for (int pass = 0; pass < PASSES; ++pass) {
    const int i = Along();
    const int j = Across(pass);
    const Index side = (distance + i - j) * triangle;
    Storage element = side >= 0 ? own[pass] : image[j][i];
#if IS_COMPLEX
    if (hermitian && side <= 0) element.y = side == 0 ? 0 : -element.y;
#endif
    if (row + i < rows && column + j < columns) copy[row + i + (column + j) * copy_ld] = element;
  }
}

// C = alpha (S + R^T) + beta C, in all of C or in its lower (1) or upper (-1) triangle. `acc` holds S and
// `other_acc` R, with no padding.
KERNEL void AddMirrored(SCALAR(alpha), GLOBAL const Value* acc, GLOBAL const Value* other_acc, SCALAR(beta),
                        GLOBAL Storage* c, const Index offset, const Index ld, const int triangle, const Index rows,
                        const Index columns) {
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  SHARED Value image[SIDE][SIDE + 1];
  const Index row = TileRow(rows);
  const Index column = TileColumn(rows);
  const bool needed = (row - column) * triangle >= 0;

  UNROLL
  for (int pass = 0; pass < PASSES; ++pass) {
    const Index i = row + Across(pass);
    const Index j = column + Along();
    image[Along()][Across(pass)] = needed && i < rows && j < columns ? other_acc[j + i * columns] : Zero();
  }
  Barrier();
  UNROLL
  for (int pass = 0; pass < PASSES; ++pass) {
    const Index i = row + Along();
    const Index j = column + Across(pass);
    if (i >= rows || j >= columns || (i - j) * triangle < 0) continue;
    Value value = UnlessZero(alpha, Scaled(alpha, Add(acc[i + j * rows], image[Across(pass)][Along()])));
    if (!IsZero(beta)) value = PlusC(value, beta, ToValue(c[offset + i + j * ld]));
    c[offset + i + j * ld] = ToStorage(value);
  }
}
