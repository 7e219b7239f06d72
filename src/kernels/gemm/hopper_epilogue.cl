// The two ways by which a warp of the hopper tier writes its TILE_M rows of 16 columns of C. Both pass through the
// warp's own SLOTS of local memory, each 16 lines of 128 bytes.
#include "kernels/dialect/ptx_sm90.cl"
#include "kernels/gemm/product.cl"

#define SLOT_BYTES 2048
#define SLOTS MIN(TILE_M / 64, 2)

// The copy engine writes whole boxes of C, and reads none.
INLINE bool StoresByCopyEngine(const Gemm p, Value beta) {
  return p.c_aligned && (p.c_triangle == 0 || p.unfinished) && IsZero(beta);
}

// A C that cannot stay in the cache should not push the operands out of it.
INLINE ulong OutputPolicy(const Gemm p) { return CachePolicy(p.m * p.n * p.batch * OUTPUT_BYTES > 32 << 20); }

// Otherwise it would write past the end of a column.
INLINE bool EndsOnWideBoundary(const Gemm p, Index row) { return p.m % WIDE_OUTPUTS == 0 || row + TILE_M <= p.m; }

#define BOX_ROWS (128 / OUTPUT_BYTES)

// Where the copy engine expects the 16 bytes numbered `chunk` of a slot's line.
INLINE uint ChunkAddress(uint slot, uint line, uint chunk) { return slot + line * 128 + (chunk ^ line % 8) * 16; }

// Puts BOX_ROWS rows of the scaled sums into a slot.
INLINE void FillSlot(uint slot, const Value* sums, Value alpha) {
  const uint lane = LocalId() % 32;
  UNROLL
  for (int part = 0; part < 4; ++part) {
    if (OUTPUT_BYTES == 2) {
      uint matrices[4];
      UNROLL
      for (int i = 0; i < 4; ++i)
        matrices[i] = PackHalves(alpha * sums[8 * part + 2 * i], alpha * sums[8 * part + 2 * i + 1]);
      StoreMatrices(ChunkAddress(slot, lane % 16, 2 * part + lane / 16), matrices);
      continue;
    }
    UNROLL
    for (int i = 0; i < 2; ++i) {
      StorePair(ChunkAddress(slot, 8 * i + lane / 4, 2 * part + lane % 4 / 2) + lane % 2 * 8,
                alpha * sums[4 * part + 2 * i], alpha * sums[4 * part + 2 * i + 1]);
    }
  }
}

// Hands C to the copy engine, a box at a time, and returns without waiting for the last of them.
INLINE void StoreByCopyEngine(const Value* sums, Value alpha, uint slots, ulong map, int row, int column, int batch,
                              ulong policy) {
  const uint lane = LocalId() % 32;
  UNROLL
  for (int box = 0; box < TILE_M / BOX_ROWS; ++box) {
    const uint slot = slots + box % SLOTS * SLOT_BYTES;
    if (lane == 0) AwaitStoreSources(SLOTS - 1);
    // After an odd number of boxes, the last tile's latest store came from the first slot.
    if (lane == 0 && box == 0 && TILE_M / BOX_ROWS % SLOTS != 0) AwaitStoreSources(0);
    SyncWarp();
    FillSlot(slot, sums + BOX_ROWS / 2 * box, alpha);
    FenceForCopyEngine();
    SyncWarp();
    if (lane == 0) StoreBox(map, row + BOX_ROWS * box, column, batch, slot, policy);
  }
}

// Where row i of 32 lies in a slot's line j. The swizzle keeps both the writes and the reads free of bank conflicts.
INLINE uint SumAddress(uint slot, uint i, uint j) { return slot + j * 128 + (i ^ j % 4 * 8) * 4; }

// StoreByLanes reads C in turns, each of which would wait for memory. This brings the warp's part to the cache at once.
INLINE void PrefetchOutput(const Gemm p, Index first_row, Index first_column, GLOBAL const Output* c) {
  const Index column = first_column + LocalId() % 16;
  if (column >= p.n) return;
  NO_UNROLL
  for (int i = LocalId() % 32 / 16 * BOX_ROWS; i <= TILE_M; i += 2 * BOX_ROWS) {
    const Index row = MIN(first_row + MIN(i, TILE_M - 1), p.m - 1);
    asm volatile("prefetch.global.L2 [%0];" ::"l"((ulong)(c + (column * p.c_ld + row))));
  }
}

// Bit j says whether (row, column + j) belongs to the output. This tier's sizes fit an int.
INLINE uint CoveredColumns(const Gemm p, int row, int column) {
  const int end = MIN((int)p.n, p.c_triangle > 0 ? row + 1 : (int)p.n) - column;
  const int begin = p.c_triangle < 0 ? row - column : 0;
  return row < (int)p.m ? (1u << MAX(MIN(end, 16), 0)) - 1 & ~0u << MAX(MIN(begin, 16), 0) : 0;
}

// Writes alpha sums + beta C for the lane's row of the slot.
INLINE void FinishRow(uint slot, uint covered, Value alpha, Value beta, GLOBAL Output* first, Index ld) {
  Value row[16];
  UNROLL
  for (int j = 0; j < 16; ++j) row[j] = alpha * LoadSum(SumAddress(slot, LocalId() % 32, j));
  if (!IsZero(beta)) {
    Output old[16];
    GLOBAL const Output* at = first;
    UNROLL
    for (int j = 0; j < 16; ++j, at += ld) old[j] = covered >> j & 1 ? *at : ToOutput(Zero());
    UNROLL
    for (int j = 0; j < 16; ++j) row[j] += beta * FromOutput(old[j]);
  }
  // There are no registers to keep the addresses in.
  first += Opaque(0);
  UNROLL
  for (int j = 0; j < 16; ++j, first += ld) {
    const Output finished = ToOutput(row[j]);
    if (covered >> j & 1) *first = finished;
  }
}

// Regroups the sums, 32 rows at a time, so that each lane has one row.
INLINE void StoreByLanes(const Value* sums, const Gemm p, Value alpha, Value beta, uint slot, int row, int column,
                         GLOBAL Output* c) {
  const uint lane = LocalId() % 32;
  if (!IsZero(beta)) PrefetchOutput(p, row, column, c);
  if (lane == 0) AwaitStoreSources(0);
  SyncWarp();
  c += column * p.c_ld + row + lane;
  NO_UNROLL
  for (int start = 0; start < TILE_M; start += 32) {
    // Registers can only be named by constants. A compiler that saw which == start would index the sums, in memory.
    UNROLL
    for (int which = 0; which < TILE_M; which += 32) {
      if (Opaque(which) != start) continue;
      UNROLL
      for (int pair = 0; pair < 8; ++pair) {
        StorePair(SumAddress(slot, pair / 2 * 8 + lane % 4 * 2, pair % 2 * 8 + lane / 4), sums[which / 2 + 2 * pair],
                  sums[which / 2 + 2 * pair + 1]);
      }
    }
    SyncWarp();
    FinishRow(slot, CoveredColumns(p, row + start + lane, column), alpha, beta, c + start, p.c_ld);
    SyncWarp();
  }
}
