// MXFP4: an exponent, then nibbles in the order of Q4_0. Each is a sign and one of eight magnitudes.
#include "kernels/gemm/formats/lanes.cl"

#if FORMAT == ELEMENT_MXFP4
INLINE Floats DecodePart(GLOBAL const uchar* block, uint part, int lane) {
  const uint exponent = block[0];
  // 2^(exponent - 128), since the magnitudes are doubled here: 0, 1, 2, 3, 4, 6, 8 and 12.
  const float scale = FloatOfBits(exponent < 2 ? 0x00200000u << exponent : (exponent - 1) << 23);
  const Ints nibble = BytesAt(block + 1, lane) >> (int)(4 * part);
  const Ints magnitude = (Ints)(int)0xc8643210 >> (nibble << 2 & 28) & 15;
  return Less(magnitude, 0) * FloatsOfBits((nibble & 8) << 28 | (int)BitsOfFloat(scale));
}
#endif
