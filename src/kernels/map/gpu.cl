// An operation by element on a GPU. A work-item takes PACKS packs of each operand and ends.
#include "kernels/dialect/share.cl"
#include "kernels/map/operation.cl"

// All loads come before the first store, so they are in flight together though the operands may be the same.
INLINE void MapPacks(const struct MapArguments p, const Line* line, Share share, int first_pack, int packs) {
  const Storage zero = ToStorage(Zero());
  Wide x[PACKS], y[PACKS], z[PACKS];
  UNROLL
  for (int i = 0; i < PACKS; ++i) {
    if (i >= packs) break;
    x[i].bits = LoadPack(line->reads_x, line->x, p.x.step, share, first_pack + i, zero);
    y[i].bits = LoadPack(line->reads_y, line->y, p.y.step, share, first_pack + i, zero);
    z[i].bits = LoadPack(line->reads_z, line->z, p.z.step, share, first_pack + i, zero);
  }
  UNROLL
  for (int i = 0; i < PACKS; ++i) {
    if (i >= packs) break;
    UNROLL
    for (int e = 0; e < WIDE; ++e) Apply(line, &x[i].at[e], &y[i].at[e], &z[i].at[e]);
    if (WRITES_X) StorePack(line->x, p.x.step, share, first_pack + i, x[i]);
    if (WRITES_Y) StorePack(line->y, p.y.step, share, first_pack + i, y[i]);
    if (WRITES_Z) StorePack(line->z, p.z.step, share, first_pack + i, z[i]);
  }
}

// Most calls are PLAIN: one line of adjacent elements, and no table. Knowing that halves a work-item's instructions.
INLINE void Simplify(struct MapArguments* p) {
  p->lines = p->line_groups = p->group_lines = 1;
  p->x.step = p->y.step = p->z.step = 1;
  p->has_table = 0;
  p->chunk = GROUP_SIZE * PACKS * WIDE;
}

KERNEL void Map(const struct MapArguments given, SCALAR(alpha), SCALAR(beta), GLOBAL Storage* x, GLOBAL Storage* y,
                GLOBAL Storage* z, GLOBAL const Value* table) {
  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  struct MapArguments p = given;
  if (PLAIN) Simplify(&p);
  const uint chunk = p.line_groups == 1 ? GroupId() : GroupId() / p.line_groups;
  const Index index =
      PLAIN ? 0 : (Index)(GroupId() - chunk * p.line_groups) * p.group_lines + (LocalId() >> p.line_items_log2);
  const Index start = (Index)chunk * p.chunk;
  Line line;
  if (index >= p.lines || !FindLine(p, alpha, beta, x, y, z, table, index, start, &line)) return;

  const int items = PLAIN ? GROUP_SIZE : 1 << p.line_items_log2;
  const int item = LocalId() & (items - 1);
  const int count = MIN(p.length - start, p.chunk);
  if (count % WIDE == 0 && AllowsWide(line.x, p.x.step) && AllowsWide(line.y, p.y.step) &&
      (!WRITES_Z || AllowsWide(line.z, p.z.step))) {
    MapPacks(p, &line, MakeShare(true, items, item, count), 0, PACKS);
    return;
  }
  // Single elements take a register each, and more in flight would cost the wide path its occupancy.
  const int packs = IS_NARROW || WRITES_X || WRITES_Z ? 1 : PACKS;
  NO_UNROLL
  for (int pack = 0; pack < PACKS; pack += packs) MapPacks(p, &line, MakeShare(false, items, item, count), pack, packs);
}
