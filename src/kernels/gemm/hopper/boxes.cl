// The hopper tier hands D and the preactivation to TMA, in boxes of 16 lines of 128 bytes.
//
// With ONLY_BOXES all of D can go that way, and C comes in the same boxes. Otherwise C is left to the lanes: a kernel
// that had both ways of reading it would take a fifth longer to compile.
#include "kernels/gemm/hopper/terms.cl"

INLINE bool StoresByTma(const Gemm p, Value beta) {
  return ONLY_BOXES || (p.d_aligned && (FUSED || ((p.d_triangle == 0 || p.unfinished) && IsZero(beta))));
}

INLINE bool ReadsBoxes(Value beta) { return ONLY_BOXES && READS_C && !IsZero(beta); }

// A D that cannot stay in the cache should not push the operands out of it.
INLINE ulong OutputPolicy(const Gemm p) { return CachePolicy(p.m * p.n * p.batch * OUTPUT_BYTES > 32 << 20); }

// Otherwise it would write past the end of a column.
INLINE bool EndsOnWideBoundary(const Gemm p, Index row) {
  return ONLY_BOXES || p.m % WIDE_OUTPUTS == 0 || row + TILE_M <= p.m;
}

#define BOXES (TILE_M / BOX_ROWS)
#define BOX_ACCUMULATORS (BOX_ROWS / 2)
#define STORES_PER_BOX (ONLY_BOXES && PREACTIVATION ? 2 : 1)

// Where TMA expects the 16 bytes numbered `chunk` of one of a slot's 16 lines.
INLINE uint ChunkAddress(uint slot, uint line, uint chunk) { return slot + line * 128 + (chunk ^ line % 8) * 16; }

// Where a lane's accumulators lie in a quarter of a slot: for 16-bit outputs, the line that it gives to the matrix
// instructions, and otherwise the pair `i` of its two.
INLINE uint MatricesAddress(uint slot, int quarter) {
  return ChunkAddress(slot, LocalId() % 16, 2 * quarter + LocalId() % 32 / 16);
}
INLINE uint PairAddress(uint slot, int quarter, int i) {
  const uint lane = LocalId() % 32;
  return ChunkAddress(slot, 8 * i + lane / 4, 2 * quarter + lane % 4 / 2) + lane % 2 * 8;
}

// Stores 16 rows of a box of 16-bit outputs.
INLINE void StoreQuarter(uint line, const Value* acc, int quarter, bool transposed) {
  uint matrices[4];
  UNROLL
  for (int i = 0; i < 4; ++i) matrices[i] = PackOutputs(acc[8 * quarter + 2 * i], acc[8 * quarter + 2 * i + 1]);
  StoreMatrices(line, matrices, transposed);
}

INLINE void FillSlot(uint slot, const Value* acc) {
  UNROLL
  for (int quarter = 0; quarter < 4; ++quarter) {
    if (OUTPUT_BYTES == 2) {
      StoreQuarter(MatricesAddress(slot, quarter), acc, quarter, false);
      continue;
    }
    UNROLL
    for (int i = 0; i < 2; ++i) {
      StorePair(PairAddress(slot, quarter, i), acc[4 * quarter + 2 * i], acc[4 * quarter + 2 * i + 1]);
    }
  }
}

// Adds beta times the box of C in a slot.
INLINE void AddSlot(uint slot, Value* acc, Value beta) {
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
    Value* const own = acc + BOX_ROWS / 8 * quarter;
    UNROLL
    for (int i = 0; i < BOX_ROWS / 8; ++i) own[i] = PlusC(own[i], beta, old[i]);
  }
}

// Starts to fill the slots with the boxes of C from `first_box` on, once TMA has left them.
INLINE void FetchBoxes(const WarpC c, uint slots, int first_box) {
  const uint lane = LocalId() % 32;
  if (lane == 0) AwaitStoreSources(0);
  SyncWarp();
  NO_UNROLL
  for (uint line = lane / 8; line < 16 && (int)line < c.columns; line += 4) {
    UNROLL
    for (int box = first_box; box < MIN(first_box + SLOTS, BOXES); ++box) {
      const int row = box * BOX_ROWS + lane % 8 * WIDE_OUTPUTS;
      if (row >= c.rows) continue;
      CopyAsync(ChunkAddress(slots + box % SLOTS * SLOT_BYTES, line, lane % 8), (ulong)(c.corner + (line * c.ld + row)),
                16, 16);
    }
  }
  CommitCopies();
}

// The warp's corner in a tensor that TMA writes.
typedef struct {
  ulong map, policy;
  int row, column;
  Member member;
  GLOBAL Output* corner;
  Index ld;
  bool is_turned;
} Target;

