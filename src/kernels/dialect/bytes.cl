// The bytes of a word as floats. NVIDIA's GPUs convert at a fraction of the rate at which they add, so there a byte
// goes into the fraction of a power of two, which is then taken away.
#include "kernels/dialect/element.cl"

#if NVIDIA_SM > 0
// Byte i is the one of these eight that nibble i of `places` numbers, or with its top bit set that byte's sign.
INLINE uint Permute(uint low, uint high, uint places) {
  uint word;
  asm("prmt.b32 %0, %1, %2, %3;" : "=r"(word) : "r"(low), "r"(high), "r"(places));
  return word;
}

// The four bytes of a pair of words that start at byte `start` % 4 of the first.
INLINE uint BytesFrom(uint low, uint high, uint start) {
  uint word;
  asm("prmt.b32.f4e %0, %1, %2, %3;" : "=r"(word) : "r"(low), "r"(high), "r"(start));
  return word;
}

#define BYTE_BIAS(zero) ((zero) < 128 ? 128 : 32768)
INLINE float BiasedByte(uint bytes, uint place, int zero) {
  return FloatOfBits(zero < 128 ? Permute(0x43, bytes, 0x0411 + 256 * place)
                                : Permute(0x47, bytes, 0x0141 + 16 * place));
}
#else
#define BYTE_BIAS(zero) 0
INLINE float BiasedByte(uint bytes, uint place, int zero) { return (float)(bytes >> 8 * place & 255); }
#endif

// The byte less `zero`, a constant. Where that is below 128, the byte must be too.
INLINE float ByteLess(uint bytes, uint place, int zero) {
  return BiasedByte(bytes, place, zero) - (float)(BYTE_BIAS(zero) + zero);
}

// The same times `scale`, in one step. It is exact where the scale is far from overflow and has few bits.
INLINE float ScaledByte(uint bytes, uint place, int zero, float scale) {
  if (BYTE_BIAS(zero) == 0) return scale * ByteLess(bytes, place, zero);
  return fma(BiasedByte(bytes, place, zero), scale, scale * -(float)(BYTE_BIAS(zero) + zero));
}
