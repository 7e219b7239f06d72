// Q4_0: a half, then 16 bytes. Their low nibbles are the first 16 weights, and their high ones the rest.
#include "kernels/gemm/formats/lanes.cl"

#if FORMAT == ELEMENT_Q4_0
INLINE Floats DecodePart(GLOBAL const uchar* block, uint part, int lane) {
  return HalfAt(block) * Less(BytesAt(block + 2, lane) >> (int)(4 * part) & 15, 8);
}
#endif
