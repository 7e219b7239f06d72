// Batches of small products on tensor cores. Each warp has a tile of its own, and reads its fragments straight from
// global memory, element by element, so one variant serves every alignment and orientation.
//
// It takes TILE_M, TILE_N, TILE_K, which is as much of k as is in flight at once, and LISTED.
#define GRID_M 1
#define GRID_N 1
#define GRID_K 1
#define A_K_MAJOR 0
#define B_K_MAJOR 0
#define WHOLE_CHUNKS 0
#include "kernels/gemm/mma/finish.cl"
#include "kernels/gemm/mma/fragments.cl"

// A lane has every fourth element along k, of every eighth row or column.
#define DEPTHS (TILE_K / 4)

// Beyond the end of a side it takes the last again, which reaches only accumulators that are not stored.
INLINE void PointAtLines(GLOBAL const Storage** lines, int count, GLOBAL const Storage* matrix, Index step, int first,
                         int side) {
  UNROLL
  for (int i = 0; i < MAX(TILE_M, TILE_N) / 8; ++i) {
    if (i < count) lines[i] = matrix + MIN(first + 8 * i, side - 1) * step;
  }
}

KERNEL void DirectGemm(GEMM_PARAMETERS) {
  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  Gemm known = p;
  known.listed = LISTED;
  known.unfinished = known.d_triangle = known.hermitian = 0;
  const uint item = GroupId() * (GROUP_SIZE / 32) + LocalId() / 32;
  const uint member = item / p.tiles;
  if (member >= p.batch) return;
  const uint tile = item - member * p.tiles;
  const int row = tile % p.tiles_m * TILE_M + Lane() / 4;
  const int first_column = tile / p.tiles_m * TILE_N;
  const Product product = ProductAt(known, alpha, beta, list, member);

  const Index a_step = p.a_k_major ? 1 : p.a.ld;
  const Index b_step = p.b_k_major ? 1 : p.b.ld;
  GLOBAL const Storage* rows[ACC_ROWS];
  GLOBAL const Storage* columns[ACC_COLUMNS / 2];
  PointAtLines(rows, ACC_ROWS, a + product.a_offset, p.a_k_major ? p.a.ld : 1, row, p.m);
  PointAtLines(columns, ACC_COLUMNS / 2, b + product.b_offset, p.b_k_major ? p.b.ld : 1, first_column + Lane() / 4,
               p.n);

  Accumulators acc = {{{{0}}}};
  const int depth = IsZero(product.alpha) ? 0 : p.k;
  NO_UNROLL
  for (int start = 0; start < depth; start += TILE_K) {
    Storage of_a[DEPTHS][ACC_ROWS], of_b[DEPTHS][ACC_COLUMNS / 2];
    UNROLL
    for (int at = 0; at < DEPTHS; ++at) {
      const int k = start + 4 * at + Lane() % 4;
      UNROLL
      for (int i = 0; i < ACC_ROWS; ++i) of_a[at][i] = k < depth ? rows[i][k * a_step] : ToStorage(Zero());
      UNROLL
      for (int j = 0; j < ACC_COLUMNS / 2; ++j) of_b[at][j] = k < depth ? columns[j][k * b_step] : ToStorage(Zero());
    }
    UNROLL
    for (int k = 0; k < TILE_K; k += STEP_K) {
      Fragments fragments;
      MakeFragments(&fragments, of_a + k / 4, of_b + k / 4);
      MultiplyFragments(&acc, &fragments, p.conjugate_a != p.conjugate_b);
    }
  }

  Value values[ACC_ROWS][ACC_COLUMNS];
  TakeValues(values, &acc, p.conjugate_a);
  const int column = first_column + Lane() % 4 * 2;
  FinishWarp(known, product, FUSED_AT(LISTED, member, row, column, 1), 0, row, column, values, d, partials);
}
