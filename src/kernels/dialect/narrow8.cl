// Eight 16-bit elements to and from a CPU's vector of floats. OpenCL only.
#include "kernels/dialect/element.cl"

#if defined(__OPENCL_VERSION__) && IS_HALF
INLINE float8 Widen8(ushort8 stored) { return vload_half8(0, (const half*)&stored); }
INLINE ushort8 Narrow8(float8 values) {
  ushort8 stored;
  vstore_half8_rte(values, 0, (half*)&stored);
  return stored;
}
#elif defined(__OPENCL_VERSION__) && IS_BFLOAT
INLINE float8 Widen8(ushort8 stored) { return as_float8(convert_uint8(stored) << 16); }
INLINE ushort8 Narrow8(float8 values) {
  return convert_ushort8(values != values ? (uint8)0x7fff : ROUNDED_UPPER_HALF(as_uint8(values)));
}
#endif
