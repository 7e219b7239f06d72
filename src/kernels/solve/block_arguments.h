// What the kernels on the diagonal blocks of a triangle T are told. Host and kernels both read this file.
//
// T has a side of `rows`, and B is rows x columns. A part is one block and one strip of B's columns.
struct BlockArguments {
  Index rows, columns;
  struct Placement t, b;
  Index t_row_step, t_column_step;
  Index b_row_step, b_column_step;
  int strips;
  int t_row_major, b_row_major;
  int upper, unit_diagonal, conjugate;
  // A product adds the sums, a column-major matrix of B's shape with no padding, before it scales.
  int has_sums;
  // Of each triangle of a batch, of all, and of a group.
  int parts, all_parts, group_parts;
};
