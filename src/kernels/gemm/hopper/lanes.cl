// The hopper tier's lanes write D themselves, where TMA cannot.
#include "kernels/gemm/hopper/slots.cl"

// A pass takes PASS_ROWS of eight columns through the slots, a line for each. The accumulators come back in aligned
// runs of four, and a whole column at once: the cache is then sent each of its lines once, and that bounds a shallow
// product.
#define PASS_ROWS (64 * SLOTS)
#define RUNS (PASS_ROWS / 4)
#define TURNS (8 * RUNS / 32)
#define RUN_WORDS OUTPUT_BYTES

// What the four lanes that have a column's accumulators know of it. Places count from the start of the run with its
// first row.
typedef struct {
  GLOBAL Output* origin;
  uint line;
  int lead;        // The place of that row.
  int begin, end;  // The places that belong to the output.
} Column;

// A line's runs are permuted by its number, which spreads the lines over the banks. Places wrap around in it.
INLINE uint Line(uint slots, uint number) { return slots + number * (PASS_ROWS * 4 + 16); }
INLINE uint ValueAddress(uint line, uint place) { return line ^ place % PASS_ROWS * 4; }

// A bit for each run that lies wholly in the output.
INLINE uint WholeRuns(const Column column) {
  const int first = column.begin + 3 >> 2;
  const int count = (column.end >> 2) - first;
  return count > 0 ? ~0u >> 32 - count << first : 0;
}

// The accumulators lie as the tensor cores left them: the four lanes of a column have two of every eight rows.
INLINE void FillLine(const Column column, const Value* acc, int rows) {
  const uint first = (uint)Opaque(column.lead + LocalId() % 4 * 2);
  UNROLL
  for (int row = 0; row < PASS_ROWS; row += 8) {
    // Only the last rows can wrap, so the others share a few addresses.
    const int offset = row + 8 < PASS_ROWS ? row / 32 * 32 : 0;
    UNROLL
    for (int e = 0; e < 2; ++e) {
      if (row < rows) StoreValue(ValueAddress(column.line, first + row - offset + e) + 4 * offset, acc[row / 2 + e]);
    }
  }
}

INLINE Value Finished(Value alpha, Value acc, Value beta, Output old) {
#if FUSED
  return acc;
#else
  return IsZero(beta) ? Scaled(alpha, acc) : PlusC(Scaled(alpha, acc), beta, FromOutput(old));
#endif
}

typedef union {
  uint bits;
  Value value;
} Word;

INLINE Output OutputInRun(const uint* words, int e) {
#if OUTPUT_BYTES == 2
  return (Output)(words[e / 2] >> e % 2 * 16);
#else
  const Word word = {words[e]};
  return word.value;
#endif
}

INLINE uint WordOfRun(const Value* values, int w) {
#if OUTPUT_BYTES == 2
  return PackOutputs(values[2 * w], values[2 * w + 1]);
#else
  Word word;
  word.value = values[w];
  return word.bits;
#endif
}

// As many as there are registers for.
#define TURNS_AT_ONCE (TILE_M == 256 ? 8 / RUN_WORDS : 4)

// The column whose run this lane takes in a turn.
INLINE uint ColumnInTurn(uint turn) { return turn * (32 / RUNS) + LocalId() % 32 / RUNS; }

