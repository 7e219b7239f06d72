// What every GEMM kernel is told of its problem. Host and kernels both read this file, after placement.h.

// D is column-major. Each of A and B has a side (m or n) and k, and it is K-major if k is the contiguous one. The
// leading dimension is the step of the other.
struct GemmArguments {
  Index m, n, k, batch;
  struct Placement a, b, d;
  // Each split sums this much of k.
  Index split_k;
  // Where the partial sums start in their buffer: Values, as [batch][split][n][m].
  Index partials_offset;

  int tiles_m, tiles_n;
  // The tiles of one product that are visited: fewer than tiles_m x tiles_n for a triangle.
  int tiles;
  int splits;
  // The accumulators go to the partials as they are, and D is not touched.
  int unfinished;
  // There is a list; and it begins with each product's own alpha and beta.
  int listed, lists_scalars;
  int conjugate_a, conjugate_b;
  // Every line of the operand starts at a multiple of 16 bytes.
  int a_aligned, b_aligned, d_aligned;
  // 1 or -1 to compute only the lower or upper triangle of D, else 0.
  int d_triangle;
  // D's diagonal is real.
  int hermitian;
  // 1 or -1 to use only what lies below or above A's diagonal blocks of side a_block, else 0.
  int a_triangle;
  int a_block;
  int slices;  // Of ReduceSplits.
  // For the tiers that are not compiled for them.
  int tile_m, tile_n, a_k_major, b_k_major;
  // Where the tiles begin in a grouped product.
  int first_column;
};

// The ends of a grouped product's ranges, and the columns of its whole D.
struct GroupArguments {
  Index offset, step;
  int columns;
  // They are int64, not int32.
  int is_wide;
};

// An operand of the fused epilogue, as an m x n matrix whose columns lie place.ld apart. A vector has a step of 0.
struct TermArguments {
  struct Placement place;
  Index row_step;
};

struct FusedArguments {
  struct TermArguments c, preactivation, bias, row_scale, column_scale;
  // The bias has D's type, not the scales'.
  int bias_is_output;
  // D, C and the preactivation are all column-major and aligned.
  int aligned;
  // 0 only in the self-check, whose host cannot evaluate an activation.
  int activates;
  int padding;
};
