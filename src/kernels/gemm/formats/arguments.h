// What the kernels that decode are told. Host and kernels both read this file, after placement.h.

// An FP8 factor's scales, one for each 128 of k. Those of line i begin at (first_line + i) >> shift times place.ld.
struct BlockScaleArguments {
  struct Placement place;
  Index k_step, first_line;
  int shift;
  int are_given;
};

// Unpack writes `copies` matrices of `lines` lines, each of which starts target_ld after the last.
struct UnpackArguments {
  struct Placement source;
  struct BlockScaleArguments blocks;
  // The caller's scale of each line, whose ld is its step.
  struct Placement scales;
  Index k, lines, target_ld;
  // In floats, where each line's new scale goes.
  Index scales_offset;
  int k_major, listed, has_scales, padding;
};
