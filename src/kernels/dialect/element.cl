// The element type and its arithmetic.
//   Storage  what lies in memory; 16 bits for half, which so needs no cl_khr_fp16
//   Value    what is computed with and summed; float for half and bfloat16, and for int8 an integer that wraps
//   Real     a Value's real part
// The host defines ELEMENT, and from its row of the table of types IS_COMPLEX, IS_DOUBLE, STORAGE_BYTES and
// VALUE_BYTES.
#include "kernels/dialect/formats.cl"

#define IS_HALF (ELEMENT == ELEMENT_HALF)
#define IS_BFLOAT (ELEMENT == ELEMENT_BFLOAT16)
#define IS_TF32 (ELEMENT == ELEMENT_TF32)
#define IS_INT8 (ELEMENT == ELEMENT_INT8)
#define IS_FLOAT8(type) ((type) == ELEMENT_E4M3 || (type) == ELEMENT_E5M2)
#define IS_NARROW (STORAGE_BYTES < VALUE_BYTES)

// Macros, so that they serve constant expressions and any integer type.
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CEIL_DIV(a, b) (((a) + (b)-1) / (b))

#if IS_DOUBLE
typedef double Real;
typedef double2 Complex;
#elif IS_INT8
typedef uint Real;
#else
typedef float Real;
typedef float2 Complex;
#endif

#if IS_COMPLEX
typedef Complex Value;

INLINE Value MakeValue(Real real, Real imaginary) {
  Value value;
  value.x = real;
  value.y = imaginary;
  return value;
}
INLINE Real RealPart(Value value) { return value.x; }
INLINE Real ImaginaryPart(Value value) { return value.y; }
INLINE Value Multiply(Value a, Value b) { return MakeValue(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
INLINE Value MultiplyAdd(Value a, Value b, Value sum) {
  return MakeValue(sum.x + a.x * b.x - a.y * b.y, sum.y + a.x * b.y + a.y * b.x);
}
#else
typedef Real Value;

INLINE Value MakeValue(Real real, Real imaginary) { return real; }
INLINE Real RealPart(Value value) { return value; }
INLINE Real ImaginaryPart(Value value) { return 0; }
INLINE Value Multiply(Value a, Value b) { return a * b; }
INLINE Value MultiplyAdd(Value a, Value b, Value sum) { return sum + a * b; }
#endif

INLINE Value Zero() { return MakeValue(0, 0); }
INLINE Value One() { return MakeValue(1, 0); }
INLINE bool IsZero(Value value) { return RealPart(value) == 0 && ImaginaryPart(value) == 0; }
INLINE Value Add(Value a, Value b) { return MakeValue(RealPart(a) + RealPart(b), ImaginaryPart(a) + ImaginaryPart(b)); }
INLINE Value Negate(Value value) { return MakeValue(-RealPart(value), -ImaginaryPart(value)); }
INLINE Value MultiplyReal(Real a, Value b) { return MakeValue(a * RealPart(b), a * ImaginaryPart(b)); }
INLINE Value ConjugateIf(bool conjugate, Value value) {
  return MakeValue(RealPart(value), conjugate ? -ImaginaryPart(value) : ImaginaryPart(value));
}

// Multiplies by alpha or beta. A real scalar scales each part on its own, so a scalar of 1 leaves an Inf as it is, and
// a NaN in the unused imaginary part of a Hermitian diagonal stays out of the real part.
INLINE Value Scale(Value scalar, Value value) {
  return ImaginaryPart(scalar) == 0 ? MultiplyReal(RealPart(scalar), value) : Multiply(scalar, value);
}

#if !IS_NARROW
typedef Value Storage;
INLINE Value ToValue(Storage stored) { return stored; }
INLINE Storage ToStorage(Value value) { return value; }
#elif IS_INT8
typedef signed char Storage;
INLINE Value ToValue(Storage stored) { return stored; }
INLINE Storage ToStorage(Value value) { return value; }
#elif IS_BFLOAT
typedef ushort Storage;
INLINE Value ToValue(Storage stored) { return BFloatToFloat(stored); }
INLINE Storage ToStorage(Value value) { return FloatToBFloat(value); }
#elif IS_HALF
typedef ushort Storage;
INLINE Value ToValue(Storage stored) { return HalfToFloat(stored); }
INLINE Storage ToStorage(Value value) { return FloatToHalf(value); }
#elif IS_FLOAT8(ELEMENT)
// Only tensor cores take these as they are.
typedef uchar Storage;
#else
#error "ELEMENT has no conversions"
#endif
