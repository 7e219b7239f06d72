// MXFP4: an exponent, then nibbles in the order of Q4_0. Each is a sign and one of eight magnitudes, which doubled are
// 0, 1, 2, 3, 4, 6, 8 and 12.
#include "kernels/gemm/formats/lanes.cl"

#if FORMAT == ELEMENT_MXFP4
// A vector's codes have room for a sign.
#define ZERO_CODE (VECTORS ? 0 : 12)
#define SCALE_BITS 1
#define HAS_FLOAT_CODES 1
#define NibblesOf(block, part, quarter) BytesAt((block) + 1, quarter)
#define NibblePlace(part) (int)(4 * (part))
#if NVIDIA_SM > 0
// Those of the lowest four nibbles. One with its top bit set takes a 0 from these tables.
INLINE uint CodesOfNibbles(uint nibbles) {
  return Permute(0x0f0e0d0c, 0x18141210, nibbles) | Permute(0x090a0b0c, 0x00040608, nibbles ^ 0x8888);
}
INLINE Codes CodesOf(STORED const uchar* block, uint part, int quarter) {
  const uint nibbles = NibblesOf(block, part, quarter);
  return Permute(CodesOfNibbles(nibbles), CodesOfNibbles(nibbles >> 16), 0x6420 + 0x1111 * part);
}
#elif VECTORS
INLINE Codes CodesOf(STORED const uchar* block, uint part, int quarter) {
  const Codes nibble = NibblesOf(block, part, quarter) >> NibblePlace(part);
  const Codes magnitude = (Codes)(int)0xc8643210 >> (nibble << 2 & 28) & 15;
  return (nibble & 8) != 0 ? -magnitude : magnitude;
}
#else
INLINE Codes CodesOf(STORED const uchar* block, uint part, int quarter) {
  const uint nibbles = NibblesOf(block, part, quarter) >> NibblePlace(part);
  const uint past_four = nibbles & (nibbles >> 2 & EACH(1)) * 3;
  const uint magnitudes = (nibbles & EACH(7)) + past_four + (past_four & past_four << 1);
  return EACH(ZERO_CODE) + magnitudes - 2 * (magnitudes & (nibbles >> 3 & EACH(1)) * 15);
}
#endif

// 2^(exponent - 128), of which the two least are subnormal.
INLINE float ScaleOf(STORED const uchar* block, uint part) {
  const int exponent = block[0];
  return FloatOfBits(max((exponent - 1) * 0x800000, (exponent + 1) * 0x200000));
}
#endif
