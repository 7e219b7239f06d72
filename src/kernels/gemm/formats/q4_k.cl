// Q4_K: eight runs of 32 weights. Two halves scale the runs' own scales and minimums, which have 6 bits each and fill
// the next 12 bytes. Two runs share 32 bytes, as their low and their high nibbles.
#include "kernels/gemm/formats/lanes.cl"

#if FORMAT == ELEMENT_Q4_K
#define ZERO_CODE 0
#define SCALE_BITS 17
#define HAS_MINIMUM 1
#define NibblesOf(block, part, quarter) BytesAt((block) + 16 + (part) / 4 * 32 + (part) % 2 * PART, quarter)
#define NibblePlace(part) (int)((part) / 2 % 2 * 4)

// Those of the first or the last four runs. The last have their low bits in the last 4 bytes, and their high ones on
// top of the first's.
INLINE uint FactorsOf(STORED const uchar* block, uint are_last, uint are_minimums) {
  const uint early = WordAt(block, 1 + are_minimums);
  const uint late = (WordAt(block, 3) >> 4 * are_minimums & 0x0f0f0f0f) | (early >> 2 & 0x30303030);
  return are_last ? late : early & 0x3f3f3f3f;
}
#define MinimumCodesOf(block, are_last) FactorsOf(block, are_last, 1)
#define MinimumScaleOf(block) HalfAt((block) + 2)
#define ScaleOf(block, part) ScaledByte(FactorsOf(block, (part) / 8, 0), (part) / 2 % 4, 0, HalfAt(block))
#define MinimumOf(block, part) ScaledByte(MinimumCodesOf(block, (part) / 8), (part) / 2 % 4, 0, MinimumScaleOf(block))
#endif
