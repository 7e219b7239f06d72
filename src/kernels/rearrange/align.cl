// Copies the lines of a batch of matrices to addresses that are multiples of 16 bytes, for kernels that need them
// there.
#include "kernels/dialect/wide.cl"

// A work-item writes 16 bytes, with zeros past the end of a line. The copies lie one after another.
KERNEL void AlignLines(GLOBAL const Storage* RESTRICT source, const Index offset, const Index ld, const Index stride,
                       const Index length, const Index lines, const Index batch, GLOBAL Storage* RESTRICT copy,
                       const Index copy_offset, const Index copy_ld) {
  AwaitEarlierKernels();
  const Index index = ((Index)GroupId() * GROUP_SIZE + LocalId()) * WIDE;
  const Index line = index / copy_ld;
  const Index position = index - line * copy_ld;
  const Index matrix = line / lines;
  if (matrix >= batch) return;

  GLOBAL const Storage* first = source + (offset + matrix * stride + (line - matrix * lines) * ld + position);
  Wide wide;
  UNROLL
  for (int e = 0; e < WIDE; ++e) wide.at[e] = position + e < length ? first[e] : ToStorage(Zero());
  GLOBAL_BITS(copy + copy_offset + index) = wide.bits;
}
