// Reads one line of a factor, along k, as floats. It takes FORMAT, BLOCK and BLOCK_BYTES for the factor that DecodeAt
// reads. One that has no blocks counts as having some of 32 elements.
#include "kernels/batch/member.cl"
#include "kernels/gemm/formats/arguments.h"
#include "kernels/gemm/formats/blocks.cl"
#include "kernels/gemm/formats/float8.cl"

#define SCALED_DEPTH 128
#define BYTES_OF(type) ((type) == ELEMENT_FLOAT ? 4 : (type) == ELEMENT_HALF || (type) == ELEMENT_BFLOAT16 ? 2 : 1)

typedef struct {
  GLOBAL const uchar* first;
  Index step;                  // In bytes.
  GLOBAL const float* scales;  // Null if there are none.
  Index scale_step;
} Line;

typedef struct {
  GLOBAL const uchar* memory;
  GLOBAL const float* scales;
  Index ld;
  bool k_major;
} Factor;

// One member of a batch.
INLINE Factor FactorAt(int type, GLOBAL const void* memory, const struct Placement place, bool k_major,
                       GLOBAL const float* scales, const struct BlockScaleArguments blocks, bool listed,
                       GLOBAL const Index* list, Index member) {
  Factor factor;
  factor.memory = (GLOBAL const uchar*)memory + MemberOffset(place, listed, list, member) * BYTES_OF(type);
  factor.scales = IS_FLOAT8(type) && blocks.are_given ? scales + MemberOffset(blocks.place, listed, list, member) : 0;
  factor.ld = place.ld * BYTES_OF(type);
  factor.k_major = k_major;
  return factor;
}

INLINE void PlaceLine(Line* line, int type, const Factor factor, const struct BlockScaleArguments blocks,
                      Index number) {
  line->first = factor.memory + number * (factor.k_major ? factor.ld : BYTES_OF(type));
  line->step = factor.k_major ? BYTES_OF(type) : factor.ld;
  line->scales = factor.scales ? factor.scales + ((blocks.first_line + number) >> blocks.shift) * blocks.place.ld : 0;
  line->scale_step = blocks.k_step;
}

#if VECTORS
// The bits of a part's elements, and zeros from `count` on.
INLINE Ints BitsAt(int type, GLOBAL const uchar* first, Index step, int lane, Index count) {
  if (step == BYTES_OF(type) && count >= PART) {
    if (BYTES_OF(type) == 1) return BytesAt(first, lane);
    return BYTES_OF(type) == 2 ? convert_int16(vload16(0, (GLOBAL const ushort*)first))
                               : vload16(0, (GLOBAL const int*)first);
  }
  int bits[PART];
  NO_UNROLL
  for (int i = 0; i < PART; ++i, first += step) {
    bits[i] = i >= count            ? 0
              : BYTES_OF(type) == 1 ? *first
              : BYTES_OF(type) == 2 ? *(GLOBAL const ushort*)first
                                    : *(GLOBAL const int*)first;
  }
  return vload16(0, bits);
}

INLINE Floats HalvesToFloats(Ints bits) {
  const ushort16 stored = convert_ushort16(bits);
  return vload_half16(0, (const half*)&stored);
}
#else
// Past the end it reads the last element. Behind a branch, each load would wait for the one before.
INLINE Ints BitsAt(int type, GLOBAL const uchar* first, Index step, int lane, Index count) {
  const int last = (int)MIN(count - 1, PART);
  first += MIN(lane, last) * step;
  const int bits = BYTES_OF(type) == 1   ? *first
                   : BYTES_OF(type) == 2 ? *(GLOBAL const ushort*)first
                                         : *(GLOBAL const int*)first;
  return lane <= last ? bits : 0;
}
#define HalvesToFloats HalfToFloat
#endif

// The part from `start` of a line without blocks, which has at least one element. Zeros follow its last.
INLINE Floats ElementsAt(int type, const Line line, Index start, int lane, Index k) {
  const Ints bits = BitsAt(type, line.first + start * line.step, line.step, lane, k - start);
  if (type == ELEMENT_FLOAT) return FloatsOfBits(bits);
  if (type == ELEMENT_BFLOAT16) return FloatsOfBits(bits << 16);
  if (type == ELEMENT_HALF) return HalvesToFloats(bits);
  const Floats value = Float8ToFloat(type, bits);
  if (!line.scales) return value;
  // An infinite scale must leave the zeros as they are.
  return bits == 0 ? value : value * line.scales[MIN(start, k - 1) / SCALED_DEPTH * line.scale_step];
}

#if STAGED
typedef LOCAL const uchar* FormatLine;
#define BlockAt(line, block) ((line) + (block)*BLOCK_BYTES)
#else
typedef Line FormatLine;
#define BlockAt(line, block) ((line).first + (block)*BLOCK_BYTES)
#endif

// A part of a line of FORMAT. The block starts below k.
INLINE Floats DecodeAt(const FormatLine line, Index block, uint part, int lane, Index k) {
#if BLOCK_BYTES != 0
  STORED const uchar* const first = BlockAt(line, block);
#if VECTORS
  return ScaleOf(first, part) * Less(CodesOf(first, part, 0), ZERO_CODE) - MinimumOf(first, part);
#else
  return WeightOf(CodesOf(first, part, lane / 4), lane % 4, ScaleOf(first, part), MinimumOf(first, part));
#endif
#else
  return ElementsAt(FORMAT, line, block * BLOCK + part * PART, lane, k);
#endif
}
