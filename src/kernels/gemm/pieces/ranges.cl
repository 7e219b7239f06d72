// Which tiles are left to the spare kernel. Pieces and their products have only float's range, so they serve where no
// element is infinite, no number or tiny, and no product comes near overflow or underflow.
//
// A block's range holds the greatest exponent field of its elements, and above that 255 less the least of those that
// are not 0.
#include "kernels/dialect/element.cl"
#include "kernels/gemm/pieces/arguments.h"

typedef struct PieceArguments Pieces;

// A complex element of A is a real matrix of 2 x 2, and one of B a column of two.
#define PIECE_ROWS (kBlockLines / (IS_COMPLEX ? 2 : 1))
#define PIECE_DEPTH (kBlockDepth / (IS_COMPLEX ? 2 : 1))

INLINE int StripOfA(const Pieces s, uint member, Index row) {
  return (s.a_copies > 1 ? member : 0) * s.a_strips + (uint)row / PIECE_ROWS;
}
INLINE int StripOfB(const Pieces s, uint member, Index column) {
  return s.a_copies * s.a_strips + (s.b_copies > 1 ? member : 0) * s.b_strips + (uint)column / kBlockLines;
}

INLINE uint GreatestInWarp(uint value) {
  asm volatile("redux.sync.max.u32 %0, %0, 0xffffffff;" : "+r"(value));
  return value;
}

// For a whole warp, from all blocks that have been cut so far. The tile starts within D.
INLINE bool IsExceptional(const Pieces s, GLOBAL const uchar* scratch, uint member, Index row, Index column) {
  if (s.blocks == 0) return true;
  GLOBAL const uint* const ranges = (GLOBAL const uint*)scratch;
  GLOBAL const uint* const of_a = ranges + (Index)StripOfA(s, member, row) * s.blocks;
  GLOBAL const uint* const of_b = ranges + (Index)StripOfB(s, member, column) * s.blocks;
  uint a_most = 0, a_least = 0, b_most = 0, b_least = 0;
#pragma unroll 4
  for (int block = LocalId() % 32; block < s.first_block + s.panel_blocks; block += 32) {
    a_most = MAX(a_most, of_a[block] & 255);
    a_least = MAX(a_least, of_a[block] >> 8);
    b_most = MAX(b_most, of_b[block] & 255);
    b_least = MAX(b_least, of_b[block] >> 8);
  }
  const int high[2] = {(int)GreatestInWarp(a_most) - 127, (int)GreatestInWarp(b_most) - 127};
  const int low[2] = {128 - (int)GreatestInWarp(a_least), 128 - (int)GreatestInWarp(b_least)};
  // A first piece may round up, and a last must be normal. Sums have up to 2^32 terms.
  return MAX(high[0], high[1]) > 126 || MIN(low[0], low[1]) < -102 || high[0] + high[1] > 92 || low[0] + low[1] < -92;
}

// The spare kernel begins with this. Its tiles lie within those of the pieces' main loop.
#if SPARE
#define LEAVE_USUAL_TILE(work)                                                                                     \
  if (work.row >= p.m || work.column >= p.n || !IsExceptional(pieces, scratch, work.batch, work.row, work.column)) \
  return
#else
#define LEAVE_USUAL_TILE(work)
#endif
