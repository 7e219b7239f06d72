// The hopper tier hands C to the copy engine, in boxes of 16 lines of 128 bytes.
//
// With ONLY_BOXES all of C can go that way. Otherwise a beta is left to the lanes: a kernel that had both ways of
// reading C would take a fifth longer to compile.
#include "kernels/gemm/hopper_output.cl"

INLINE bool StoresByCopyEngine(const Gemm p, Value beta) {
  return ONLY_BOXES || (p.c_aligned && (p.c_triangle == 0 || p.unfinished) && IsZero(beta));
}

INLINE bool ReadsBoxes(Value beta) { return ONLY_BOXES && !IsZero(beta); }

// A C that cannot stay in the cache should not push the operands out of it.
INLINE ulong OutputPolicy(const Gemm p) { return CachePolicy(p.m * p.n * p.batch * OUTPUT_BYTES > 32 << 20); }

// Otherwise it would write past the end of a column.
INLINE bool EndsOnWideBoundary(const Gemm p, Index row) {
  return ONLY_BOXES || p.m % WIDE_OUTPUTS == 0 || row + TILE_M <= p.m;
}

#define BOXES (TILE_M / BOX_ROWS)

// Where the copy engine expects the 16 bytes numbered `chunk` of one of a slot's 16 lines.
INLINE uint ChunkAddress(uint slot, uint line, uint chunk) { return slot + line * 128 + (chunk ^ line % 8) * 16; }

// Where a lane's sums lie in a quarter of a slot: for 16-bit outputs, the line that it gives to the matrix
// instructions, and otherwise the pair `i` of its two.
INLINE uint MatricesAddress(uint slot, int quarter) {
  return ChunkAddress(slot, LocalId() % 16, 2 * quarter + LocalId() % 32 / 16);
}
INLINE uint PairAddress(uint slot, int quarter, int i) {
  const uint lane = LocalId() % 32;
  return ChunkAddress(slot, 8 * i + lane / 4, 2 * quarter + lane % 4 / 2) + lane % 2 * 8;
}

// Puts BOX_ROWS rows of the scaled sums into a slot.
INLINE void FillSlot(uint slot, const Value* sums, Value scale) {
  UNROLL
  for (int quarter = 0; quarter < 4; ++quarter) {
    if (OUTPUT_BYTES == 2) {
      uint matrices[4];
      UNROLL
      for (int i = 0; i < 4; ++i)
        matrices[i] = PackHalves(scale * sums[8 * quarter + 2 * i], scale * sums[8 * quarter + 2 * i + 1]);
      StoreMatrices(MatricesAddress(slot, quarter), matrices);
      continue;
    }
    UNROLL
    for (int i = 0; i < 2; ++i) {
      StorePair(PairAddress(slot, quarter, i), scale * sums[4 * quarter + 2 * i],
                scale * sums[4 * quarter + 2 * i + 1]);
    }
  }
}

// Turns BOX_ROWS rows of the sums into alpha sums + beta C, with C from a slot.
INLINE void AddSlot(uint slot, Value* sums, Value alpha, Value beta) {
  UNROLL
  for (int quarter = 0; quarter < 4; ++quarter) {
    Value old[BOX_ROWS / 8];
#if OUTPUT_BYTES == 2
    uint matrices[4];
    LoadMatrices(matrices, MatricesAddress(slot, quarter), false);
    UNROLL
    for (int i = 0; i < 8; ++i) old[i] = FromOutput((Output)(matrices[i / 2] >> i % 2 * 16));
#else
    UNROLL
    for (int i = 0; i < 2; ++i) LoadPair(old + 2 * i, PairAddress(slot, quarter, i));
#endif
    Value* const own = sums + BOX_ROWS / 8 * quarter;
    UNROLL
    for (int i = 0; i < BOX_ROWS / 8; ++i) own[i] = alpha * own[i] + beta * old[i];
  }
}

// Starts to fill the slots with the boxes of C from `first_box` on, once the copy engine has left them.
INLINE void FetchBoxes(const Gemm p, GLOBAL const Output* c, uint slots, int row, int column, int first_box) {
  const uint lane = LocalId() % 32;
  if (lane == 0) AwaitStoreSources(0);
  SyncWarp();
  NO_UNROLL
  for (uint line = lane / 8; line < 16 && column + (int)line < (int)p.n; line += 4) {
    UNROLL
    for (int box = first_box; box < MIN(first_box + SLOTS, BOXES); ++box) {
      const int i = row + box * BOX_ROWS + lane % 8 * WIDE_OUTPUTS;
      if (i >= (int)p.m) continue;
      CopyAsync(ChunkAddress(slots + box % SLOTS * SLOT_BYTES, line, lane % 8),
                (ulong)(c + ((column + line) * p.c_ld + i)), 16, 16);
    }
  }
  CommitCopies();
}

// Writes alpha sums + beta C, and returns without waiting for the last boxes. With a beta, the first boxes must have
// been fetched.
INLINE void StoreByCopyEngine(Value* sums, const Gemm p, Value alpha, Value beta, uint slots, int row, int column,
                              GLOBAL const Output* c, ulong map, int batch) {
  const uint lane = LocalId() % 32;
  const ulong policy = OutputPolicy(p);
  UNROLL
  for (int box = 0; box < BOXES; ++box) {
    if (box % SLOTS == 0 && ReadsBoxes(beta)) {
      if (box > 0) FetchBoxes(p, c, slots, row, column, box);
      AwaitCopies(0);
      SyncWarp();
      UNROLL
      for (int i = 0; i < SLOTS; ++i) {
        if (box + i < BOXES) AddSlot(slots + i * SLOT_BYTES, sums + BOX_ROWS / 2 * (box + i), alpha, beta);
      }
    }
    const uint slot = slots + box % SLOTS * SLOT_BYTES;
    if (lane == 0) AwaitStoreSources(SLOTS - 1);
    // After an odd number of boxes, the last tile's latest store came from the first slot.
    if (lane == 0 && box == 0 && BOXES % SLOTS != 0) AwaitStoreSources(0);
    SyncWarp();
    FillSlot(slot, sums + BOX_ROWS / 2 * box, ReadsBoxes(beta) ? One() : alpha);
    FenceForCopyEngine();
    SyncWarp();
    if (lane == 0) StoreBox(map, row + BOX_ROWS * box, column, batch, slot, policy);
  }
}
