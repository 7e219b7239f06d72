// GEMM's main loop for half, bfloat16, TF32 and int8 on Hopper. Groups are persistent: each takes every
// GroupCount()-th tile.
//
// One warp has TMA fill a ring of STAGES. GRID_N warpgroups multiply, each 64 columns of the tile. They
// compute the transpose, B^T A^T, so that a lane's neighbouring accumulators are neighbours in D. TILE_K is one line of
// 128 bytes. Each stage has a barrier that says it is full, and one that says it is empty.
//
// It takes TILE_M, TILE_N, TILE_K, GRID_N, STAGES, A_K_MAJOR, B_K_MAJOR, ONLY_BOXES and the macros of ptx_sm90.cl.
#define WGMMA_N TILE_M
#define WGMMA_LEFT_K_MAJOR B_K_MAJOR
#define WGMMA_RIGHT_K_MAJOR A_K_MAJOR
#include "kernels/dialect/ptx_wgmma.cl"
#include "kernels/gemm/hopper/boxes.cl"
#include "kernels/gemm/hopper/lanes.cl"
#include "kernels/gemm/schedule/tile_order.cl"

#define MULTIPLYING_WARPS (4 * GRID_N)
#define BLOCK_BYTES 8192  // 64 of a side by TILE_K.
#define A_BYTES (TILE_M / 64 * BLOCK_BYTES)
#define STAGE_BYTES (A_BYTES + TILE_N / 64 * BLOCK_BYTES)

// Local memory, from a multiple of 1,024 bytes as the swizzle needs: the stages, the warps' slots, the barriers.
#define SLOTS_START (STAGES * STAGE_BYTES)
#define BARRIERS_START (SLOTS_START + MULTIPLYING_WARPS * SLOTS * SLOT_BYTES)

typedef struct {
  uint base;
  uint stage;
  uint parity;
} Ring;

INLINE uint StageAddress(const Ring ring) { return ring.base + ring.stage * STAGE_BYTES; }
INLINE uint FullBarrier(const Ring ring) { return ring.base + BARRIERS_START + ring.stage * 16; }
INLINE uint EmptyBarrier(const Ring ring) { return FullBarrier(ring) + 8; }

INLINE void Step(Ring* ring) {
  if (++ring->stage == STAGES) {
    ring->stage = 0;
    ring->parity ^= 1;
  }
}

// This tier takes no lists. Saying so here spares the registers that a listed product would occupy.
INLINE Work UnlistedWorkAt(Gemm p, Value alpha, Value beta, uint item) {
  p.listed = 0;
  return WorkAt(p, alpha, beta, 0, item);
}

// Along a level of its batch with a stride of 0, a tensor has one matrix.
INLINE Tensor DescribeTensor(GLOBAL const void* memory, const struct Placement place, Index members, bool is_output,
                             Index length, Index lines, int box_lines) {
  const int bytes = is_output ? OUTPUT_BYTES : STORAGE_BYTES;
  Tensor tensor;
  tensor.address = (ulong)memory + place.offset * bytes;
  tensor.length = length;
  tensor.lines = lines;
  tensor.inner = place.stride == 0 ? 1 : place.inner;
  tensor.outer = !TWO_LEVELS || place.outer_stride == 0 ? 1 : members / place.inner;
  tensor.line_bytes = place.ld * bytes;
  tensor.inner_bytes = (place.stride == 0 ? place.ld : place.stride) * bytes;
  tensor.outer_bytes = (place.outer_stride == 0 ? place.ld : place.outer_stride) * bytes;
  tensor.box_lines = box_lines;
  tensor.element_bytes = bytes;
  tensor.rounds_to_tf32 = IS_TF32 && !is_output;
  return tensor;
}

INLINE Member MemberOf(const struct Placement place, uint member) {
  const uint outer = TWO_LEVELS ? member / (uint)place.inner : 0;
  const Member coordinates = {place.stride == 0 ? 0 : (int)(member - outer * (uint)place.inner),
                              place.outer_stride == 0 ? 0 : (int)outer};
  return coordinates;
}

// A stage takes an operand in boxes of 64 of its side. TMA is slow to fill in what lies beyond that side,
// so boxes there are left out, and a short K-major operand is one box of its own size. The rest of the stage keeps what
// it held, which reaches only accumulators that are not stored.
INLINE bool IsOneBox(bool k_major, int side, int extent) { return k_major && extent <= side; }

INLINE int BoxLines(bool k_major, int side, int extent) {
  return IsOneBox(k_major, side, extent) ? extent : k_major ? 64 : TILE_K;
}

