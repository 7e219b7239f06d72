// Division of Values.
#include "kernels/dialect/element.cl"

#if IS_COMPLEX
#if IS_DOUBLE
#define MODERATE 0x1p320
#define ROOT_OF_GROWTH 0x1p350
#else
#define MODERATE 0x1p40f
#define ROOT_OF_GROWTH 0x1p46f
#endif

// Twice times this power of two, a value can be squared. Mesa's ilogb and ldexp would take a subnormal for 0.
INLINE Real RootOfScale(Value value) {
  const Real larger = fmax(fabs(value.x), fabs(value.y));
  return larger > MODERATE ? 1 / ROOT_OF_GROWTH : larger < 1 / MODERATE ? ROOT_OF_GROWTH : 1;
}

INLINE Value TimesSquare(Value value, Real root) { return MakeValue(value.x * root * root, value.y * root * root); }

// Both operands are brought nearer 1 by powers of two, which is exact, so only the last step can overflow or underflow,
// and only where the quotient does. A real divisor divides each part on its own, which leaves an Inf as it is.
INLINE Value Divide(Value dividend, Value divisor) {
  if (divisor.y == 0) return MakeValue(dividend.x / divisor.x, dividend.y / divisor.x);
  const Real dividend_root = RootOfScale(dividend);
  const Real divisor_root = RootOfScale(divisor);
  const Value a = TimesSquare(dividend, dividend_root);
  const Value b = TimesSquare(divisor, divisor_root);
  const Value product = Multiply(a, ConjugateIf(true, b));
  const Real norm = b.x * b.x + b.y * b.y;
  return TimesSquare(MakeValue(product.x / norm, product.y / norm), divisor_root / dividend_root);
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
