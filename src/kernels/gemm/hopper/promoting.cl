// The hopper tier's consumers for FP8. Tensor cores keep only about 14 bits of such sums, so each step's products start
// afresh and are added up outside them. With BLOCK_SCALES they are first scaled: A's by block, and B's by line or
// block.
#include "kernels/gemm/formats/arguments.h"
#include "kernels/gemm/hopper/multiply.cl"

#if IS_FLOAT8(ELEMENT)
#define SCALE_ARGUMENTS , a_blocks, a_scales, b_blocks, b_scales

// That of one line at the start of the work's k.
INLINE GLOBAL const float* FirstScale(const struct BlockScaleArguments blocks, GLOBAL const float* scales,
                                      const Work work, Index line) {
  return scales +
         (MemberOffset(blocks.place, false, 0, work.batch) +
          ((blocks.first_line + line) >> blocks.shift) * blocks.place.ld + work.k_begin / TILE_K * blocks.k_step);
}

// A's, and those of the lane's two columns.
INLINE void FetchScales(float* values, GLOBAL const float** scales, const struct BlockScaleArguments a_blocks,
                        const struct BlockScaleArguments b_blocks) {
  UNROLL
  for (int i = 0; i < 3 * BLOCK_SCALES; ++i) {
    if (i == 0 ? a_blocks.are_given : b_blocks.are_given) values[i] = *scales[i];
    scales[i] += i == 0 ? a_blocks.k_step : b_blocks.k_step;
  }
}

INLINE void MultiplyPromoting(Value* acc, const Gemm p, const Sharing s, const Work work, uint base, const Turn turn,
                              uint warp, uint release SCALE_PARAMETERS) {
  UNROLL
  for (int i = 0; i < TILE_M / 2; ++i) acc[i] = 0;
  const Index column = work.column + 16 * warp + LocalId() % 32 / 4;
  GLOBAL const float* scales[3] = {FirstScale(a_blocks, a_scales, work, MIN(work.row, p.m - 1)),
                                   FirstScale(b_blocks, b_scales, work, MIN(column, p.n - 1)),
                                   FirstScale(b_blocks, b_scales, work, MIN(column + 8, p.n - 1))};
  if (turn.steps == 0) return;
  float next[3] = {1, 1, 1};
  FetchScales(next, scales, a_blocks, b_blocks);
  Ring ring = RingAt(s, base, turn.first_step);
  WaitBarrier(FullBarrier(ring), ring.parity);
  // All that the next step needs is made ready while this one runs.
  NO_UNROLL
  for (uint left = WarpUniform(turn.steps); left > 0; --left) {
    const uint right = DescribeOperand(WarpUniform(StageAddress(ring)));
    Value products[TILE_M / 2];
    FenceProducts();
    StartLine(products, right + (ring.a_bytes + warp / 4 * BLOCK_BYTES) / 16, right, false);
    CommitProducts();
    const uint full = FullBarrier(ring);
    float factors[2] = {1, 1};
    UNROLL
    for (int i = 0; i < 2 * BLOCK_SCALES; ++i)
      asm volatile("mul.f32 %0, %1, %2;" : "=f"(factors[i]) : "f"(next[0]), "f"(next[1 + i]));
    Advance(&ring);
    if (left > 1) {
      FetchScales(next, scales, a_blocks, b_blocks);
      WaitBarrier(FullBarrier(ring), ring.parity);
    }
    AwaitProducts(products);
    HandBack(full, release);
    UNROLL
    for (int i = 0; i < TILE_M / 2; ++i) acc[i] += products[i] * factors[i / 2 % 2];
  }
}
#endif
