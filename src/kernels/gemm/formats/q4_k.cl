// Q4_K: eight runs of 32 weights. Two halves scale the runs' own scales and minimums, which have 6 bits each and fill
// the next 12 bytes. Two runs share 32 bytes, as their low and their high nibbles.
#include "kernels/gemm/formats/lanes.cl"

#if FORMAT == ELEMENT_Q4_K
#define ZERO_CODE 0
#define SCALE_BITS 17
#define HAS_MINIMUM 1
INLINE Codes CodesOf(STORED const uchar* block, uint part, int quarter) {
  return BytesAt(block + 16 + part / 4 * 32 + part % 2 * PART, quarter) >> (int)(part / 2 % 2 * 4) & EACH(15);
}

INLINE uint WordAt(STORED const uchar* first) { return PairAt(first) + PairAt(first + 2) * 65536u; }

// The last four runs have their low bits in the last 4 bytes, and their high ones on top of the first four's.
INLINE float FactorOf(STORED const uchar* block, uint run, uint is_minimum) {
  const uint early = WordAt(block + 4 + 4 * is_minimum);
  const uint late = (WordAt(block + 12) >> 4 * is_minimum & 0x0f0f0f0f) | (early >> 2 & 0x30303030);
  return ScaledByte(run < 4 ? early & 0x3f3f3f3f : late, run % 4, 0, HalfAt(block + 2 * is_minimum));
}
#define ScaleOf(block, part) FactorOf(block, (part) / 2, 0)
#define MinimumOf(block, part) FactorOf(block, (part) / 2, 1)
#endif
