// The boxes of C for which a warp has no slot come through the ring, as one more step after a tile's last. Otherwise
// the epilogue would wait for them while the tensor cores stand idle.
#include "kernels/gemm/hopper/boxes.cl"
#include "kernels/gemm/hopper/load.cl"
#include "kernels/gemm/hopper/multiply.cl"

// A fused product's C has no map, and a second team hides the wait. A large tile with one team is never given a C but
// in its self-check.
#define RINGED_BOXES (!FUSED && GRID_M == 1 && !IS_LARGE(1, TILE_M, TILE_N) && OUTPUT_BYTES == 2 ? BOXES - SLOTS : 0)

INLINE bool RingsC(const Sharing s, Value alpha, Value beta) {
  return RINGED_BOXES > 0 && ReadsBoxes(beta) && !IsZero(alpha) && !SplitsK(s);
}

INLINE void LoadRingedC(const Gemm p, const Work work, ulong maps, uint loader, const Ring ring) {
  ClaimStage(ring, TEAM_WARPS / kLoaders * RINGED_BOXES * SLOT_BYTES);
  NO_UNROLL
  for (int warp = loader; warp < TEAM_WARPS; warp += kLoaders) {
    UNROLL
    for (int box = 0; box < RINGED_BOXES; ++box) {
      LoadBox(StageAddress(ring) + (warp * RINGED_BOXES + box) * SLOT_BYTES, maps + kMapOfD * MAP_BYTES,
              (int)work.row + BOX_ROWS * (SLOTS + box), (int)work.column + 16 * warp, MemberOf(p.d, work.partial),
              FullBarrier(ring));
    }
  }
}

// Takes those boxes' accumulators as far as their activation.
INLINE void AddRingedC(Value* acc, Value alpha, Value beta, const WarpTerms* terms, const Ring ring, uint warp,
                       uint release) {
  Weigh(acc, BOX_ACCUMULATORS * SLOTS, BOX_ACCUMULATORS * RINGED_BOXES, alpha, terms);
  WaitBarrier(FullBarrier(ring), ring.parity);
  UNROLL
  for (int box = 0; box < RINGED_BOXES; ++box) {
    AddSlot(StageAddress(ring) + (warp * RINGED_BOXES + box) * SLOT_BYTES, acc + BOX_ACCUMULATORS * (SLOTS + box),
            beta);
  }
  FenceForTma();
  SyncWarp();
  HandBack(FullBarrier(ring), release);
}