// A narrowed tile or a range may end within a box, where TMA cannot. `rows` and `columns` are what is left from the
// box's corner.
INLINE void CopyPartOfSlot(uint slot, GLOBAL Output* corner, Index ld, int rows, int columns) {
  const uint chunk = LocalId() % 8;
  NO_UNROLL
  for (int line = LocalId() % 32 / 8; line < MIN(columns, 16) && (int)chunk * WIDE_OUTPUTS < rows; line += 4) {
    uint words[4];
    LoadLocalWords(words, ChunkAddress(slot, line, chunk));
    StoreWords((ulong)(corner + (line * ld + chunk * WIDE_OUTPUTS)), words, 4);
  }
}

// The barriers before these are the group's and the teams'.
INLINE void SyncWarpgroup() { asm volatile("bar.sync %0, 128;" ::"r"(3 + LocalId() / 128) : "memory"); }

// A line of a row-major D has the 64 columns of a whole warpgroup. So each warp hands a quarter of its box to each of
// the four slots, and sends the quarter that its own has got. `rows` are what is left of the tile from the box on.
INLINE void SendBoxAcross(const Value* acc, uint slot, const Target target, int rows, int row) {
  const uint lane = LocalId() % 32;
  const int own = LocalId() / 32 % 4;
  const uint first = ChunkAddress(slot - own * SLOTS * SLOT_BYTES, lane / 16 * 8 + lane % 8, 2 * own + lane / 8 % 2);
  SyncWarpgroup();
  UNROLL
  for (int quarter = 0; quarter < 4; ++quarter) StoreQuarter(first + quarter * SLOTS * SLOT_BYTES, acc, quarter, true);
  FenceForTma();
  SyncWarpgroup();
  if (lane != 0) return;
  UNROLL
  for (int line = 0; line < 16; line += kTurnedLines) {
    const int at = 16 * own + line;
    if (at < rows)
      StoreBox(target.map, target.column - 16 * own, row + at, target.member, slot + line * 128, target.policy);
  }
}

// Starts the tile's store number `store`. The stores take the slots in turn.
INLINE void SendBox(const Value* acc, uint slots, int store, const Target target, const WarpC c, int rows, int box) {
  const bool leads = LocalId() % 32 == 0;
  const uint slot = slots + store % SLOTS * SLOT_BYTES;
  if (leads && store == 0) AwaitStoreSources(0);
  if (leads && store >= SLOTS) AwaitStoreSources(SLOTS - 1);
  SyncWarp();
  if (target.is_turned) {
    SendBoxAcross(acc, slot, target, c.rows - BOX_ROWS * box, target.row + BOX_ROWS * box);
  } else {
    FillSlot(slot, acc);
    FenceForTma();
    SyncWarp();
    if (EndsBefore(rows, BOX_ROWS * (box + 1)) || (GROUPED && c.columns < 16)) {
      CopyPartOfSlot(slot, target.corner + BOX_ROWS * box, target.ld, c.rows - BOX_ROWS * box, c.columns);
    } else if (leads) {
      StoreBox(target.map, target.row + BOX_ROWS * box, target.column, target.member, slot, target.policy);
    }
  }
  if (leads) CommitStores();
}

// Returns without waiting for the last boxes. Where it ReadsBoxes, the first must have been fetched.
// With `is_ringed`, those after the first SLOTS already hold their C.
INLINE void StoreByTma(Value* acc, Value alpha, Value beta, const Fused fused, const WarpTerms* terms, const WarpC c,
                       int rows, uint slots, const Target d, const Target preactivation, bool is_ringed) {
  UNROLL
  for (int box = 0; box < BOXES; ++box) {
    if (EndsBefore(rows, BOX_ROWS * box + 1)) return;
    Value* const own = acc + BOX_ACCUMULATORS * box;
    const bool starts_round = box == 0 || (box % SLOTS == 0 && !is_ringed);
    if (starts_round && !FINISHES_IN_REGISTERS) {
      if (box > 0 && ReadsBoxes(beta)) FetchBoxes(c, slots, box);
      Weigh(acc, BOX_ACCUMULATORS * box, BOX_ACCUMULATORS * MIN(SLOTS, BOXES - box), alpha, terms);
    }
    if (starts_round && ReadsBoxes(beta)) {
      AwaitCopies(0);
      SyncWarp();
      UNROLL
      for (int i = 0; i < SLOTS; ++i) {
        if (box + i < BOXES) AddSlot(slots + i * SLOT_BYTES, own + BOX_ACCUMULATORS * i, beta);
      }
    }
    if (STORES_PER_BOX == 2) SendBox(own, slots, 2 * box, preactivation, c, rows, box);
    if (ONLY_BOXES) Activate(own, BOX_ACCUMULATORS, fused);
    SendBox(own, slots, (box + 1) * STORES_PER_BOX - 1, d, c, rows, box);
  }
}
