// What the converting kernel is told. Host and kernel both read this file.

enum ConvertOperation {
  kConvertCopy,   // to = from
  kConvertScale,  // to = alpha from
  kConvertFill,   // to = alpha
};

// Element i of line j exists where -above <= i - j <= below, and lies at offset + i step + j ld. Packed storage adds
// step_curve i (i + 1) / 2 + ld_curve j (j + 1) / 2. A unit diagonal is neither read nor written.
struct ConvertView {
  Index offset, step, ld;
  Index step_curve, ld_curve;
  Index below, above;
  Index unit_diagonal;
};

struct ConvertArguments {
  Index length, lines;
  struct ConvertView from, to;
  // A group takes one of the `chunks` of each of `group_lines` lines, and 2^items_log2 work-items share such a chunk.
  int chunk, chunks, group_lines, items_log2;
  int conjugate;
  int unused;
};
