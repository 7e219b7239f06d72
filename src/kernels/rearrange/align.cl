// Copies the lines of two batches of matrices to addresses that are multiples of 16 bytes, for kernels that need them
// there.
#include "kernels/dialect/wide.cl"
#include "kernels/rearrange/align_arguments.h"

// A work-item writes 16 bytes, with zeros past the end of a line. The copies of a batch lie one after another.
INLINE void AlignRun(const struct AlignArguments p, Index group, GLOBAL const Storage* RESTRICT source,
                     GLOBAL Storage* RESTRICT copy) {
  const Index index = (group * GROUP_SIZE + LocalId()) * WIDE;
  const Index line = index / p.copy_ld;
  const Index position = index - line * p.copy_ld;
  const Index matrix = line / p.lines;
  if (matrix >= p.batch) return;

  GLOBAL const Storage* first = source + (p.offset + matrix * p.stride + (line - matrix * p.lines) * p.ld + position);
  Wide wide;
  UNROLL
  for (int e = 0; e < WIDE; ++e) wide.at[e] = position + e < p.length ? first[e] : ToStorage(Zero());
  StoreBits(copy + p.copy_offset + index, wide.bits);
}

KERNEL void AlignLines(const struct AlignArguments of_a, const struct AlignArguments of_b,
                       GLOBAL const Storage* RESTRICT a, GLOBAL const Storage* RESTRICT b,
                       GLOBAL Storage* RESTRICT copy) {
  AwaitEarlierKernels();
  if (GroupId() < of_a.groups) {
    AlignRun(of_a, GroupId(), a, copy);
  } else {
    AlignRun(of_b, GroupId() - of_a.groups, b, copy);
  }
}
