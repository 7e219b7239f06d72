// The two ways by which a warp of the hopper tier writes its TILE_M rows of 16 columns of C. Both pass through the
// warp's own SLOTS of local memory.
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

// Where the copy engine expects the 16 bytes numbered `chunk` of one of a slot's 16 lines.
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

// StoreByLanes reads C in turns, each of which would wait for memory. This brings the warp's part to the cache at once.
INLINE void PrefetchOutput(const Gemm p, Index first_row, Index first_column, GLOBAL const Output* c) {
  const Index column = first_column + LocalId() % 16;
  if (column >= p.n) return;
  NO_UNROLL
  for (int i = LocalId() % 32 / 16 * BOX_ROWS; i <= TILE_M; i += 2 * BOX_ROWS) {
    const Index row = MIN(first_row + MIN(i, TILE_M - 1), p.m - 1);
    PrefetchToL2((ulong)(c + (column * p.c_ld + row)));
  }
}

// The four lanes that have a column's sums pass PASS_ROWS of them through a line of the slots, and take them back in
// runs of 16 bytes of C. Places in the column count from the start of a 32-byte sector, and wrap around in the line.
#define PASS_ROWS (64 * SLOTS)

typedef struct {
  GLOBAL Output* origin;
  uint line;
  int begin, end;  // The places that belong to the output.
} Column;

// Each line is turned a little further, which spreads them over the banks.
INLINE uint SumAddress(const Column column, int place) {
  return column.line | (place + (LocalId() & 28)) * 4 % (PASS_ROWS * 4);
}

INLINE Value Finished(Value alpha, Value sum, Value beta, Output old) {
  return IsZero(beta) ? alpha * sum : alpha * sum + beta * FromOutput(old);
}

// The same for the one or two elements of a 32-bit word.
INLINE uint FinishedWord(Value alpha, const Value* sums, Value beta, uint old) {
#if OUTPUT_BYTES == 2
  return PackHalves(Finished(alpha, sums[0], beta, (Output)old), Finished(alpha, sums[1], beta, (Output)(old >> 16)));
#else
  union {
    uint bits;
    Value value;
  } word = {old};
  word.value = Finished(alpha, sums[0], beta, word.value);
  return word.bits;
#endif
}

// As many as there are registers for.
#define RUNS_AT_ONCE (TILE_M == 256 ? 2 : PASS_ROWS / 32)

// Writes alpha sums + beta C for the whole runs.
INLINE void FinishRuns(const Column column, Value alpha, Value beta) {
  NO_UNROLL
  for (int first = LocalId() % 4 * WIDE_OUTPUTS; first < PASS_ROWS; first += RUNS_AT_ONCE * 4 * WIDE_OUTPUTS) {
    int places[RUNS_AT_ONCE];
    bool is_whole[RUNS_AT_ONCE];
    uint words[RUNS_AT_ONCE][4];
    UNROLL
    for (int i = 0; i < RUNS_AT_ONCE; ++i) {
      places[i] = first + i * 4 * WIDE_OUTPUTS;
      if (places[i] < column.begin) places[i] += PASS_ROWS;
      is_whole[i] = places[i] >= column.begin && places[i] + WIDE_OUTPUTS <= column.end;
      UNROLL
      for (int w = 0; w < 4; ++w) words[i][w] = 0;
      if (is_whole[i] && !IsZero(beta)) LoadWords(words[i], column.origin + places[i]);
    }
    UNROLL
    for (int i = 0; i < RUNS_AT_ONCE; ++i) {
      Value sums[WIDE_OUTPUTS];
      UNROLL
      for (int e = 0; e < WIDE_OUTPUTS; e += 4) LoadFourSums(sums + e, SumAddress(column, places[i] + e));
      UNROLL
      for (int w = 0; w < 4; ++w) words[i][w] = FinishedWord(alpha, sums + w * WIDE_OUTPUTS / 4, beta, words[i][w]);
      if (is_whole[i]) StoreWords(column.origin + places[i], words[i]);
    }
  }
}

// The same for the elements before and after those runs.
INLINE void FinishEnds(const Column column, Value alpha, Value beta) {
  const int runs_begin = MIN(column.begin + WIDE_OUTPUTS - 1 & -WIDE_OUTPUTS, column.end);
  const int runs_end = MAX(column.end & -WIDE_OUTPUTS, runs_begin);
  int places[WIDE_OUTPUTS / 2];
  Output old[WIDE_OUTPUTS / 2];
  UNROLL
  for (int i = 0; i < WIDE_OUTPUTS / 2; ++i) {
    places[i] = (i % 2 == 0 ? column.begin : runs_end) + i / 2 * 4 + LocalId() % 4;
    if (places[i] >= (i % 2 == 0 ? runs_begin : column.end)) places[i] = -1;
    old[i] = places[i] >= 0 && !IsZero(beta) ? column.origin[places[i]] : ToOutput(Zero());
  }
  UNROLL
  for (int i = 0; i < WIDE_OUTPUTS / 2; ++i) {
    const Output finished = ToOutput(Finished(alpha, LoadSum(SumAddress(column, places[i])), beta, old[i]));
    if (places[i] >= 0) column.origin[places[i]] = finished;
  }
}

// Serves any alignment, beta and triangle. This tier's sizes fit an int.
INLINE void StoreByLanes(const Value* sums, const Gemm p, Value alpha, Value beta, uint slots, int first_row,
                         int first_column, GLOBAL Output* c) {
  const uint lane = LocalId() % 32;
  if (!IsZero(beta)) PrefetchOutput(p, first_row, first_column, c);
  if (lane == 0) AwaitStoreSources(0);
  NO_UNROLL
  for (int pass = 0; pass < 2 * CEIL_DIV(TILE_M, PASS_ROWS); ++pass) {
    const int row = first_row + pass / 2 * PASS_ROWS;
    const int j = first_column + pass % 2 * 8 + lane / 4;
    GLOBAL Output* const at = c + (j * p.c_ld + row);
    const int lead = (uint)(ulong)at % 32 / OUTPUT_BYTES;
    const int end = MIN(MIN(row + PASS_ROWS, first_row + TILE_M), p.c_triangle < 0 ? MIN(j + 1, (int)p.m) : (int)p.m);
    Column column = {at - lead, slots + lane / 4 * PASS_ROWS * 4};
    column.begin = lead + (p.c_triangle > 0 ? MAX(j - row, 0) : 0);
    column.end = j < (int)p.n ? MAX(lead + end - row, column.begin) : column.begin;

    SyncWarp();
    // Registers can only be named by constants. A compiler that saw which == pass would index the sums, in memory.
    UNROLL
    for (int which = 0; which < 2 * CEIL_DIV(TILE_M, PASS_ROWS); ++which) {
      if (Opaque(which) != pass) continue;
      const int first = (int)Opaque(lead + lane % 4 * 2);
      UNROLL
      for (int i = 0; i < PASS_ROWS / 4; ++i) {
        if (which / 2 * PASS_ROWS + 4 * i >= TILE_M) continue;
        StoreSum(SumAddress(column, first + i / 2 * 8 + i % 2),
                 sums[which / 2 * PASS_ROWS / 2 + i / 2 * 4 + which % 2 * 2 + i % 2]);
      }
    }
    SyncWarp();
    FinishRuns(column, alpha, beta);
    if ((column.begin | column.end) % WIDE_OUTPUTS != 0) FinishEnds(column, alpha, beta);
  }
  SyncWarp();
}
