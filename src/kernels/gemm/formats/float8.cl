// FP8. E4M3 has no infinity: what is too large for it becomes a NaN. The host has the same in core/float8.hpp.
#include "kernels/gemm/formats/lanes.cl"

#define FRACTION_BITS(type) ((type) == ELEMENT_E4M3 ? 3 : 2)
#define EXPONENT_BIAS(type) ((type) == ELEMENT_E4M3 ? 7 : 15)
#define LARGEST_CODE(type) ((type) == ELEMENT_E4M3 ? 0x7e : 0x7b)
// The step between subnormal numbers.
#define LEAST_FLOAT8(type) ((type) == ELEMENT_E4M3 ? 1.0f / 512 : 1.0f / 65536)

// It meets no subnormal float, which some devices flush and others are slow at.
INLINE Floats Float8ToFloat(int type, Ints code) {
  const Ints magnitude = code & 0x7f;
  const Ints moved = magnitude << (23 - FRACTION_BITS(type));
  const Ints large = magnitude > LARGEST_CODE(type) ? moved | 0x7f800000 : moved + ((127 - EXPONENT_BIAS(type)) << 23);
  const Floats value =
      magnitude < 1 << FRACTION_BITS(type) ? Less(magnitude, 0) * LEAST_FLOAT8(type) : FloatsOfBits(large);
  return code == magnitude ? value : -value;
}

// Rounds to nearest even.
INLINE uchar FloatToFloat8(int type, float value) {
  const uint sign = BitsOfFloat(value) >> 24 & 0x80;
  const uint magnitude = BitsOfFloat(value) & 0x7fffffff;
  if (magnitude > 0x7f800000) return sign | (type == ELEMENT_E4M3 ? 0x7f : 0x7e);
  if (magnitude < (128u - EXPONENT_BIAS(type)) << 23) {
    return sign | (uint)rint(FloatOfBits(magnitude) * (1 / LEAST_FLOAT8(type)));
  }
  const int dropped = 23 - FRACTION_BITS(type);
  const uint rounded = (magnitude + (1u << (dropped - 1)) - 1 + (magnitude >> dropped & 1)) >> dropped;
  return sign | MIN(rounded - ((127u - EXPONENT_BIAS(type)) << FRACTION_BITS(type)), LARGEST_CODE(type) + 1u);
}
