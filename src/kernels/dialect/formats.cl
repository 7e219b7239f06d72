// The formats that are stored in fewer bits than a float, to and from float. They round to nearest even.

typedef union {
  float value;
  uint bits;
} FloatBits;

INLINE float FloatOfBits(uint bits) {
  FloatBits number;
  number.bits = bits;
  return number.value;
}
INLINE uint BitsOfFloat(float value) {
  FloatBits number;
  number.value = value;
  return number.bits;
}

// A bfloat16 is the upper half of a float. The macro serves OpenCL's vectors too.
#define ROUNDED_UPPER_HALF(bits) (((bits) + 0x7fff + ((bits) >> 16 & 1)) >> 16)
INLINE float BFloatToFloat(ushort stored) { return FloatOfBits((uint)stored << 16); }
#if NVIDIA_SM >= 80
INLINE ushort FloatToBFloat(float value) {
  ushort stored;
  asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(stored) : "f"(value));
  return stored;
}
#else
INLINE ushort FloatToBFloat(float value) { return value != value ? 0x7fff : ROUNDED_UPPER_HALF(BitsOfFloat(value)); }
#endif

#if NVIDIA_SM > 0
INLINE float HalfToFloat(ushort stored) {
  float value;
  asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(stored));
  return value;
}
INLINE ushort FloatToHalf(float value) {
  ushort stored;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(stored) : "f"(value));
  return stored;
}
#elif defined(VULKAN)
// Its compiler converts halves only in global and local memory.
INLINE float HalfToFloat(ushort stored) {
  const uint rest = stored & 0x7fffu;
  const uint bits =
      rest < 0x400 ? BitsOfFloat(rest * 0x1p-24f) : (rest << 13) + (rest < 0x7c00 ? 112u << 23 : 224u << 23);
  return FloatOfBits((stored & 0x8000u) << 16 | bits);
}
INLINE ushort FloatToHalf(float value) {
  const uint rest = BitsOfFloat(value) & 0x7fffffff;
  const uint bits = rest > 0x7f800000    ? 0x7e00
                    : rest >= 0x477ff000 ? 0x7c00
                    : rest < 113u << 23  ? (uint)rint(FloatOfBits(rest) * 0x1p24f)
                                         : (rest - (112u << 23) + 0xfff + (rest >> 13 & 1)) >> 13;
  return (BitsOfFloat(value) >> 16 & 0x8000) | bits;
}
#else
INLINE float HalfToFloat(ushort stored) { return vload_half(0, (const half*)&stored); }
INLINE ushort FloatToHalf(float value) {
  ushort stored;
  vstore_half_rte(value, 0, (half*)&stored);
  return stored;
}
#endif
