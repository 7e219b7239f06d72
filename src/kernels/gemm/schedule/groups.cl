// A kernel begins with ENTER_PRODUCT, and then takes WORK_ITEM for its group's number. A persistent one begins with
// START_ITEMS, asks HAS_ITEM of each of its rising numbers, and takes ITEM_IN_PRODUCT for that.
//
// With GROUPED, each member of the batch computes only its own range of D's columns, which ends where `ends` says.
// These find the member that a number falls to, and describe that member's part as `p`. A launch has enough groups for
// any ranges, and one that is left over returns.
#include "kernels/gemm/product.cl"

#if GROUPED
typedef struct {
  int member;
  uint first_item;
} Range;

INLINE bool ReachRange(Gemm* p, Range* range, uint item, int tile_n, const struct GroupArguments groups,
                       GLOBAL const int* ends) {
  while (item - range->first_item >= p->tiles) {
    range->first_item += p->tiles;
    if (++range->member == p->batch) return false;
    const Index at = groups.offset + range->member * groups.step;
    const Index given = groups.is_wide ? ((GLOBAL const Index*)ends)[at] : ends[at];
    p->first_column = (int)p->n;
    p->n = (int)MIN(MAX(given, p->first_column), groups.columns);
    p->tiles_n = CEIL_DIV((uint)(p->n - p->first_column), (uint)tile_n);
    p->tiles = p->tiles_n * p->tiles_m;
  }
  return true;
}

#define START_ITEMS()    \
  Range range = {-1, 0}; \
  p.n = p.tiles = 0
#define HAS_ITEM(item, tile_n) ReachRange(&p, &range, item, tile_n, groups, ends)
#define ITEM_IN_PRODUCT(item) ((item)-range.first_item + range.member * p.tiles)
#define ENTER_PRODUCT(tile_n) \
  START_ITEMS();              \
  if (!HAS_ITEM(GroupId(), tile_n)) return
#define FIRST_COLUMN(p) (p).first_column
#else
#define START_ITEMS()
#define HAS_ITEM(item, tile_n) ((item) < p.tiles * p.splits * (uint)p.batch)
#define ITEM_IN_PRODUCT(item) (item)
#define ENTER_PRODUCT(tile_n)
#define FIRST_COLUMN(p) 0
#endif
#define WORK_ITEM ITEM_IN_PRODUCT(GroupId())
