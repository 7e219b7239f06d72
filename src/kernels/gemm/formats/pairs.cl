// Codes as pairs of ELEMENT, which holds them exactly.
#include "kernels/gemm/formats/blocks.cl"

#if IS_BFLOAT
#define PAIR_TYPE ".bf16x2"
#define FRACTION 7
#define BIAS 127
#else
#define PAIR_TYPE ".f16x2"
#define FRACTION 10
#define BIAS 15
#endif

// A pair of 2^power, with so many `units` in its last place added.
#define POWER_AND(power, units) ((uint)((BIAS + (power)) << FRACTION | (units)) * 0x10001u)
#define POWER(power) POWER_AND(power, 0)
#define MINUS 0x80008000u

INLINE uint FmaPair(uint pair, uint factors, uint addends) {
  asm("fma.rn" PAIR_TYPE " %0, %0, %1, %2;" : "+r"(pair) : "r"(factors), "r"(addends));
  return pair;
}

INLINE uint TimesPair(uint pair, uint factors) { return FmaPair(pair, factors, MINUS); }

// Two of a word's codes, less ZERO_CODE. Each becomes the low byte of a number whose last place is 1. Bfloat16 has room
// for seven bits, so an eighth goes into what is subtracted.
INLINE uint PairOf(uint codes, uint first, uint second) {
  const uint high_byte = POWER(FRACTION) >> 24;
  const uint places = 0x0404 + first + (second << 8);
  const bool is_split = IS_BFLOAT && ZERO_CODE == 128;
  const uint zeros = Permute(high_byte | 0x80, ~codes & EACH(128), places);
  return FmaPair(Permute(high_byte, is_split ? codes & EACH(127) : codes, places), POWER(0),
                 is_split ? zeros : MINUS | POWER_AND(FRACTION, ZERO_CODE));
}

// CodePair gives the first or second two of a lane's four codes, or with IN_FOURS the even or the odd two. They are
// less ZERO_CODE, and divided by PAIR_DIVISOR. Nibbles need no shift for that.
#ifdef NibblesOf
#define WordOfPairs NibblesOf
#define PAIR_DIVISOR (HAS_FLOAT_CODES ? 1.0f : 4.0f)

INLINE uint CodePair(uint word, uint part, int which) {
  const int place = NibblePlace(part);
  word = IN_FOURS ? word >> 8 * which : Permute(word, 0, 0x0100 + 0x0202 * which);
  const uint nibbles = word & 0x000f000fu << place;
#if HAS_FLOAT_CODES
  // Their bits become the sign, and those on either side of the exponent's end. One product puts both in place.
  const uint magnitudes = 0x00070007u << (FRACTION - 1);
  const uint small = IS_BFLOAT ? nibbles * (0x1040 >> place) & (MINUS | magnitudes)
                               : (word << (12 - place) & MINUS) | (word << (9 - place) & magnitudes);
  return TimesPair(small, POWER(BIAS));
#else
  // A high nibble reaches bfloat16's exponent. Below twice the least normal number, its bits still count evenly.
  if (IS_BFLOAT && place != 0) return FmaPair(nibbles, POWER(BIAS), MINUS | (ZERO_CODE == 8 ? POWER(1) : 0));
  // The compiler would take an instruction for each constant.
  asm("lop3.b32 %0, %0, %1, %2, 0xea;" : "+r"(word) : "r"(0x000f000fu << place), "r"(POWER(FRACTION)));
  return FmaPair(word, POWER(-2 - place), MINUS | POWER_AND(FRACTION - 2 - place, ZERO_CODE << place));
#endif
}
#else
#define WordOfPairs CodesOf
#define PAIR_DIVISOR 1.0f
#define CodePair(codes, part, which) \
  (IN_FOURS ? PairOf(codes, which, 2 + (which)) : PairOf(codes, 2 * (which), 2 * (which) + 1))
#endif
