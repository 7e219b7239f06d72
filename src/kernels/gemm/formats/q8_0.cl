// Q8_0: a half, then 32 signed bytes.
#include "kernels/gemm/formats/lanes.cl"

#if FORMAT == ELEMENT_Q8_0
#define ZERO_CODE 128
#define SCALE_BITS 11
INLINE Codes CodesOf(STORED const uchar* block, uint part, int quarter) {
  return BytesAt(block + 2 + PART * part, quarter) ^ EACH(128);
}
INLINE float ScaleOf(STORED const uchar* block, uint part) { return HalfAt(block); }
#endif
