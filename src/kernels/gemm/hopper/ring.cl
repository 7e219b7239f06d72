// The hopper tier's local memory, from a multiple of 1,024 bytes as the swizzle needs. ROOM_BYTES hold a ring of
// stages, and at their end the warps' slots. Then each stage has a barrier that says it is full and one that says it is
// empty, and each warp one that says the other parts of its sums have come.
#include "kernels/gemm/hopper/maps.cl"
#include "kernels/gemm/hopper/slots.cl"

#define TEAM_WARPS (4 * GRID_N)
#define MULTIPLYING_WARPS (GRID_M * TEAM_WARPS)
#define BLOCK_BYTES 8192  // 64 of a side by TILE_K.
#define SLOTS_START (ROOM_BYTES - MULTIPLYING_WARPS * SLOTS * SLOT_BYTES)

typedef struct {
  uint base;
  uint stages, stage_bytes, a_bytes;
  uint stage;
  uint parity;
} Ring;

// A group counts its steps of TILE_K over all of its tiles, and starts again after two laps.
INLINE uint StepAfter(const Sharing s, uint step, uint steps) { return (step + steps) % (2u * s.stages); }
INLINE uint StepBefore(const Sharing s, uint step) { return (step == 0 ? 2 * s.stages : step) - 1; }

INLINE Ring RingAt(const Sharing s, uint base, uint step) {
  const uint parity = step >= s.stages;
  const Ring ring = {base, (uint)s.stages, (uint)s.stage_bytes, (uint)s.a_bytes, step - parity * s.stages, parity};
  return ring;
}

INLINE void Advance(Ring* ring) {
  if (++ring->stage < ring->stages) return;
  ring->stage = 0;
  ring->parity ^= 1;
}

INLINE uint StageAddress(const Ring ring) { return ring.base + ring.stage * ring.stage_bytes; }
INLINE uint FullBarrier(const Ring ring) { return ring.base + ROOM_BYTES + ring.stage * 16; }
INLINE uint EmptyBarrier(const Ring ring) { return FullBarrier(ring) + 8; }
INLINE uint SumsBarrier(uint base, uint warp) { return base + ROOM_BYTES + kMostStages * 16 + warp * 8; }

INLINE bool CoversSlots(const Sharing s) { return s.stages * s.stage_bytes > SLOTS_START; }
