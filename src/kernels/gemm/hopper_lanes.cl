// The hopper tier's lanes write C themselves, where the copy engine cannot.
#include "kernels/gemm/hopper_output.cl"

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
