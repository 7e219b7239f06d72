// A reduction on a GPU. The groups take blocks in turn, and the order of every sum depends only on the call.
#include "kernels/dialect/share.cl"
#include "kernels/reduce/operation.cl"

// Single elements take a register each, so fewer of their packs are in flight.
#define NARROW_PACKS (PACKS * 2 / MAX(WIDE, 4))

INLINE Partial TakePacks(const struct ReduceArguments p, GLOBAL const Storage* x, GLOBAL const Storage* y, Index start,
                         Share share, int first_pack, int packs) {
  Wide xs[PACKS], ys[PACKS];
  UNROLL
  for (int i = 0; i < PACKS; ++i) {
    if (i >= packs) break;
    xs[i].bits = LoadPack(true, x, p.x_step, share, first_pack + i, Filler());
    ys[i].bits = LoadPack(READS_Y, y, p.y_step, share, first_pack + i, Filler());
  }
  Tally tally;
  ClearTally(&tally);
  UNROLL
  for (int i = 0; i < PACKS; ++i) {
    if (i >= packs) break;
    UNROLL
    for (int e = 0; e < WIDE; ++e) {
      Take(p, &tally, ToNumbers(xs[i].at[e]), ToNumbers(ys[i].at[e]), ShareDistance(share, i, e));
    }
  }
  return PartialOf(tally, 0, start + ShareStart(share) + ShareDistance(share, first_pack, 0));
}

INLINE Partial TakeBlocks(const struct ReduceArguments p, GLOBAL const Storage* x, GLOBAL const Storage* y) {
  const bool wide = AllowsWide(x, p.x_step) && (!READS_Y || AllowsWide(y, p.y_step));
  Partial total = EmptyPartial();
  NO_UNROLL
  for (Index start = (Index)GroupId() * BLOCK; start < p.size; start += (Index)GroupCount() * BLOCK) {
    const int count = MIN(p.size - start, BLOCK);
    if (wide && count % WIDE == 0) {
      const Share share = MakeShare(true, GROUP_SIZE, LocalId(), count);
      Merge(&total, TakePacks(p, x + start, y + start, start, share, 0, PACKS));
      continue;
    }
    const Share share = MakeShare(false, GROUP_SIZE, LocalId(), count);
    NO_UNROLL
    for (int pack = 0; IsInShare(share, pack, 0); pack += NARROW_PACKS) {
      Merge(&total, TakePacks(p, x + start * p.x_step, y + start * p.y_step, start, share, pack, NARROW_PACKS));
    }
  }
  return total;
}

KERNEL void Reduce(const struct ReduceArguments p, GLOBAL const Storage* x, GLOBAL const Storage* y,
                   GLOBAL Partial* partials, GLOBAL Storage* result) {
  AwaitEarlierKernels();
  SHARED Partial totals[GROUP_SIZE];
  const int item = LocalId();
  Partial total = p.partials == 0 ? TakeBlocks(p, x + p.x_offset, y + p.y_offset) : EmptyPartial();
  for (int i = item; i < p.partials; i += GROUP_SIZE) Merge(&total, partials[i]);

  // Two steps take less time than a barrier for each halving.
  enum { kGatherers = GROUP_SIZE >= 16 ? 16 : GROUP_SIZE };
  STORE_PARTIAL(totals[item], total);
  Barrier();
  if (item < kGatherers) {
    for (int i = kGatherers; i < GROUP_SIZE; i += kGatherers) Merge(&total, totals[item + i]);
    STORE_PARTIAL(totals[item], total);
  }
  Barrier();
  if (item == 0) {
    for (int i = 1; i < kGatherers; ++i) Merge(&total, totals[i]);
    Deliver(p, total, x, partials, result);
  }
}
