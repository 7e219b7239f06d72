// Formats are decoded in parts of 16 neighbouring elements. With VECTORS, on a CPU, Codes, Ints and Floats hold a whole
// part. Otherwise Ints and Floats hold the one element that a `lane` names, and Codes is a word whose bytes are
// the four elements from 4 quarter. Without IN_FOURS they are elements 2 quarter, 2 quarter + 8 and those after them,
// as wgmma wants them. With STAGED, blocks lie in local memory. They start at multiples of BLOCK_ALIGNMENT: 1, 2 or 4.
#include "kernels/dialect/bytes.cl"

#define PART 16

#ifndef IN_FOURS
#define IN_FOURS 1
#endif
#ifndef BLOCK_ALIGNMENT
#define BLOCK_ALIGNMENT 1
#endif
#if STAGED
#define STORED LOCAL
#else
#define STORED GLOBAL
#endif

// `first` is an even distance into a block, or else blocks have no alignment.
INLINE uint PairAt(STORED const uchar* first) {
  return BLOCK_ALIGNMENT > 1 ? *(STORED const ushort*)first : first[0] + first[1] * 256u;
}

// The same for a multiple of 4 bytes. In local memory it may read the aligned word that follows.
INLINE uint WordAt(STORED const uchar* first, int number) {
#if BLOCK_ALIGNMENT == 1 && STAGED && NVIDIA_SM > 0
  const uint address = SharedAddress(first);
  LOCAL const uint* const words = (LOCAL const uint*)LocalAt(address & ~3u);
  return BytesFrom(words[number], words[number + 1], address);
#else
  first += 4 * number;
  return BLOCK_ALIGNMENT == 4 ? *(STORED const uint*)first : PairAt(first) + PairAt(first + 2) * 65536u;
#endif
}

#if VECTORS
typedef int16 Ints;
typedef int16 Codes;
typedef float16 Floats;
#define EACH(byte) (byte)
#define PART_STEPS 1
#define FloatsOfBits as_float16

typedef struct __attribute__((packed)) {
  uchar16 bytes;
} PartBytes;
INLINE Codes BytesAt(GLOBAL const uchar* first, int quarter) {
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
typedef uint Codes;
typedef float Floats;
#define EACH(byte) ((byte)*0x01010101u)
#define PART_STEPS PART
#define FloatsOfBits FloatOfBits

INLINE Codes BytesAt(STORED const uchar* first, int quarter) {
  return IN_FOURS ? WordAt(first, quarter) : PairAt(first + 2 * quarter) + PairAt(first + 2 * quarter + 8) * 65536u;
}

#define Less(number, zero) ByteLess(number, 0, zero)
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