// Finishes the whole runs of all eight columns.
INLINE void FinishRuns(const Column own, uint slots, Value alpha, Value beta) {
  const uint run = LocalId() % RUNS;
  const uint whole_runs = WholeRuns(own);
  const ulong origin = (ulong)own.origin;
  NO_UNROLL
  for (uint turn = 0; turn < TURNS; turn += TURNS_AT_ONCE) {
    ulong addresses[TURNS_AT_ONCE];
    bool is_whole[TURNS_AT_ONCE];
    uint words[TURNS_AT_ONCE][RUN_WORDS];
    UNROLL
    for (int i = 0; i < TURNS_AT_ONCE; ++i) {
      const uint owner = 4 * ColumnInTurn(turn + i);
      addresses[i] = (ulong)ValueOfLane(origin >> 32, owner) << 32 | ValueOfLane((uint)origin, owner);
      addresses[i] += run * 4 * OUTPUT_BYTES;
      is_whole[i] = ValueOfLane(whole_runs, owner) >> run & 1;
      UNROLL
      for (int w = 0; w < RUN_WORDS; ++w) words[i][w] = 0;
      if (is_whole[i] && !IsZero(beta)) LoadWords(words[i], addresses[i], RUN_WORDS);
    }
    UNROLL
    for (int i = 0; i < TURNS_AT_ONCE; ++i) {
      Value values[4];
      LoadFourValues(values, ValueAddress(Line(slots, ColumnInTurn(turn + i)), 4 * run));
      UNROLL
      for (int e = 0; e < 4; ++e) values[e] = Finished(alpha, values[e], beta, OutputInRun(words[i], e));
      UNROLL
      for (int w = 0; w < RUN_WORDS; ++w) words[i][w] = WordOfRun(values, w);
      if (is_whole[i]) StoreWords(addresses[i], words[i], RUN_WORDS);
    }
  }
}

// The same for the elements before and after those runs.
INLINE void FinishEnds(const Column column, Value alpha, Value beta) {
  const int runs_begin = MIN(column.begin + 3 & -4, column.end);
  const int runs_end = MAX(column.end & -4, runs_begin);
  int places[2];
  Output old[2];
  UNROLL
  for (int i = 0; i < 2; ++i) {
    places[i] = (i == 0 ? column.begin : runs_end) + LocalId() % 4;
    if (places[i] >= (i == 0 ? runs_begin : column.end)) places[i] = -1;
    old[i] = places[i] >= 0 && !IsZero(beta) ? column.origin[places[i]] : ToOutput(Zero());
  }
  UNROLL
  for (int i = 0; i < 2; ++i) {
    const Output finished = ToOutput(Finished(alpha, LoadValue(ValueAddress(column.line, places[i])), beta, old[i]));
    if (places[i] >= 0) column.origin[places[i]] = finished;
  }
}

// Serves any alignment, beta and triangle. This tier's sizes fit an int. With FUSED the accumulators are finished
// already, and beta must be 0.
INLINE void StoreByLanes(const Value* acc, const Gemm p, Value alpha, Value beta, uint slots, int first_row,
                         int first_column, GLOBAL Output* d) {
  const uint lane = LocalId() % 32;
  if (lane == 0) AwaitStoreSources(0);
  NO_UNROLL
  for (int pass = 0; pass < 2 * CEIL_DIV(TILE_M, PASS_ROWS); ++pass) {
    const int row = first_row + pass / 2 * PASS_ROWS;
    const int j = first_column + pass % 2 * 8 + lane / 4;
    GLOBAL Output* const at = d + (j * p.d.ld + row);
    const int lead = (uint)(ulong)at / OUTPUT_BYTES % 4;
    const int end = MIN(MIN(row + PASS_ROWS, first_row + TILE_M), p.d_triangle < 0 ? MIN(j + 1, (int)p.m) : (int)p.m);
    Column column = {at - lead, Line(slots, lane / 4), lead};
    column.begin = lead + (p.d_triangle > 0 ? MAX(j - row, 0) : 0);
    column.end = j < (int)p.n ? MAX(lead + end - row, column.begin) : column.begin;

    SyncWarp();
    // Registers can only be named by constants. A compiler that saw which == pass would index the accumulators, in
    // memory.
    UNROLL
    for (int which = 0; which < 2 * CEIL_DIV(TILE_M, PASS_ROWS); ++which) {
      const int above = which / 2 * PASS_ROWS;
      if (Opaque(which) == pass) FillLine(column, acc + above / 2 + which % 2 * 2, TILE_M - above);
    }
    SyncWarp();
    if ((column.begin | column.end) % 4 != 0) FinishEnds(column, alpha, beta);
    FinishRuns(column, slots, alpha, beta);
  }
  SyncWarp();
}
