// The quotient of two scalars, in one work-item.
#include "kernels/dialect/divide.cl"
#include "kernels/dialect/scalar.cl"

KERNEL void DivideScalars(SCALAR(dividend), SCALAR(divisor), GLOBAL Storage* quotient, const Index offset) {
  READ_SCALAR(dividend);
  READ_SCALAR(divisor);
  quotient[offset] = ToStorage(Divide(dividend, divisor));
}

INLINE bool IsFinite(Value value) { return isfinite(RealPart(value)) && isfinite(ImaginaryPart(value)); }

KERNEL void DivideOrZero(SCALAR(dividend), SCALAR(divisor), SCALAR(threshold), GLOBAL Storage* quotient,
                         const Index offset) {
  READ_SCALAR(dividend);
  READ_SCALAR(divisor);
  READ_SCALAR(threshold);
  const Storage plain = ToStorage(Divide(dividend, divisor));
  const Real size = IS_COMPLEX ? hypot(RealPart(dividend), ImaginaryPart(dividend)) : fabs(RealPart(dividend));
  const bool stops = size <= RealPart(threshold) || !IsFinite(ToValue(plain));
  quotient[offset] = stops && IsFinite(dividend) && IsFinite(divisor) ? ToStorage(Zero()) : plain;
}
