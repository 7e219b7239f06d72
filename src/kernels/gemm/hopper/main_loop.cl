// GEMM's main loop for half, bfloat16, TF32, int8 and FP8 on Hopper. Clusters of groups are persistent: they take the
// items in turn. Two warps of a group load, and GRID_M teams of GRID_N warpgroups multiply. TILE_K is a line of 128
// bytes.
//
// It also takes TILE_M, TILE_N, ROOM_BYTES, SLOTS, LOADERS, A_K_MAJOR, B_K_MAJOR, ONLY_BOXES and CLUSTERS.
#include "kernels/gemm/hopper/lanes.cl"
#include "kernels/gemm/hopper/promoting.cl"
#include "kernels/gemm/hopper/ringed_c.cl"

#if FUSED
#define PREACTIVATION_PLACE extra.preactivation.place
#define PREACTIVATION_BUFFER preactivation
#else
#define PREACTIVATION_PLACE p.d
#define PREACTIVATION_BUFFER d
#endif

// It writes no partials: the host passes those as a D with a matrix for each split of each product.
KERNEL void HopperGemm(GEMM_PARAMETERS, const Sharing s, MAP_PARAMETERS) {
  SHARED_POOL(pool);
  const uint base = (SharedAddress(pool) + 1023) & ~1023u;
  const uint warp = WarpUniform(LocalId() / 32);
  const bool first_lane = LocalId() % 32 == 0;
  const uint slots = base + SLOTS_START + warp * SLOTS * SLOT_BYTES;
  const uint first_item = GroupId() / ClusterSize(s);
  const uint rank = GroupId() - first_item * ClusterSize(s);
  const uint clusters = GroupCount() / ClusterSize(s);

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
  if (warp == MULTIPLYING_WARPS && LocalId() % 32 < s.stages) {
    InitBarrier(FullBarrier(RingAt(s, base, LocalId() % 32)), LOADERS);
    InitBarrier(EmptyBarrier(RingAt(s, base, LocalId() % 32)), TEAM_WARPS * Fillers(s));
    FenceForTma();
  }
  if (SplitsK(s) && warp < MULTIPLYING_WARPS && first_lane) InitBarrier(SumsBarrier(base, warp), 1);
  if (ClusterSize(s) > 1) PublishBarriers();
  Barrier();
  if (SharesAny(s)) MeetCluster();

  uint step = 0;
  START_ITEMS();
  if (GROUPED) AwaitEarlierKernels();
  if (warp >= MULTIPLYING_WARPS) {
    if (!IsElected()) return;
    const uint loader = warp - MULTIPLYING_WARPS;
    NO_UNROLL
    for (uint item = first_item; HAS_ITEM(item, TILE_N); item += clusters) {
      const Work work = OwnWorkAt(p, s, rank, ITEM_IN_PRODUCT(item));
      // While the kernel before this one ends, memory would stand idle. Of the clusters that read the same lines, only
      // the first asks: more requests would hold up the loads.
      const bool is_first_reader = loader == kMapOfA ? work.column < p.tile_n : work.row < p.tile_m;
      if (HOST_MAPS && !GROUPED && item == first_item && is_first_reader)
        LoadOperand(p, s, rank, work, maps, true, loader, RingAt(s, base, 0));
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

    const int column = work.column + 16 * (warp % TEAM_WARPS);
    GLOBAL Output* const matrix = d + MemberOffset(p.d, false, 0, work.partial);
    GLOBAL Output* const corner = matrix + (column * p.d.ld + work.row);
    const Fused fused = FUSED_AT(false, work.batch, work.row, column, 1);
    const WarpC old = {FUSED ? (GLOBAL const Output*)fused.c.first : corner,
                       FUSED ? fused.c.column_step / OUTPUT_BYTES : p.d.ld, MIN((int)(p.m - work.row), RowsOf(s)),
                       (int)p.n - column};
    // A warpgroup stores a turned tile together.
    const bool finishes = old.columns + (IsTurned(s) ? 16 * (int)(warp % 4) : 0) > 0 && FinishesWarp(s, rank, warp);
    // The epilogue's operands arrive while the tensor cores work. A prefetch holds up the loaders, so it pays only
    // where the epilogue would wait for C several times.
    const bool waits_often = !ONLY_BOXES || BOXES > 2 * SLOTS;
    if (waits_often && finishes && READS_C && !IsZero(beta) && (!FUSED || fused.c.row_step == OUTPUT_BYTES))
      PrefetchC(old);
    if (finishes && ReadsBoxes(beta)) FetchBoxes(old, slots, 0);
    WarpTerms terms;
    FetchTerms(&terms, fused, old.rows, old.columns);

    Value acc[TILE_M / 2];
#if IS_FLOAT8(ELEMENT)
    MultiplyPromoting(acc, p, s, work, base, turn, warp, release SCALE_ARGUMENTS);
#else
    MultiplyOperands(acc, s, base, turn, warp, release);
#endif
    if (GRID_M == 1 && CoversSlots(s)) AwaitSlots();
    if (GRID_M == 1 && SplitsK(s)) AddSplits(acc, s, rank, warp, base, old.columns);
    if (RingsC(s, alpha, beta)) {
      AddRingedC(acc, alpha, beta, &terms, RingAt(s, base, step), warp, release);
      step = StepAfter(s, step, 1);
    }
    if (!finishes) continue;

    ConvertTerms(&terms, fused);
    if (FINISHES_IN_REGISTERS) FinishInRegisters(acc, alpha, beta, fused, &terms, old.rows, old.columns);
    if (StoresByTma(p, beta) && EndsOnWideBoundary(p, work.row)) {
      const Target to_d = {maps + kMapOfD * MAP_BYTES,  OutputPolicy(p), (int)work.row, column,
                           MemberOf(p.d, work.partial), corner,          p.d.ld,        IsTurned(s)};
      const Target to_preactivation = {maps + kMapOfPreactivation * MAP_BYTES,
                                       to_d.policy,
                                       to_d.row,
                                       column,
                                       MemberOf(PREACTIVATION_PLACE, work.batch),
                                       FUSED ? (GLOBAL Output*)fused.preactivation.first : corner,
                                       PREACTIVATION_PLACE.ld};
      StoreByTma(acc, alpha, beta, fused, &terms, old, RowsOf(s), slots, to_d, to_preactivation,
                 RingsC(s, alpha, beta));
    } else {
      StoreByLanes(acc, p, alpha, FUSED ? Zero() : beta, slots, work.row, column, matrix);
    }
  }
  // The group's local memory must outlast the copies and the other groups that use it.
  if (first_lane) AwaitStoreSources(0);
  if (SharesAny(s)) MeetCluster();
}
