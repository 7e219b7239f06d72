// The type of D, and the type in which the epilogue computes. It takes
//   OUTPUT   D's element type: by default the inputs', else their accumulators', or with FUSED half, bfloat16 or float
//   FUSED    whether the epilogue has more than alpha and beta: see fused.cl
#include "kernels/dialect/scalar.cl"

#ifndef OUTPUT
#define OUTPUT ELEMENT
#endif
#ifndef FUSED
#define FUSED 0
#endif

// Integer accumulators are finished in float. So that they can stay where they are, a Value then holds a float's bits.
#if FLOAT_SCALARS
typedef float Result;
INLINE Result ResultOf(Value accumulator) { return (int)accumulator; }
INLINE Result Unwrap(Value held) { return FloatOfBits(held); }
INLINE Value Wrap(Result result) { return BitsOfFloat(result); }
#else
typedef Value Result;
#define ResultOf(accumulator) (accumulator)
#define Unwrap(held) (held)
#define Wrap(result) (result)
#endif

#if OUTPUT == ELEMENT_HALF
typedef ushort Output;
#define OUTPUT_BYTES 2
#define ToOutput(value) FloatToHalf(Unwrap(value))
#define FromOutput(output) Wrap(HalfToFloat(output))
#elif OUTPUT == ELEMENT_BFLOAT16
typedef ushort Output;
#define OUTPUT_BYTES 2
#define ToOutput(value) FloatToBFloat(Unwrap(value))
#define FromOutput(output) Wrap(BFloatToFloat(output))
#else
typedef Value Output;
#define OUTPUT_BYTES VALUE_BYTES
#define ToOutput(value) (value)
#define FromOutput(output) (output)
#endif

#define WIDE_OUTPUTS (16 / OUTPUT_BYTES)
