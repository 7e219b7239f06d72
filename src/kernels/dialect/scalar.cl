// Scalars that may lie on the device. A kernel declares SCALAR(alpha) among its parameters and begins with
// READ_SCALAR(alpha), after which alpha is a Value. Launches whose scalars all come from the host compile none of this.
#include "kernels/dialect/element.cl"
#include "kernels/dialect/scalar_form.h"

// A fused product of integers has floats for scalars, whose bits its Values hold.
#define FLOAT_SCALARS (IS_INT8 && FUSED)

#ifdef DEVICE_SCALARS
#define SCALAR(name) \
  const Value name##_given, GLOBAL const uchar *name##_memory, const Index name##_offset, const int name##_form
#define READ_SCALAR(name) const Value name = ReadScalar(name##_given, name##_memory, name##_offset, name##_form)

INLINE Value ReadScalar(Value given, GLOBAL const uchar* memory, Index offset, int form) {
  const int type = form & kScalarTypeBits;
  if (type == kScalarGiven) return given;
#if FLOAT_SCALARS
  const float number = ((GLOBAL const float*)memory)[offset] * (form & kScalarScaled ? FloatOfBits(given) : 1);
  return number == 0 ? 0 : BitsOfFloat(form & kScalarNegated ? -number : number);
#else
  Value value = type == kScalarAsValue     ? ((GLOBAL const Value*)memory)[offset]
#if !IS_FLOAT8(ELEMENT)
                : type == kScalarAsStorage ? ToValue(((GLOBAL const Storage*)memory)[offset])
#endif
                                           : MakeValue(((GLOBAL const Real*)memory)[offset], 0);
  if (form & kScalarGates) return IsZero(value) ? Zero() : given;
  if (form & kScalarScaled) value = MultiplyReal(RealPart(given), value);
  return ConjugateIf(form & kScalarConjugated, form & kScalarNegated ? Negate(value) : value);
#endif
}

// For a term whose operands count as unread where its factor is 0. The host leaves such terms out if it can see that.
INLINE Value UnlessZero(Value factor, Value term) { return IsZero(factor) ? Zero() : term; }
#else
#define SCALAR(name) const Value name
#define READ_SCALAR(name)
#define UnlessZero(factor, term) (term)
#endif

// A scalar that has been read, in a list of parameters that serves a kernel and its helpers.
#define VALUE(name) const Value name
