// Formats are decoded in parts of 16 neighbouring elements. With VECTORS, on a CPU, Ints and Floats hold a whole part.
// With WORDS, for tensor cores, the bytes of Ints are elements 2 lane, 2 lane + 8 and those after them, and come from
// local memory. Otherwise they hold the one element that `lane` names, and unrolling merges the lanes' loads. With
// PAIRED, blocks start at even addresses.
#include "kernels/dialect/element.cl"

#define PART 16

#ifndef PAIRED
#define PAIRED 0
#endif
#if WORDS
#define STORED LOCAL
#define EACH(byte) ((byte)*0x01010101u)
#else
#define STORED GLOBAL
#define EACH(byte) (byte)
#endif

// `first` is an even distance into a block, or else the block is not PAIRED.
INLINE int ByteAt(STORED const uchar* first, uint index) {
#if PAIRED && !VECTORS
  return ((STORED const ushort*)first)[index / 2] >> index % 2 * 8 & 255;
#else
  return first[index];
#endif
}

INLINE uint PairAt(STORED const uchar* first) {
  return PAIRED ? *(STORED const ushort*)first : first[0] + first[1] * 256u;
}

// number - zero, for a number from 0 to 255. As the low bits of 2^23 it needs no conversion, which a GPU does at a
// fraction of the rate at which it adds.
INLINE float NumberLess(int number, int zero) { return FloatOfBits(0x4b000000 | number) - (8388608.0f + zero); }

#if WORDS
typedef uint Ints;

INLINE Ints BytesAt(STORED const uchar* first, int lane) {
  return PairAt(first + 2 * lane) + PairAt(first + 2 * lane + 8) * 65536u;
}
#elif VECTORS
typedef int16 Ints;
typedef float16 Floats;
#define PART_STEPS 1
#define FloatsOfBits as_float16

typedef struct __attribute__((packed)) {
  uchar16 bytes;
} PartBytes;
INLINE Ints BytesAt(GLOBAL const uchar* first, int lane) {
  return convert_int16(((GLOBAL const PartBytes*)first)->bytes);
}

INLINE float LaneOf(Floats all, int lane) {
  float lanes[PART];
  vstore16(all, 0, lanes);
  return lanes[lane];
}

INLINE Floats Less(Ints number, int zero) {
  return zero == 0 ? convert_float16(number) : FloatsOfBits(0x4b000000 | number) - (8388608.0f + zero);
}

#define FOLD(Combine, name)                          \
  INLINE float name(Floats all) {                    \
    const float8 eight = Combine(all.lo, all.hi);    \
    const float4 four = Combine(eight.lo, eight.hi); \
    const float2 two = Combine(four.lo, four.hi);    \
    return Combine(two.x, two.y);                    \
  }
#define PLUS(a, b) ((a) + (b))
FOLD(PLUS, SumOfLanes)
FOLD(MAX, GreatestLane)
#else
typedef int Ints;
typedef float Floats;
#define PART_STEPS PART
#define FloatsOfBits FloatOfBits

#define BytesAt ByteAt
#define Less NumberLess
#define GreatestLane(value) (value)
#endif

INLINE float HalfAt(STORED const uchar* first) {
  const ushort bits = PairAt(first);
#if VECTORS
  // PoCL uses the processor's conversion only for vectors.
  const ushort4 four = (ushort4)(bits, 0, 0, 0);
  return vload_half4(0, (const half*)&four).x;
#else
  return HalfToFloat(bits);
#endif
}
