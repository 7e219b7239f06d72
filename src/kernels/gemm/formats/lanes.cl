// Formats are decoded in parts of 16 neighbouring elements. With VECTORS, on a CPU, Ints and Floats hold a whole part.
// Otherwise they hold the one element that `lane` names, and unrolling merges the lanes' loads. With PAIRED, bytes are
// loaded in aligned pairs.
#include "kernels/dialect/element.cl"

#define PART 16

#if VECTORS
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

INLINE Ints BytesAt(GLOBAL const uchar* first, int lane) {
#if PAIRED
  return ((GLOBAL const ushort*)first)[lane / 2] >> lane % 2 * 8 & 255;
#else
  return first[lane];
#endif
}

#define LaneOf(value, lane) (value)
#define GreatestLane(value) (value)
#endif

// number - zero, for a number from 0 to 255. As the low bits of 2^23 it needs no conversion, which a GPU does at a
// fraction of the rate at which it adds.
INLINE Floats Less(Ints number, int zero) {
#if VECTORS
  if (zero == 0) return convert_float16(number);
#endif
  return FloatsOfBits(0x4b000000 | number) - (8388608.0f + zero);
}

INLINE float HalfAt(GLOBAL const uchar* first) {
#if PAIRED
  const ushort bits = *(GLOBAL const ushort*)first;
#else
  const ushort bits = first[0] | first[1] << 8;
#endif
#if VECTORS
  // PoCL uses the processor's conversion only for vectors.
  const ushort4 four = (ushort4)(bits, 0, 0, 0);
  return vload_half4(0, (const half*)&four).x;
#else
  return HalfToFloat(bits);
#endif
}
