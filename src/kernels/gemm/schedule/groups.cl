// A kernel begins with ENTER_PRODUCT, and then takes WORK_ITEM for its group's number.
//
// With GROUPED, each member of the batch computes only its own range of D's columns, which ends where `ends` says. The
// launch has enough groups for any ranges. ENTER_PRODUCT finds the member that this group falls to, and describes that
// member's part as `p`; a group that is left over returns.
#include "kernels/gemm/product.cl"

#if GROUPED
INLINE bool EnterRange(Gemm* p, uint* item, int tile_n, const struct GroupArguments groups, GLOBAL const int* ends) {
  int begin = 0;
  for (uint member = 0; member < p->batch; ++member) {
    const Index at = groups.offset + member * groups.step;
    const Index given = groups.is_wide ? ((GLOBAL const Index*)ends)[at] : ends[at];
    const int end = (int)MIN(MAX(given, begin), groups.columns);
    const uint tiles_n = CEIL_DIV((uint)(end - begin), (uint)tile_n);
    const uint tiles = tiles_n * p->tiles_m;
    if (*item < tiles) {
      p->first_column = begin;
      p->n = end;
      p->tiles_n = tiles_n;
      p->tiles = tiles;
      *item += member * tiles;
      return true;
    }
    *item -= tiles;
    begin = end;
  }
  return false;
}

#define ENTER_PRODUCT(tile_n) \
  uint work_item = GroupId(); \
  if (!EnterRange(&p, &work_item, tile_n, groups, ends)) return
#define WORK_ITEM work_item
#define FIRST_COLUMN(p) (p).first_column
#else
#define ENTER_PRODUCT(tile_n)
#define WORK_ITEM GroupId()
#define FIRST_COLUMN(p) 0
#endif
