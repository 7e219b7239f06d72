// Cuts a panel of A and of B into pieces. A group takes one block, by way of local memory.
#include "kernels/dialect/ptx_sm80.cl"
#include "kernels/gemm/pieces/block.cl"
#include "kernels/gemm/product.cl"

#define PITCH (kBlockDepth + 1)
#define WARPS (GROUP_SIZE / 32)

// What is left of an operand from a block's corner.
typedef struct {
  GLOBAL const Value* corner;
  Index ld;
  int lines, depth;
  bool conjugate;
} Source;

// Zeros follow the operand's edges. `is_a` and `k_major` are constants.
INLINE void StageBlock(LOCAL float* staged, const Source source, bool is_a, bool k_major) {
  const int lines = is_a ? PIECE_ROWS : kBlockLines;
  const int length = k_major ? PIECE_DEPTH : lines;
  const int gap = GROUP_SIZE / length;
  const int position = LocalId() % length;
  const int first = LocalId() / length;
  const int left = position < (k_major ? source.depth : source.lines) ? (k_major ? source.lines : source.depth) : 0;
  GLOBAL const Value* from = source.corner + (first * source.ld + position);
  Value values[kBlockLines * PIECE_DEPTH / GROUP_SIZE];
  UNROLL
  for (int pass = 0; pass < lines * PIECE_DEPTH / GROUP_SIZE; ++pass, from += gap * source.ld) {
    values[pass] = first + pass * gap < left ? *from : Zero();
  }
  UNROLL
  for (int pass = 0; pass < lines * PIECE_DEPTH / GROUP_SIZE; ++pass) {
    const int line = k_major ? first + pass * gap : position;
    const int k = k_major ? position : first + pass * gap;
    const Value value = ConjugateIf(source.conjugate, values[pass]);
    if (!IS_COMPLEX) {
      staged[line * PITCH + k] = RealPart(value);
      continue;
    }
    LOCAL float* const to = staged + (is_a ? 2 : 1) * line * PITCH + 2 * k;
    to[0] = RealPart(value);
    to[1] = is_a ? -ImaginaryPart(value) : ImaginaryPart(value);
    if (!is_a) continue;
    to[PITCH] = ImaginaryPart(value);
    to[PITCH + 1] = RealPart(value);
  }
}

// Returns the nearest pieces of two neighbours, and leaves them what remains.
INLINE uint TakePieces(float* pair) {
  const uint pieces = PackPair(HAS_LINE_SCALES ? ELEMENT_HALF : ELEMENT_BFLOAT16, pair[0], pair[1]);
  pair[0] -= HAS_LINE_SCALES ? HalfToFloat(pieces) : FloatOfBits(pieces << 16);
  pair[1] -= HAS_LINE_SCALES ? HalfToFloat(pieces >> 16) : FloatOfBits(pieces & 0xffff0000);
  return pieces;
}

// Brings the greatest of a line, which eight lanes share, just under half's limit. Returns the factor that undoes it.
INLINE float ScaleLine(float* values, uint most) {
  UNROLL
  for (int distance = 1; distance < 8; distance *= 2) {
    uint other;
    asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, 0xffffffff;" : "=r"(other) : "r"(most), "r"(distance));
    most = MAX(most, other);
  }
  const uint exponent = MAX(most >> 23, 15) - 14;
  UNROLL
  for (int e = 0; e < 8; ++e) values[e] *= FloatOfBits((254 - exponent) << 23);
  return FloatOfBits(exponent << 23);
}

