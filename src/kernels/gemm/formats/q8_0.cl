// Q8_0: a half, then 32 signed bytes.
#include "kernels/gemm/formats/lanes.cl"

#if FORMAT == ELEMENT_Q8_0
INLINE Floats DecodePart(GLOBAL const uchar* block, uint part, int lane) {
  return HalfAt(block) * Less(BytesAt(block + 2 + PART * part, lane) ^ 128, 128);
}
#endif
