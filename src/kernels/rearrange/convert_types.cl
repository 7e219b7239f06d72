// The Source of the type FROM and the Target of the type TO, to and from ELEMENT's Value. A number is rounded once, to
// nearest even, as Encode does on the host. An integer saturates, and is 0 for a NaN.
#include "kernels/dialect/element.cl"
#include "kernels/gemm/formats/float8.cl"

// Holds a Real, an int32, and the float nearest to either.
#if IS_DOUBLE
typedef double Exact;
#else
typedef Index Exact;
#endif

// Rounds towards zero and sets the last bit if that lost any, so that rounding on to fewer bits rounds only once.
INLINE float RoundedToOdd(Exact value) {
#ifdef __SPIRV64__
  // Mesa takes an integer's conversion to float and back for no change.
  volatile FloatBits number;
#else
  FloatBits number;
#endif
  number.value = (float)value;
  const Exact nearest = (Exact)number.value;
  if (nearest < value || nearest > value) number.bits = (number.bits - ((nearest > value) == (value > 0))) | 1;
  return number.value;
}

#define IS_16_BITS(type) (type == ELEMENT_HALF || type == ELEMENT_BFLOAT16)

#if IS_16_BITS(FROM)
typedef ushort Source;
#elif IS_FLOAT8(FROM)
typedef uchar Source;
#elif FROM == ELEMENT_FLOAT
typedef float Source;
#elif FROM == ELEMENT_DOUBLE
typedef double Source;
#elif FROM == ELEMENT_COMPLEX_FLOAT
typedef float2 Source;
#elif FROM == ELEMENT_COMPLEX_DOUBLE
typedef double2 Source;
#elif FROM == ELEMENT_INT8
typedef signed char Source;
#elif FROM == ELEMENT_INT32
typedef int Source;
#elif FROM == ELEMENT_INT64 || FROM == ELEMENT_UINT64
typedef Index Source;
#else
#error "FROM has no conversions"
#endif

INLINE Value FromSource(Source source) {
#if FROM == ELEMENT_HALF
  return MakeValue(HalfToFloat(source), 0);
#elif FROM == ELEMENT_BFLOAT16
  return MakeValue(BFloatToFloat(source), 0);
#elif IS_FLOAT8(FROM)
  return MakeValue(Float8ToFloat(FROM, source), 0);
#elif FROM == ELEMENT_COMPLEX_FLOAT || FROM == ELEMENT_COMPLEX_DOUBLE
  return MakeValue(source.x, source.y);
#elif FROM == ELEMENT_INT32 && IS_16_BITS(TO)
  return RoundedToOdd(source);
#else
  return MakeValue((Real)source, 0);
#endif
}

#if IS_16_BITS(TO)
typedef ushort Target;
#elif IS_FLOAT8(TO)
typedef uchar Target;
#elif TO == ELEMENT_FLOAT
typedef float Target;
#elif TO == ELEMENT_DOUBLE
typedef double Target;
#elif TO == ELEMENT_COMPLEX_FLOAT
typedef float2 Target;
#elif TO == ELEMENT_COMPLEX_DOUBLE
typedef double2 Target;
#elif TO == ELEMENT_INT8
typedef signed char Target;
#elif TO == ELEMENT_INT32
typedef int Target;
#elif TO == ELEMENT_INT64 || TO == ELEMENT_UINT64
typedef Index Target;
#else
#error "TO has no conversions"
#endif

INLINE Target ToTarget(Value value) {
#if IS_16_BITS(TO)
  const float single = IS_DOUBLE ? RoundedToOdd((Exact)value) : (float)value;
  return TO == ELEMENT_HALF ? FloatToHalf(single) : FloatToBFloat(single);
#elif IS_FLOAT8(TO)
  return FloatToFloat8(TO, IS_DOUBLE ? RoundedToOdd((Exact)value) : (float)value);
#elif TO == ELEMENT_COMPLEX_FLOAT || TO == ELEMENT_COMPLEX_DOUBLE
  Target target;
  target.x = value.x;
  target.y = value.y;
  return target;
#elif FROM != TO && (TO == ELEMENT_INT8 || TO == ELEMENT_INT32)
  const Index limit = (Index)1 << (8 * sizeof(Target) - 1);
  const Real whole = value == value ? rint(value) : 0;
  // Mesa 25.0's llvmpipe crashes where these choices are among bytes.
  const int held = whole >= (Real)limit ? (int)(limit - 1) : whole <= (Real)-limit ? (int)-limit : (int)whole;
  return (Target)held;
#else
  return (Target)value;
#endif
}
