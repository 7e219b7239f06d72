// Copies the bits of an operand's stored elements to scratch. It takes BYTES, the size of an element of any type.
#include "kernels/dialect/element.cl"
#include "kernels/rearrange/snapshot_arguments.h"

#if BYTES == 1
typedef uchar Bits;
#elif BYTES == 2
typedef ushort Bits;
#elif BYTES == 4
typedef uint Bits;
#elif BYTES == 8
typedef uint2 Bits;
#else
typedef uint4 Bits;
#endif

KERNEL void Snapshot(const struct SnapshotArguments p, GLOBAL const Bits* RESTRICT source,
                     GLOBAL const Index* RESTRICT offsets, GLOBAL Bits* RESTRICT copy) {
  const int items = 1 << p.items_log2;
  const Index piece = ((Index)GroupId() * GROUP_SIZE + LocalId()) >> p.items_log2;
  const Index line_of_batch = piece / p.chunks;
  const Index member = line_of_batch / p.lines;
  if (member >= p.members) return;

  const Index line = line_of_batch - member * p.lines;
  const Index first = MAX(line - p.above, 0) + (piece - line_of_batch * p.chunks) * p.chunk;
  const Index end = MIN(MIN(line + p.below + 1, p.length), first + p.chunk);
  source += p.offset + line * p.ld + (p.listed ? offsets[member] : member * p.stride);
  copy += line * p.copy_ld + member * p.copy_stride;
  for (Index i = first + (LocalId() & (items - 1)); i < end; i += items) copy[i] = source[i * p.step];
}
