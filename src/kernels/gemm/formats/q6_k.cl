// Q6_K: 128 bytes of low nibbles, 64 of high pairs of bits, a signed scale for each 16 weights, and a half. In each
// half of the block, runs 0 and 2 share 32 bytes of nibbles, runs 1 and 3 the next, and all four share 32 bytes of
// pairs.
#include "kernels/gemm/formats/lanes.cl"

#if FORMAT == ELEMENT_Q6_K
#define ZERO_CODE 32
#define SCALE_BITS 18
#define SCALED_PARTS 1
INLINE Codes CodesOf(STORED const uchar* block, uint part, int quarter) {
  const uint run = part / 2 % 4;
  const uint place = part % 2 * PART;
  const Codes low = BytesAt(block + part / 8 * 64 + run % 2 * 32 + place, quarter) >> (int)(run / 2 * 4) & EACH(15);
  const Codes high = BytesAt(block + 128 + part / 8 * 32 + place, quarter) >> (int)(2 * run) & EACH(3);
  return low | high << 4;
}

INLINE float ScaleOf(STORED const uchar* block, uint part) {
#if VECTORS
  return LaneOf(HalfAt(block + 208) * Less(BytesAt(block + 192, 0) ^ 128, 128), part);
#else
  return ScaledByte(PairAt(block + 192 + part / 2 * 2) ^ 0x8080, part % 2, 128, HalfAt(block + 208));
#endif
}
#endif
