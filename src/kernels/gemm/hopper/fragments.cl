// Turns a lane's share of 16 quantised rows into the registers that wgmma reads. Each weight is rounded once.
#include "kernels/gemm/formats/pairs.cl"

#define STEP_DEPTH 64
#define STEP_PARTS (STEP_DEPTH / PART)

// Half has little range, so its rows are scaled by a power of two. The first guess suits any model's weights. Where a
// row's largest then lies outside these bounds, the group starts again with a factor that fits.
#define FIRST_FACTOR 64.0f
#define LEAST_LARGEST 0.015625f
#define MOST_LARGEST 65000.0f
#define LARGEST_NUMBER (ZERO_CODE != 0 ? ZERO_CODE : 15)

// For a lane's two rows.
typedef struct {
  float factors[2];
  float largest[2];  // A bound of the weights so far, over LARGEST_NUMBER.
} Ranges;

// Whether ELEMENT holds the scales, so that pairs need not pass through float.
#define SCALES_PAIRS (!HAS_MINIMUM && SCALE_BITS <= FRACTION + 1)

INLINE uint WeightPair(uint codes, int part, int which, float scale, float minimum) {
#if SCALES_PAIRS
  return TimesPair(CodePair(codes, part % BLOCK_PARTS, which),
                   PackPair(ELEMENT, scale * PAIR_DIVISOR, scale * PAIR_DIVISOR));
#else
  return PackPair(ELEMENT, WeightOf(codes, 2 * which, scale, minimum), WeightOf(codes, 2 * which + 1, scale, minimum));
#endif
}

// A step of the lane's two rows, as it was read.
typedef struct {
  uint codes[STEP_PARTS][2];
  float scales[STEP_PARTS][2], minimums[STEP_PARTS][2];
} Step;

// `number` counts within the run.
INLINE void ReadStep(Step* step, Ranges* ranges, LOCAL const uchar* const* runs, int number) {
  UNROLL
  for (int at = 0; at < 2 * STEP_PARTS; ++at) {
    const int part = number * STEP_PARTS + at / 2;
    const int row = at % 2;
    LOCAL const uchar* const block = runs[row] + part / BLOCK_PARTS * BLOCK_BYTES;
    float scale = ScaleOf(block, part % BLOCK_PARTS);
    float minimum = MinimumOf(block, part % BLOCK_PARTS);
    if (IS_HALF) {
      ranges->largest[row] = fmax(ranges->largest[row], fabs(scale) + (HAS_MINIMUM ? fabs(minimum) / 8 : -0.0f));
      scale *= ranges->factors[row];
      minimum *= ranges->factors[row];
    }
    step->codes[at / 2][row] = SCALES_PAIRS ? WordOfPairs(block, part % BLOCK_PARTS, LocalId() % 4)
                                            : CodesOf(block, part % BLOCK_PARTS, LocalId() % 4);
    step->scales[at / 2][row] = scale;
    step->minimums[at / 2][row] = minimum;
  }
}

INLINE void DecodeStep(uint fragments[STEP_PARTS][4], const Step* step) {
  UNROLL
  for (int at = 0; at < 4 * STEP_PARTS; ++at) {
    const int part = at / 4, i = at % 4;
    fragments[part][i] =
        WeightPair(step->codes[part][i % 2], part, i / 2, step->scales[part][i % 2], step->minimums[part][i % 2]);
  }
}

// Returns whether a row has a new factor. One that is not finite gives no numbers with any.
INLINE bool RefitFactors(Ranges* ranges) {
  bool changes = false;
  UNROLL
  for (int row = 0; row < 2; ++row) {
    const float own = ranges->largest[row];
    const float scaled = own * ranges->factors[row] * LARGEST_NUMBER;
    if (own == 0 || own == INFINITY || (scaled >= LEAST_LARGEST && scaled <= MOST_LARGEST)) continue;
    ranges->factors[row] = FloatOfBits(MIN(127 + 6 + 127 - (BitsOfFloat(own) >> 23), 253) << 23);
    changes = true;
  }
  return changes;
}