// A triangle's squares can hold tiles that start beyond the side.
INLINE int BoxCount(bool k_major, int side, int extent, int start) {
  return IsOneBox(k_major, side, extent) ? 1 : CEIL_DIV(MAX(MIN(extent - start, side), 1), 64);
}

// A group's tensor maps. The warp with a map's number builds it.
enum { kMapOfA, kMapOfB, kMapOfD, kMapOfPreactivation, kMaps };

INLINE Tensor DescribeOperandTensor(uint map, const Gemm p, GLOBAL const Storage* a, GLOBAL const Storage* b,
                                    GLOBAL const Output* d FUSED_PARAMETERS) {
  if (map == kMapOfA) {
    return DescribeTensor(a, p.a, p.batch, false, A_K_MAJOR ? p.k : p.m, A_K_MAJOR ? p.m : p.k,
                          BoxLines(A_K_MAJOR, TILE_M, p.m));
  }
  if (map == kMapOfB) {
    return DescribeTensor(b, p.b, p.batch, false, B_K_MAJOR ? p.k : p.n, B_K_MAJOR ? p.n : p.k,
                          BoxLines(B_K_MAJOR, TILE_N, p.n));
  }
#if PREACTIVATION
  if (map != kMapOfD) return DescribeTensor(preactivation, extra.preactivation.place, p.batch, true, p.m, p.n, 16);
#endif
  return DescribeTensor(d, p.d, p.batch * p.splits, true, p.m, p.n, 16);
}

// A small tile is multiplied faster than one lane takes a few branches, so only boxes that may be left out are tested.
INLINE void LoadTile(uint tile, ulong map, bool k_major, int side, int boxes, int start, int k, const Member member,
                     uint full) {
  UNROLL
  for (int box = 0; box < 4; ++box) {
    const int along_side = start + 64 * box;
    if (box == 0 || (box < side / 64 && box < boxes))
      LoadBox(tile + box * BLOCK_BYTES, map, k_major ? k : along_side, k_major ? along_side : k, member, full);
  }
}

INLINE void LoadOperands(const Gemm p, const Work work, ulong maps, Ring* ring) {
  const int a_boxes = BoxCount(A_K_MAJOR, TILE_M, p.m, work.row);
  const int b_boxes = BoxCount(B_K_MAJOR, TILE_N, p.n, work.column);
  const int lines = a_boxes * BoxLines(A_K_MAJOR, TILE_M, p.m) + b_boxes * BoxLines(B_K_MAJOR, TILE_N, p.n);
  const Member a_member = MemberOf(p.a, work.batch);
  const Member b_member = MemberOf(p.b, work.batch);
  NO_UNROLL
  for (int k = work.k_begin; k < (int)work.k_end; k += TILE_K) {
    // A new barrier counts as having ended the phase before its first, so the first lap does not wait.
    WaitBarrier(EmptyBarrier(*ring), ring->parity ^ 1);
    const uint full = FullBarrier(*ring);
    ArriveExpecting(full, 128 * lines);
    LoadTile(StageAddress(*ring), maps, A_K_MAJOR, TILE_M, a_boxes, work.row, k, a_member, full);
    LoadTile(StageAddress(*ring) + A_BYTES, maps + kMapOfB * MAP_BYTES, B_K_MAJOR, TILE_N, b_boxes, work.column, k,
             b_member, full);
    Step(ring);
  }
}

// What one product's depth adds to an operand's description: 32 bytes along a line, or 16 lines.
#define DESCRIPTION_STEP(k_major) (((k_major) ? 32 : 2048) >> 4)

INLINE void MultiplyOperands(Value* acc, int k_length, uint warpgroup, Ring* ring) {
  UNROLL
  for (int i = 0; i < TILE_M / 2; ++i) acc[i] = 0;
  // A stage is handed back one step late, so the tensor cores always have work queued.
  const bool reports = LocalId() % 32 == 0;
  uint previous = 0;
  NO_UNROLL
  for (int k = 0; k < k_length; k += TILE_K) {
    const ulong left = DescribeOperand(StageAddress(*ring) + A_BYTES + warpgroup * BLOCK_BYTES);
    const ulong right = DescribeOperand(StageAddress(*ring));
    WaitBarrier(FullBarrier(*ring), ring->parity);
    BeginProducts();
    UNROLL
    for (int step = 0; step < 4; ++step) {
      StartProduct(acc, left + step * DESCRIPTION_STEP(B_K_MAJOR), right + step * DESCRIPTION_STEP(A_K_MAJOR));
    }
    CommitProducts();
    AwaitAllButLatestProducts();
    if (reports && k > 0) Arrive(previous);
    previous = EmptyBarrier(*ring);
    Step(ring);
  }
  AwaitProducts(acc);
  if (reports && k_length > 0) Arrive(previous);
}

