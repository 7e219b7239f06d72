// A reduction on a CPU. A group is one work-item, which takes a run of whole blocks.
#include "kernels/reduce/operation.cl"

// Independent Tallies hide the latency of an addition, as far as the registers reach.
#define TALLIES (VALUE_BYTES == 4 && OPERATION != kReduceNorm ? 4 : VALUE_BYTES == 16 ? 1 : 2)

INLINE Partial TakeBlock(const struct ReduceArguments p, GLOBAL const Storage* x, GLOBAL const Storage* y, Index start,
                         int count) {
  Tally tallies[TALLIES];
  UNROLL
  for (int t = 0; t < TALLIES; ++t) ClearTally(&tallies[t]);
  const bool adjacent = p.x_step == 1 && (!READS_Y || p.y_step == 1);
  int i = 0;
  while (adjacent && i + TALLIES * LANES <= count) {
    UNROLL
    for (int t = 0; t < TALLIES; ++t, i += LANES) {
      Take(p, &tallies[t], ToNumbers(RUN_AT(x + i)), ToNumbers(READS_Y ? RUN_AT(y + i) : (Stored)0), i);
    }
  }
  const Storage filler = Filler();
  for (; i < count; i += LANES) {
    Take(p, &tallies[0], ToNumbers(Gather(x + i * p.x_step, p.x_step, count - i, filler)),
         ToNumbers(Gather(y + i * p.y_step, p.y_step, READS_Y ? count - i : 0, filler)), i);
  }

  Partial total = EmptyPartial();
  NO_UNROLL
  for (int lane = 0; lane < LANES; ++lane) {
    UNROLL
    for (int t = 0; t < TALLIES; ++t) Merge(&total, PartialOf(tallies[t], lane, start));
  }
  return total;
}

KERNEL void Reduce(const struct ReduceArguments p, GLOBAL const Storage* x, GLOBAL const Storage* y,
                   GLOBAL Partial* partials, GLOBAL Storage* result) {
  const Index blocks = p.partials == 0 ? CEIL_DIV(p.size, BLOCK) : 0;
  Partial total = EmptyPartial();
  for (Index block = blocks * GroupId() / GroupCount(); block < blocks * (GroupId() + 1) / GroupCount(); ++block) {
    const Index start = block * BLOCK;
    Merge(&total, TakeBlock(p, x + (p.x_offset + start * p.x_step), y + (p.y_offset + start * p.y_step), start,
                            MIN(p.size - start, BLOCK)));
  }
  for (int i = 0; i < p.partials; ++i) Merge(&total, partials[i]);
  Deliver(p, total, x, partials, result);
}