// Returns the range of the warp's elements.
INLINE uint WriteBlock(GLOBAL uchar* block, LOCAL const float* staged, bool is_a) {
  const uint chunk = LocalId() % 8;
  // Less one, a zero counts as the greatest of all.
  uint most = 0, least = ~0u;
  UNROLL
  for (uint line = LocalId() / 8, pass = 0; pass < kBlockLines * 8 / GROUP_SIZE; ++pass, line += GROUP_SIZE / 8) {
    const uint row = is_a ? RowInLine(line) : line;
    float values[8];
    uint own_most = 0;
    UNROLL
    for (int e = 0; e < 8; ++e) {
      values[e] = staged[row * PITCH + 8 * chunk + e];
      const uint magnitude = BitsOfFloat(values[e]) & 0x7fffffff;
      own_most = MAX(own_most, magnitude);
      least = MIN(least, magnitude - 1);
    }
    most = MAX(most, own_most);
    if (HAS_LINE_SCALES) {
      const float scale = ScaleLine(values, own_most);
      if (chunk == 0) ((GLOBAL float*)(block + PIECES * kPlaneBytes))[row] = scale;
    }
    UNROLL
    for (int piece = 0; piece < PIECES; ++piece) {
      WideBits bits;
      bits.x = TakePieces(values);
      bits.y = TakePieces(values + 2);
      bits.z = TakePieces(values + 4);
      bits.w = TakePieces(values + 6);
      StoreBits(block + (HIGH + piece) % PIECES * kPlaneBytes + line * 128 + (chunk ^ line % 8) * 16, bits);
    }
  }
  return GreatestInWarp(most >> 23) | GreatestInWarp(255 - MIN(least >> 23, 255)) << 8;
}

KERNEL void CutPieces(const Gemm p, const Pieces pieces, GLOBAL const Value* RESTRICT a, GLOBAL const Value* RESTRICT b,
                      GLOBAL const Index* RESTRICT list, GLOBAL uchar* scratch) {
  AwaitEarlierKernels();
  SHARED float staged[kBlockLines * PITCH];
  SHARED uint ranges[WARPS];
  const uint a_groups = pieces.a_copies * pieces.a_strips * pieces.panel_blocks;
  const bool is_a = GroupId() < a_groups;
  const bool k_major = is_a ? p.a_k_major : p.b_k_major;
  const uint strips = is_a ? pieces.a_strips : pieces.b_strips;
  const uint number = GroupId() - (is_a ? 0 : a_groups);
  const uint member = number / (strips * pieces.panel_blocks);
  const uint within = number % (strips * pieces.panel_blocks);
  // Neighbouring groups read neighbouring memory.
  const int block = pieces.first_block + (k_major ? within % pieces.panel_blocks : within / strips);
  const int line = (k_major ? within / pieces.panel_blocks : within % strips) * (is_a ? PIECE_ROWS : kBlockLines);
  const int k = block * PIECE_DEPTH;
  const int strip = is_a ? StripOfA(pieces, member, line) : StripOfB(pieces, member, line);
  GLOBAL uint* const range = (GLOBAL uint*)scratch + ((Index)strip * pieces.blocks + block);
  if (is_a && p.a_triangle != 0 && p.a_triangle * ((k & -p.a_block) - (line & -p.a_block)) >= 0) {
    if (LocalId() == 0) *range = 0;
    return;
  }

  const Index ld = is_a ? p.a.ld : p.b.ld;
  GLOBAL const Value* const matrix =
      is_a ? a + MemberOffset(p.a, p.listed, list, member) : b + MemberOffset(p.b, p.listed, list, member);
  const Source source = {matrix + (k_major ? line * ld + k : k * ld + line), ld, (int)(is_a ? p.m : p.n) - line,
                         (int)p.k - k, (is_a ? p.conjugate_a : p.conjugate_b) != 0};
  if (IS_COMPLEX && is_a) {
    k_major ? StageBlock(staged, source, true, true) : StageBlock(staged, source, true, false);
  } else {
    k_major ? StageBlock(staged, source, false, true) : StageBlock(staged, source, false, false);
  }
  Barrier();
  const uint warps_range = WriteBlock(scratch + BlockStart(pieces, strip, block), staged, is_a);
  if (LocalId() % 32 == 0) ranges[LocalId() / 32] = warps_range;
  Barrier();
  if (LocalId() >= 32) return;
  const uint own = ranges[LocalId() % WARPS];
  const uint whole = GreatestInWarp(own & 255) | GreatestInWarp(own >> 8) << 8;
  if (LocalId() == 0) *range = whole;
}
