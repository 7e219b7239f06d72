// What the aligning kernel is told of one operand. Host and kernel both read this file.
struct AlignArguments {
  Index offset, ld, stride;
  Index length, lines, batch;
  Index copy_offset, copy_ld;
  Index groups;  // 0 where there is nothing to copy.
};
