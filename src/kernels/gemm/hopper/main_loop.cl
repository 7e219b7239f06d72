// GEMM's main loop for half, bfloat16, TF32, int8 and FP8 on Hopper. Clusters of groups are persistent: they take the
// items in turn. Two warps of a group load, and GRID_M teams of GRID_N warpgroups multiply. TILE_K is a line of 128
// bytes.
//
// It also takes TILE_M, TILE_N, NARROWING_STEP, ROOM_BYTES, SLOTS, BLOCKS, A_K_MAJOR, B_K_MAJOR and CLUSTERS.
#include "kernels/gemm/hopper/finish.cl"
#include "kernels/gemm/hopper/promoting.cl"
#include "kernels/gemm/hopper/ringed_c.cl"
#include "kernels/gemm/hopper/start.cl"

// It writes no partials: the host passes those as a D with a matrix for each split of each product.
KERNEL void HopperGemm(GEMM_PARAMETERS, const Sharing s, MAP_PARAMETERS) {
  SHARED_POOL(pool);
  const uint base = (SharedAddress(pool) + 1023) & ~1023u;
  const uint warp = WarpUniform(LocalId() / 32);
  const bool first_lane = LocalId() % 32 == 0;
  const uint slots = base + SLOTS_START + warp * SLOTS * SLOT_BYTES;
  const uint first_item = ClustersIn(s, GroupId());
  const uint rank = GroupId() - first_item * ClusterSize(s);
  const uint clusters = ClustersIn(s, GroupCount());

  // The warp with a map's number readies it.
  const ulong maps = OWN_MAPS;
#if HOST_MAPS
  if (warp < kMapOfD + STORES_PER_BOX && first_lane) PrefetchTensorMap(maps + warp * MAP_BYTES);
#else
  if (warp < kMapOfD + (p.d_aligned ? STORES_PER_BOX : 0)) {
    const ulong buffer = warp == kMapOfA   ? (ulong)a
                         : warp == kMapOfB ? (ulong)b
                         : warp == kMapOfD ? (ulong)d
                                           : (ulong)PREACTIVATION_BUFFER;
    BuildTensorMap(maps + warp * MAP_BYTES, slots, buffer, TensorOfMap(tensors, warp));
    FenceForTma();
    if (first_lane) AcquireTensorMap(maps + warp * MAP_BYTES);
  }
#endif
  InitBarriers(s, base, warp);
  if (warp < MULTIPLYING_WARPS) AwaitBarriersAndMaps(s);

  uint step = 0;
  START_ITEMS();
  if (GROUPED) AwaitEarlierKernels();
  if (warp >= MULTIPLYING_WARPS) {
    GiveUpRegisters();
    const uint loader = warp - MULTIPLYING_WARPS;
    if ((TRADES_REGISTERS && loader >= kLoaders) || !IsElected()) return;
    NO_UNROLL
    for (uint item = first_item; HAS_ITEM(item, TILE_N); item += clusters) {
      const Work work = OwnWorkAt(p, s, rank, ITEM_IN_PRODUCT(item));
      // While the kernel before this one ends, memory would stand idle. Of the clusters that read the same lines, only
      // the first asks: more requests would hold up the loads.
      const bool is_first_reader = loader == kMapOfA ? work.column < p.tile_n : work.row < p.tile_m;
      if (HOST_MAPS && !GROUPED && item == first_item && is_first_reader)
        LoadOperand(p, s, rank, work, maps, true, loader, RingAt(s, base, 0));
      if (item == first_item) AwaitBarriersAndMaps(s);
      AwaitEarlierKernels();
      READ_SCALAR(alpha);
      if (IsZero(alpha)) break;
      LoadOperand(p, s, rank, work, maps, false, loader, RingAt(s, base, step));
      step = StepAfter(s, step, StepsOf(work));
      READ_SCALAR(beta);
      if (!RingsC(s, alpha, beta)) continue;
      LoadRingedC(p, work, maps, loader, RingAt(s, base, step));
      step = StepAfter(s, step, 1);
    }
    AdmitLaterKernels();
    return;
  }

  TakeRegisters();
  const uint release = ReleaseDistance(s, rank, base);
  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  SyncWarp();
  NO_UNROLL
  for (uint item = first_item, team = 0; HAS_ITEM(item, TILE_N); item += clusters, team ^= GRID_M - 1) {
    const Work work = OwnWorkAt(p, s, rank, ITEM_IN_PRODUCT(item));
    const uint steps = IsZero(alpha) ? 0 : StepsOf(work);
    const Turn turn = {step, steps, StepAfter(s, step, steps), item == first_item,
                       GRID_M > 1 && !HAS_ITEM(item + clusters, TILE_N)};
    step = turn.next_step;
    if (GRID_M > 1 && team != warp / TEAM_WARPS) continue;

    // The first block's operands arrive while the tensor cores work.
    const Strip first = StripAt(p, s, work, rank, warp, 0, d, list FUSED_ARGUMENTS);
    WarpTerms terms;
    FetchOperands(&terms, first, beta, slots);

    Value acc[BLOCKS * TILE_M / 2];
#if IS_FLOAT8(ELEMENT)
    MultiplyPromoting(acc, p, s, work, base, turn, warp, release SCALE_ARGUMENTS);
#else
    MultiplyOperands(acc, s, base, turn, warp, release);
#endif
    if (GRID_M == 1 && CoversSlots(s)) AwaitSlots();
    if (GRID_M == 1 && !TRADES_REGISTERS && SplitsK(s)) AddSplits(acc, s, rank, warp, base, first.old.columns);
    if (RingsC(s, alpha, beta)) {
      AddRingedC(acc, alpha, beta, &terms, RingAt(s, base, step), warp, release);
      step = StepAfter(s, step, 1);
    }
    NO_UNROLL
    for (int block = 0; block < BLOCKS; ++block) {
      const Strip strip = StripAt(p, s, work, rank, warp, block, d, list FUSED_ARGUMENTS);
      if (block > 0) {
        FetchOperands(&terms, strip, beta, slots);
        UNROLL
        for (int i = 0; i < TILE_M / 2; ++i) acc[i] = acc[(BLOCKS - 1) * TILE_M / 2 + i];
      }
      FinishStrip(acc, p, s, work, strip, &terms, alpha, beta, maps, slots, RingsC(s, alpha, beta) FUSED_ARGUMENTS);
    }
  }
  // The group's local memory must outlast the copies and the other groups that use it.
  if (first_lane) AwaitStoreSources(0);
  if (SharesAny(s)) MeetCluster();
}
