// Q4_0: a half, then 16 bytes. Their low nibbles are the first 16 weights, and their high ones the rest.
#include "kernels/gemm/formats/lanes.cl"

#if FORMAT == ELEMENT_Q4_0
#define ZERO_CODE 8
#define SCALE_BITS 11
#define NibblesOf(block, part, quarter) BytesAt((block) + 2, quarter)
#define NibblePlace(part) (int)(4 * (part))
INLINE float ScaleOf(STORED const uchar* block, uint part) { return HalfAt(block); }
#endif
