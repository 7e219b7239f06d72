// How a group of the hopper tier gets ready. It cannot start until the last launch's group has left its unit, so all
// of this delays its first load. The multiplying warps set up the barriers while the loaders find their work.
#include "kernels/gemm/hopper/sharing.cl"

// The warps before it build tensor maps.
#define FIRST_FREE_WARP (HOST_MAPS ? 0 : 3)

// Each warp has a part, since its lanes could only do this one after another.
INLINE void InitBarriers(const Sharing s, uint base, uint warp) {
  if (warp >= MULTIPLYING_WARPS || !IsElected()) return;
  if (SplitsK(s)) InitBarrier(SumsBarrier(base, warp), 1);
  NO_UNROLL
  for (uint stage = warp - FIRST_FREE_WARP; stage < s.stages; stage += MULTIPLYING_WARPS - FIRST_FREE_WARP) {
    InitBarrier(FullBarrier(RingAt(s, base, stage)), kLoaders);
    InitBarrier(EmptyBarrier(RingAt(s, base, stage)), TEAM_WARPS * Fillers(s));
  }
  FenceForTma();
  if (ClusterSize(s) > 1) PublishBarriers();
}

// For all work-items that have not returned, wherever each calls it.
INLINE void AwaitBarriersAndMaps(const Sharing s) {
  asm volatile("barrier.sync 0;" ::: "memory");
  if (SharesAny(s)) MeetCluster();
}

// A large tile needs more than an even share of the registers. The loaders are then a whole warpgroup, each of whose
// warps gives up what the others take.
#define TRADES_REGISTERS IS_LARGE(GRID_M, TILE_M, TILE_N)
#define LOADERS_REGISTERS 24
#define TAKEN_REGISTERS ((512 - LOADERS_REGISTERS) / (GRID_M * GRID_N) / 8 * 8)

INLINE void GiveUpRegisters() {
#if TRADES_REGISTERS
  asm volatile(SM90A("setmaxnreg.dec.sync.aligned.u32 %0;")::"n"(LOADERS_REGISTERS));
#endif
}

INLINE void TakeRegisters() {
#if TRADES_REGISTERS
  asm volatile(SM90A("setmaxnreg.inc.sync.aligned.u32 %0;")::"n"(TAKEN_REGISTERS));
#endif
}
