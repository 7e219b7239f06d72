// Q4_K: eight runs of 32 weights. Two halves scale the runs' own scales and minimums, which have 6 bits each and fill
// the next 12 bytes. Two runs share 32 bytes, as their low and their high nibbles.
#include "kernels/gemm/formats/lanes.cl"

#if FORMAT == ELEMENT_Q4_K
#define ZERO_CODE 0
#define HAS_MINIMUM 1
INLINE Ints CodesOf(STORED const uchar* block, uint part, int lane) {
  return BytesAt(block + 16 + part / 4 * 32 + part % 2 * PART, lane) >> (int)(part / 2 % 2 * 4) & EACH(15);
}

// The last four runs have their low bits in the last 4 bytes, and their high ones on top of the first four's.
INLINE float SixBitsOf(STORED const uchar* block, uint run, uint is_minimum) {
  const int early = ByteAt(block + 4 + 4 * is_minimum, run % 4);
  const int nibble = ByteAt(block + 12, run % 4) >> 4 * is_minimum & 15;
  return NumberLess(run < 4 ? early & 63 : nibble | (early >> 2 & 48), 0);
}
INLINE float ScaleOf(STORED const uchar* block, uint part) { return HalfAt(block) * SixBitsOf(block, part / 2, 0); }
INLINE float MinimumOf(STORED const uchar* block, uint part) {
  return HalfAt(block + 2) * SixBitsOf(block, part / 2, 1);
}
#endif
