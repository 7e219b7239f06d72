// GEMM's main loop for half, bfloat16, TF32 and int8 on Hopper. Groups are persistent: each takes every
// GroupCount()-th tile.
//
// One warp has the copy engine fill a ring of STAGES. GRID_N warpgroups multiply, each 64 columns of the tile. They
// compute the transpose, B^T A^T, so that a lane's neighbouring sums are neighbours in C. TILE_K is one line of 128
// bytes. Each stage has a barrier that says it is full, and one that says it is empty.
#define WGMMA_N TILE_M
#define WGMMA_LEFT_ALONG_K B_ALONG_K
#define WGMMA_RIGHT_ALONG_K A_ALONG_K
#include "kernels/dialect/ptx_wgmma.cl"
#include "kernels/gemm/tile_order.cl"

#include "kernels/gemm/hopper_boxes.cl"
#include "kernels/gemm/hopper_lanes.cl"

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

INLINE Tensor DescribeTensor(GLOBAL const void* first, bool of_values, Index length, Index lines, Index ld,
                             Index stride, Index batch, int box_lines) {
  const int bytes = of_values ? VALUE_BYTES : STORAGE_BYTES;
  Tensor tensor;
  tensor.address = (ulong)first;
  tensor.length = length;
  tensor.lines = lines;
  tensor.count = stride == 0 ? 1 : batch;
  tensor.line_bytes = ld * bytes;
  tensor.matrix_bytes = (stride == 0 ? ld : stride) * bytes;
  tensor.box_lines = box_lines;
  tensor.of_values = of_values;
  return tensor;
}

// A stage takes an operand in boxes of 64 of its side. The copy engine is slow to fill in what lies beyond that side,
// so boxes there are left out, and a short operand along k is one box of its own size. The rest of the stage keeps what
// it held, which reaches only sums that are not stored.
INLINE bool IsOneBox(bool along_k, int side, int extent) { return along_k && extent <= side; }

INLINE int BoxLines(bool along_k, int side, int extent) {
  return IsOneBox(along_k, side, extent) ? extent : along_k ? 64 : TILE_K;
}

// A triangle's squares can hold tiles that start beyond the side.
INLINE int BoxCount(bool along_k, int side, int extent, int start) {
  return IsOneBox(along_k, side, extent) ? 1 : CEIL_DIV(MAX(MIN(extent - start, side), 1), 64);
}

// Operand 0, 1 or 2 is A, B or C.
INLINE Tensor DescribeOperandTensor(uint operand, const Gemm p, GLOBAL const Storage* a, GLOBAL const Storage* b,
                                    GLOBAL const Output* c) {
  if (operand == 0) {
    return DescribeTensor(a + p.a_offset, false, A_ALONG_K ? p.k : p.m, A_ALONG_K ? p.m : p.k, p.a_ld, p.a_stride,
                          p.batch, BoxLines(A_ALONG_K, TILE_M, p.m));
  }
  if (operand == 1) {
    return DescribeTensor(b + p.b_offset, false, B_ALONG_K ? p.k : p.n, B_ALONG_K ? p.n : p.k, p.b_ld, p.b_stride,
                          p.batch, BoxLines(B_ALONG_K, TILE_N, p.n));
  }
  return DescribeTensor(c + p.c_offset, OUTPUT_BYTES == VALUE_BYTES, p.m, p.n, p.c_ld, p.c_stride, p.batch * p.splits,
                        16);
}

// A small tile is multiplied faster than one lane takes a few branches, so only boxes that may be left out are tested.
INLINE void LoadTile(uint tile, ulong map, bool along_k, int side, int boxes, int start, int k, int matrix, uint full) {
  UNROLL
  for (int box = 0; box < 4; ++box) {
    const int along_side = start + 64 * box;
    if (box == 0 || (box < side / 64 && box < boxes))
      LoadBox(tile + box * BLOCK_BYTES, map, along_k ? k : along_side, along_k ? along_side : k, matrix, full);
  }
}

