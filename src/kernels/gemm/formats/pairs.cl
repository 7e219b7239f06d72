// Codes as pairs of ELEMENT, which holds them exactly.
#include "kernels/gemm/formats/blocks.cl"

// A code's place is the low byte of a number whose last place is 1.
#if IS_BFLOAT
#define PAIR_TYPE ".bf16x2"
#define HIGH_BYTE 0x43u
#define PAIR_OF_ONES 0x3f803f80u
#else
#define PAIR_TYPE ".f16x2"
#define HIGH_BYTE 0x64u
#define PAIR_OF_ONES 0x3c003c00u
#endif

// The first or second pair of a word's codes, less ZERO_CODE. Bfloat16 has room for seven bits, so an eighth goes into
// what is subtracted.
INLINE uint PairOf(uint codes, int which) {
  const uint places = which == 0 ? 0x0504 : 0x0706;
  const bool is_split = IS_BFLOAT && ZERO_CODE == 128;
  uint pair = Permute(HIGH_BYTE, is_split ? codes & EACH(127) : codes, places);
  const uint zeros = Permute(HIGH_BYTE | 0x80, ~codes & EACH(128), places);
  const uint addend = is_split ? zeros : ((HIGH_BYTE | 0x80) << 8 | ZERO_CODE) * 0x10001u;
  asm("fma.rn" PAIR_TYPE " %0, %0, %1, %2;" : "+r"(pair) : "r"(PAIR_OF_ONES), "r"(addend));
  return pair;
}
