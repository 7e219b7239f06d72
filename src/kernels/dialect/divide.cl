// Division of Values.
#include "kernels/dialect/element.cl"

#if IS_COMPLEX
// The exponent of the larger part, or 0 where there is nothing to scale: a zero, an Inf or a NaN.
INLINE int ExponentOf(Value value) {
  const Real larger = fmax(fabs(value.x), fabs(value.y));
  return larger > 0 && larger < INFINITY ? ilogb(larger) : 0;
}

INLINE Value TimesPowerOfTwo(Value value, int exponent) {
  return MakeValue(ldexp(value.x, exponent), ldexp(value.y, exponent));
}

// Both operands are brought near 1 by powers of two, which is exact, so only the last step can overflow or underflow,
// and only where the quotient does. A real divisor divides each part on its own, which leaves an Inf as it is.
INLINE Value Divide(Value dividend, Value divisor) {
  if (divisor.y == 0) return MakeValue(dividend.x / divisor.x, dividend.y / divisor.x);
  const int dividend_exponent = ExponentOf(dividend);
  const int divisor_exponent = ExponentOf(divisor);
  const Value a = TimesPowerOfTwo(dividend, -dividend_exponent);
  const Value b = TimesPowerOfTwo(divisor, -divisor_exponent);
  const Value product = Multiply(a, ConjugateIf(true, b));
  const Real norm = b.x * b.x + b.y * b.y;
  return TimesPowerOfTwo(MakeValue(product.x / norm, product.y / norm), dividend_exponent - divisor_exponent);
}
#else
INLINE Value Divide(Value dividend, Value divisor) { return dividend / divisor; }
#endif

// As accurate as Divide, thanks to one step of refinement, at a fraction of its latency. A result that is not finite
// means nothing: Divide must then decide.
INLINE Value QuickQuotient(Value dividend, Value divisor, Value reciprocal) {
  const Value estimate = Multiply(dividend, reciprocal);
#if IS_COMPLEX
  return MultiplyAdd(MultiplyAdd(Negate(estimate), divisor, dividend), reciprocal, estimate);
#else
  // Only a fused residual is exact, and not every compiler fuses unasked.
  return fma(fma(-estimate, divisor, dividend), reciprocal, estimate);
#endif
}