INLINE void LoadOperands(const Gemm p, const Work work, ulong maps, Ring* ring) {
  const int a_boxes = BoxCount(A_ALONG_K, TILE_M, p.m, work.row);
  const int b_boxes = BoxCount(B_ALONG_K, TILE_N, p.n, work.column);
  const int lines = a_boxes * BoxLines(A_ALONG_K, TILE_M, p.m) + b_boxes * BoxLines(B_ALONG_K, TILE_N, p.n);
  NO_UNROLL
  for (int k = work.k_begin; k < (int)work.k_end; k += TILE_K) {
    // A new barrier counts as having ended the phase before its first, so the first round does not wait.
    WaitBarrier(EmptyBarrier(*ring), ring->parity ^ 1);
    const uint full = FullBarrier(*ring);
    ArriveExpecting(full, 128 * lines);
    LoadTile(StageAddress(*ring), maps, A_ALONG_K, TILE_M, a_boxes, work.row, k, p.a_stride == 0 ? 0 : work.batch,
             full);
    LoadTile(StageAddress(*ring) + A_BYTES, maps + MAP_BYTES, B_ALONG_K, TILE_N, b_boxes, work.column, k,
             p.b_stride == 0 ? 0 : work.batch, full);
    Step(ring);
  }
}

// What one product's depth adds to an operand's description: 32 bytes along a line, or 16 lines.
#define DESCRIPTION_STEP(along_k) (((along_k) ? 32 : 2048) >> 4)

INLINE void MultiplyOperands(Value* sums, int k_length, uint warpgroup, Ring* ring) {
  UNROLL
  for (int i = 0; i < TILE_M / 2; ++i) sums[i] = 0;
  // A stage is handed back one round late, so the tensor cores always have work queued.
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
      StartProduct(sums, left + step * DESCRIPTION_STEP(B_ALONG_K), right + step * DESCRIPTION_STEP(A_ALONG_K));
    }
    CommitProducts();
    AwaitAllButLatestProducts();
    if (reports && k > 0) Arrive(previous);
    previous = EmptyBarrier(*ring);
    Step(ring);
  }
  AwaitProducts(sums);
  if (reports && k_length > 0) Arrive(previous);
}

// In place of a list it is given room for each group's three tensor maps. It writes only C, which has a matrix for each
// split of each product: the host passes the partial sums as such a C.
KERNEL void HopperGemm(GEMM_PARAMETERS(SCALAR)) {
  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  SHARED_POOL(pool);
  Ring ring = {(SharedAddress(pool) + 1023) & ~1023u, 0, 0};
  const uint warp = WarpUniform(LocalId() / 32);
  const bool first_lane = LocalId() % 32 == 0;
  const uint slots = ring.base + SLOTS_START + warp * SLOTS * SLOT_BYTES;
  const ulong maps = (ulong)list + GroupId() * 3 * MAP_BYTES;
  const uint items = p.tiles * p.splits * (uint)p.batch;
  const bool by_copy_engine = StoresByCopyEngine(p, beta);

  if (warp < (by_copy_engine ? 3 : 2)) {
    BuildTensorMap(maps + warp * MAP_BYTES, slots, DescribeOperandTensor(warp, p, a, b, c));
    if (first_lane) AcquireTensorMap(maps + warp * MAP_BYTES);
  } else if (warp == MULTIPLYING_WARPS && LocalId() % 32 < STAGES) {
    const Ring own = {ring.base, LocalId() % 32, 0};
    InitBarrier(FullBarrier(own), 1);
    InitBarrier(EmptyBarrier(own), MULTIPLYING_WARPS);
    FenceForCopyEngine();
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
    GLOBAL Output* const matrix = c + (p.c_offset + work.partial * p.c_stride);
    // C arrives while the tensor cores work.
    if (!IsZero(beta)) PrefetchOutput(p, work.row, column, matrix);
    if (ReadsBoxes(beta)) FetchBoxes(p, matrix, slots, work.row, column, 0);
    Value sums[TILE_M / 2];
    MultiplyOperands(sums, work.k_end - work.k_begin, warp / 4, &ring);
    if (by_copy_engine && EndsOnWideBoundary(p, work.row)) {
      StoreByCopyEngine(sums, p, alpha, beta, slots, work.row, column, matrix, maps + 2 * MAP_BYTES, work.partial);
    } else {
      StoreByLanes(sums, p, alpha, beta, slots, work.row, column, matrix);
    }
  }
  // The group's local memory must outlast the copies that read it.
  if (first_lane) AwaitStoreSources(0);
}
