// The hopper tier's local memory, from a multiple of 1,024 bytes as the swizzle needs: a ring of STAGES, the warps'
// slots, for each stage a barrier that says it is full and one that says it is empty, and for each warp one that says
// the other parts of its sums have come.
#include "kernels/gemm/hopper/slots.cl"

#define TEAM_WARPS (4 * GRID_N)
#define MULTIPLYING_WARPS (GRID_M * TEAM_WARPS)
#define BLOCK_BYTES 8192  // 64 of a side by TILE_K.
#define A_BYTES (TILE_M / 64 * BLOCK_BYTES)
#define STAGE_BYTES (A_BYTES + TILE_N / 64 * BLOCK_BYTES)
#define SLOTS_START (STAGES * STAGE_BYTES)
#define BARRIERS_START (SLOTS_START + MULTIPLYING_WARPS * SLOTS * SLOT_BYTES)

typedef struct {
  uint base;
  uint stage;
  uint parity;
} Ring;

// A group counts its steps of TILE_K over all of its tiles, and starts again after two laps.
INLINE uint StepAfter(uint step, uint steps) { return (step + steps) % (2 * STAGES); }

INLINE Ring RingAt(uint base, uint step) {
  const Ring ring = {base, step % STAGES, step / STAGES % 2};
  return ring;
}

INLINE uint StageAddress(const Ring ring) { return ring.base + ring.stage * STAGE_BYTES; }
INLINE uint FullBarrier(const Ring ring) { return ring.base + BARRIERS_START + ring.stage * 16; }
INLINE uint EmptyBarrier(const Ring ring) { return FullBarrier(ring) + 8; }
INLINE uint SumsBarrier(uint base, uint warp) { return base + BARRIERS_START + STAGES * 16 + warp * 8; }
