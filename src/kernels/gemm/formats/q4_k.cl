// Q4_K: eight runs of 32 weights. Two halves scale the runs' own scales and minimums, which have 6 bits each and fill
// the next 12 bytes. Two runs share 32 bytes, as their low and their high nibbles.
#include "kernels/gemm/formats/lanes.cl"

#if FORMAT == ELEMENT_Q4_K
INLINE Floats DecodePart(GLOBAL const uchar* block, uint part, int lane) {
  const uint run = part / 2;
  const int early_scale = block[4 + run % 4];
  const int early_minimum = block[8 + run % 4];
  const int nibbles = block[12 + run % 4];
  // The last four have their low bits in the last 4 bytes, and their high ones on top of the first four's.
  const int scale = run < 4 ? early_scale & 63 : (nibbles & 15) | (early_scale >> 6 << 4);
  const int minimum = run < 4 ? early_minimum & 63 : (nibbles >> 4) | (early_minimum >> 6 << 4);
  const Ints nibble = BytesAt(block + 16 + run / 2 * 32 + part % 2 * PART, lane) >> (int)(run % 2 * 4) & 15;
  return HalfAt(block) * scale * Less(nibble, 0) - HalfAt(block + 2) * minimum;
}
#endif
