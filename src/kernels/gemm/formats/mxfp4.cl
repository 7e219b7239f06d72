// MXFP4: an exponent, then nibbles in the order of Q4_0. Each is a sign and one of eight magnitudes, which doubled are
// 0, 1, 2, 3, 4, 6, 8 and 12.
#include "kernels/gemm/formats/lanes.cl"

#if FORMAT == ELEMENT_MXFP4
#define ZERO_CODE 12
#if WORDS
// Those of the lowest four nibbles. One with its top bit set takes a 0 from these tables.
INLINE uint CodesOfNibbles(uint nibbles) {
  return Permute(0x0f0e0d0c, 0x18141210, nibbles) | Permute(0x090a0b0c, 0x00040608, nibbles ^ 0x8888);
}
INLINE Ints CodesOf(STORED const uchar* block, uint part, int lane) {
  const uint nibbles = BytesAt(block + 1, lane);
  return Permute(CodesOfNibbles(nibbles), CodesOfNibbles(nibbles >> 16), 0x6420 + 0x1111 * part);
}
#else
INLINE Ints CodesOf(STORED const uchar* block, uint part, int lane) {
  const Ints nibble = BytesAt(block + 1, lane) >> (int)(4 * part);
  const Ints magnitude = (Ints)(int)0xc8643210 >> (nibble << 2 & 28) & 15;
  return (nibble & 8) != 0 ? ZERO_CODE - magnitude : ZERO_CODE + magnitude;
}
#endif

// 2^(exponent - 128).
INLINE float ScaleOf(STORED const uchar* block, uint part) {
  const uint exponent = block[0];
  return FloatOfBits(exponent < 2 ? 0x00200000u << exponent : (exponent - 1) << 23);
}
#endif