#if FUSED
#define PREACTIVATION_PLACE extra.preactivation.place
#else
#define PREACTIVATION_PLACE p.d
#endif

// `tensor_maps` has room for each group's. It writes no partials: the host passes those as a D with a matrix for each
// split of each product.
KERNEL void HopperGemm(GEMM_PARAMETERS, GLOBAL uchar* tensor_maps) {
  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  SHARED_POOL(pool);
  Ring ring = {(SharedAddress(pool) + 1023) & ~1023u, 0, 0};
  const uint warp = WarpUniform(LocalId() / 32);
  const bool first_lane = LocalId() % 32 == 0;
  const uint slots = ring.base + SLOTS_START + warp * SLOTS * SLOT_BYTES;
  const ulong maps = (ulong)tensor_maps + GroupId() * kMaps * MAP_BYTES;
  const uint items = p.tiles * p.splits * (uint)p.batch;
  const bool by_tma = StoresByTma(p, beta);

  if (warp < kMapOfD + (by_tma ? STORES_PER_BOX : 0)) {
    BuildTensorMap(maps + warp * MAP_BYTES, slots, DescribeOperandTensor(warp, p, a, b, d FUSED_ARGUMENTS));
    if (first_lane) AcquireTensorMap(maps + warp * MAP_BYTES);
  } else if (warp == MULTIPLYING_WARPS && LocalId() % 32 < STAGES) {
    const Ring own = {ring.base, LocalId() % 32, 0};
    InitBarrier(FullBarrier(own), 1);
    InitBarrier(EmptyBarrier(own), MULTIPLYING_WARPS);
    FenceForTma();
  }
  Barrier();

  if (warp == MULTIPLYING_WARPS) {
    if (!IsElected()) return;
    NO_UNROLL
    for (uint item = GroupId(); item < items; item += GroupCount()) {
      LoadOperands(p, UnlistedWorkAt(p, alpha, beta, item), maps, &ring);
    }
    return;
  }

  SyncWarp();
  NO_UNROLL
  for (uint item = GroupId(); item < items; item += GroupCount()) {
    const Work work = UnlistedWorkAt(p, alpha, beta, item);
    const int column = work.column + 16 * warp;
    GLOBAL Output* const matrix = d + MemberOffset(p.d, false, 0, work.partial);
    const Fused fused = FUSED_AT(false, work.batch, work.row, column, 1);
    const WarpC old = {FUSED ? (GLOBAL const Output*)fused.c.first : matrix + (column * p.d.ld + work.row),
                       FUSED ? fused.c.column_step / OUTPUT_BYTES : p.d.ld, (int)(p.m - work.row), (int)p.n - column};
    // The epilogue's operands arrive while the tensor cores work.
    if (READS_C && !IsZero(beta) && (!FUSED || fused.c.row_step == OUTPUT_BYTES)) PrefetchC(old);
    if (ReadsBoxes(beta)) FetchBoxes(old, slots, 0);
    WarpTerms terms;
    FetchTerms(&terms, fused, old.rows, old.columns);

    Value acc[TILE_M / 2];
    MultiplyOperands(acc, work.k_end - work.k_begin, warp / 4, &ring);

    if (FINISHES_IN_REGISTERS) FinishInRegisters(acc, alpha, beta, fused, &terms, old.rows, old.columns);
    if (by_tma && EndsOnWideBoundary(p, work.row)) {
      const Target to_d = {maps + kMapOfD * MAP_BYTES, OutputPolicy(p), (int)work.row, column,
                           MemberOf(p.d, work.partial)};
      const Target to_preactivation = {maps + kMapOfPreactivation * MAP_BYTES, to_d.policy, to_d.row, column,
                                       MemberOf(PREACTIVATION_PLACE, work.batch)};
      StoreByTma(acc, alpha, beta, fused, &terms, old, slots, to_d, to_preactivation);
    } else {
      StoreByLanes(acc, p, alpha, FUSED ? Zero() : beta, slots, work.row, column, matrix);
    }
  }
  // The group's local memory must outlast the copies that read it.
  if (first_lane) AwaitStoreSources(0);
}
