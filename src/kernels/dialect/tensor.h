// A batch of matrices as TMA sees it: lines of elements, of which one copy moves a box of 128 bytes by `box_lines`.
// Host and kernels both read this file.
struct Tensor {
  Index start_bytes;  // In its buffer.
  Index line_bytes, inner_bytes, outer_bytes;
  int length, lines, inner, outer;
  int box_lines, element_bytes;
  int rounds_to_tf32;
  int has_two_levels;
};
