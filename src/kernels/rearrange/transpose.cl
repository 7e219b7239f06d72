// B = alpha A^T through a tile of SIDE x SIDE in local memory, so that both matrices are accessed along their lines.
// With ADDS it adds beta times a third matrix, which may be B.
#include "kernels/dialect/scalar.cl"
#include "kernels/dialect/share.cl"
#include "kernels/rearrange/transpose_arguments.h"

// An odd number of words, so that the elements of a column lie in different banks.
#define PITCH (SIDE + MAX(4 / STORAGE_BYTES, 1))
// The work-items that share a line of the tile, and the lines that the group so covers at once.
#define LINE_ITEMS MIN(SIDE / WIDE, GROUP_SIZE)
#define LINE_PACKS (SIDE / WIDE / LINE_ITEMS)
#define GROUP_LINES (GROUP_SIZE / LINE_ITEMS)
#define PACKS (SIDE / GROUP_LINES * LINE_PACKS)
// The packs that a work-item has in flight.
#define DEPTH MIN(PACKS, 4)

INLINE int LineOfPack(int pack) { return LocalId() / LINE_ITEMS + pack / LINE_PACKS * GROUP_LINES; }

INLINE Share LineShare(bool wide, int count) { return MakeShare(wide, LINE_ITEMS, LocalId() % LINE_ITEMS, count); }

INLINE bool IsWideTile(GLOBAL const Storage* first, Index ld, int count) {
  return AllowsWide(first, 1) && ld % WIDE == 0 && count % WIDE == 0;
}

INLINE void ReadTile(GLOBAL const Storage* a, Index ld, Share share, int lines, LOCAL Storage* tile) {
  NO_UNROLL
  for (int first = 0; first < PACKS; first += DEPTH) {
    Wide packs[DEPTH];
    UNROLL
    for (int i = 0; i < DEPTH; ++i) {
      const int line = LineOfPack(first + i);
      packs[i].bits = LoadPack(line < lines, a + line * ld, 1, share, (first + i) % LINE_PACKS, ToStorage(Zero()));
    }
    UNROLL
    for (int i = 0; i < DEPTH; ++i) {
      LOCAL Storage* line = tile + LineOfPack(first + i) * PITCH + ShareStart(share);
      UNROLL
      for (int e = 0; e < WIDE; ++e) line[ShareDistance(share, (first + i) % LINE_PACKS, e)] = packs[i].at[e];
    }
  }
}

INLINE void WriteTile(const struct TransposeArguments p, GLOBAL Storage* b, Share share, int lines,
                      LOCAL const Storage* tile, Value alpha, Value beta, GLOBAL const Storage* addend) {
  const bool only_moves = !ADDS && RealPart(alpha) == 1 && ImaginaryPart(alpha) == 0 && !p.conjugate;
  for (int pack = 0; pack < PACKS; ++pack) {
    const int line = LineOfPack(pack);
    if (line >= lines) break;
    Wide wide;
    wide.bits =
        LoadPack(ADDS && !IsZero(beta), addend + line * p.addend_ld, 1, share, pack % LINE_PACKS, ToStorage(Zero()));
    UNROLL
    for (int e = 0; e < WIDE; ++e) {
      const Storage moved = tile[(ShareStart(share) + ShareDistance(share, pack % LINE_PACKS, e)) * PITCH + line];
      Value value = IsZero(alpha) ? Zero() : Scale(alpha, ConjugateIf(p.conjugate, ToValue(moved)));
      if (ADDS) value = Add(value, Scale(beta, ConjugateIf(p.conjugate_addend, ToValue(wide.at[e]))));
      wide.at[e] = only_moves ? moved : ToStorage(value);
    }
    StorePack(b + line * p.b_ld, 1, share, pack % LINE_PACKS, wide);
  }
}

KERNEL void Transpose(const struct TransposeArguments p, SCALAR(alpha), GLOBAL const Storage* a, GLOBAL Storage* b,
                      SCALAR(beta), GLOBAL const Storage* addend) {
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  SHARED Storage tile[SIDE * PITCH];
  const uint member = GroupId() / p.tiles;
  const uint own = GroupId() % p.tiles;
  const Index position = (Index)(own % p.line_tiles) * SIDE;
  const Index line = (Index)(own / p.line_tiles) * SIDE;
  const int length = MIN(p.length - position, SIDE);
  const int lines = MIN(p.lines - line, SIDE);
  a += p.a_offset + member * p.a_stride + line * p.a_ld + position;
  b += p.b_offset + member * p.b_stride + position * p.b_ld + line;
  addend += p.addend_offset + position * p.addend_ld + line;

  if (IsWideTile(a, p.a_ld, length)) {
    ReadTile(a, p.a_ld, LineShare(true, length), lines, tile);
  } else {
    ReadTile(a, p.a_ld, LineShare(false, length), lines, tile);
  }
  Barrier();
  if (IsWideTile(b, p.b_ld, lines) && (!ADDS || IsWideTile(addend, p.addend_ld, lines))) {
    WriteTile(p, b, LineShare(true, lines), length, tile, alpha, beta, addend);
  } else {
    WriteTile(p, b, LineShare(false, lines), length, tile, alpha, beta, addend);
  }
}
