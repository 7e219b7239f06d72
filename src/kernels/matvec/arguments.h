// What every matrix-vector kernel is told of its problem. Host and kernels both read this file.
//
// An element of y takes the sum along a row of the stored matrix, or down a column, or both where the stored triangle
// is mirrored. The matrix is cut into strips of `width` columns if there are column sums, else of rows, and each strip
// into `splits` pieces of length `chunk`, one for each group.
//
// The partial sums are Values: [split][output], and after those a mirrored triangle's row sums, [strip][pitch].
enum { kNoDiagonal, kUnitDiagonal, kStoredDiagonal, kRealDiagonal };

struct MatvecArguments {
  struct StoredMatrix a;
  struct StridedVector x, y;
  Index outputs;
  Index chunk;
  // 0 where no row sums are left.
  Index pitch;
  // Where each product of a batch lies from the first, and the groups of each.
  struct Placement a_members, x_members, y_members;
  Index partials_stride;
  int groups;
  int width, strips, splits;
  // Work-items of a group that lie along the rows of a tile, or along the outputs of a gathering kernel.
  int lanes;
  int row_sums, column_sums;
  // Whether those sums are of the conjugate matrix.
  int conjugate_rows, conjugate_columns;
  // What to add for a diagonal that `a` leaves out.
  int diagonal;
  // The sums go to the partials, and y is not touched.
  int unfinished;
  int unused;
};
