// The formats that come in blocks. The weights of a part are ScaleOf times their CodesOf less ZERO_CODE, and with
// HAS_MINIMUM less MinimumOf. Codes are below 128 unless ZERO_CODE is 128. SCALED_PARTS neighbouring parts have one
// scale, of SCALE_BITS significant bits.
//
// A format of four bits gives the bytes that hold a part, NibblesOf, and its NibblePlace in them. Those nibbles are the
// codes, unless it HAS_FLOAT_CODES: twice the numbers that they spell as a sign, two bits of exponent and one more.
//
// It takes FORMAT, BLOCK and BLOCK_BYTES.
#include "kernels/gemm/formats/mxfp4.cl"
#include "kernels/gemm/formats/q4_0.cl"
#include "kernels/gemm/formats/q4_k.cl"
#include "kernels/gemm/formats/q6_k.cl"
#include "kernels/gemm/formats/q8_0.cl"

#define BLOCK_PARTS (BLOCK / PART)
#ifndef SCALED_PARTS
#define SCALED_PARTS 2
#endif
#ifndef HAS_FLOAT_CODES
#define HAS_FLOAT_CODES 0
#endif
#ifndef HAS_MINIMUM
#define HAS_MINIMUM 0
#define MinimumOf(block, part) 0.0f
#endif

#if defined(NibblesOf) && !HAS_FLOAT_CODES
INLINE Codes CodesOf(STORED const uchar* block, uint part, int quarter) {
  return NibblesOf(block, part, quarter) >> NibblePlace(part) & EACH(15);
}
#endif

#if BLOCK_BYTES != 0 && !VECTORS
// A scale that is only an exponent may be near overflow.
#define WEIGHS_IN_ONE_STEP (!HAS_MINIMUM && SCALE_BITS > 1)

INLINE float WeightOf(Codes codes, uint place, float scale, float minimum) {
  if (WEIGHS_IN_ONE_STEP) return ScaledByte(codes, place, ZERO_CODE, scale);
  return scale * ByteLess(codes, place, ZERO_CODE) - minimum;
}
#endif
