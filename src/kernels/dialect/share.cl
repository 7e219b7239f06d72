// How `items` work-items of a GPU share `count` elements of a vector, in packs of 16 bytes. Either way neighbouring
// work-items touch neighbouring memory. For two work-items, a and b, and four elements a pack:
//   wide    a a a a b b b b   one access a pack: the elements are adjacent and aligned, and count is whole packs
//   narrow  a b a b a b a b   one access an element, at any step
#include "kernels/dialect/wide.cl"

typedef struct {
  bool wide;
  int items;
  int item;
  int count;
} Share;

INLINE Share MakeShare(bool wide, int items, int item, int count) {
  Share share;
  share.wide = wide;
  share.items = items;
  share.item = item;
  share.count = count;
  return share;
}

INLINE bool AllowsWide(GLOBAL const Storage* first, Index step) { return step == 1 && IsWideAligned(first); }

// The work-item's first element, and how far from it element `e` of its pack number `pack` is.
INLINE int ShareStart(Share share) { return share.wide ? share.item * WIDE : share.item; }
INLINE int ShareDistance(Share share, int pack, int e) {
  return share.wide ? pack * share.items * WIDE + e : (pack * WIDE + e) * share.items;
}

INLINE bool IsInShare(Share share, int pack, int e) {
  return ShareDistance(share, pack, e) < share.count - ShareStart(share);
}

// The bits of a Wide. Elements past the count are `filler`, as all are unless `reads`.
INLINE WideBits LoadPack(bool reads, GLOBAL const Storage* first, Index step, Share share, int pack, Storage filler) {
  Wide wide;
  UNROLL
  for (int e = 0; e < WIDE; ++e) wide.at[e] = filler;
  if (share.wide) {
    first += ShareStart(share);
    if (reads && IsInShare(share, pack, 0)) wide.bits = GLOBAL_BITS(first + ShareDistance(share, pack, 0));
    return wide.bits;
  }
  first += (ShareStart(share) + ShareDistance(share, pack, 0)) * step;
  UNROLL
  for (int e = 0; e < WIDE; ++e, first += share.items * step) {
    if (reads && IsInShare(share, pack, e)) wide.at[e] = *first;
  }
  return wide.bits;
}

INLINE void StorePack(GLOBAL Storage* first, Index step, Share share, int pack, Wide wide) {
  if (share.wide) {
    first += ShareStart(share);
    if (IsInShare(share, pack, 0)) StoreBits(first + ShareDistance(share, pack, 0), wide.bits);
    return;
  }
  first += (ShareStart(share) + ShareDistance(share, pack, 0)) * step;
  UNROLL
  for (int e = 0; e < WIDE; ++e, first += share.items * step) {
    if (IsInShare(share, pack, e)) *first = wide.at[e];
  }
}
