// Q4_0: a half, then 16 bytes. Their low nibbles are the first 16 weights, and their high ones the rest.
#include "kernels/gemm/formats/lanes.cl"

#if FORMAT == ELEMENT_Q4_0
#define ZERO_CODE 8
#define SCALE_BITS 11
INLINE Codes CodesOf(STORED const uchar* block, uint part, int quarter) {
  return BytesAt(block + 2, quarter) >> (int)(4 * part) & EACH(15);
}
INLINE float ScaleOf(STORED const uchar* block, uint part) { return HalfAt(block); }
#endif
