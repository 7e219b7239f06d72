// A warp of the hopper tier finishes its 16 columns of one of its warpgroup's BLOCKS.
#include "kernels/gemm/hopper/boxes.cl"
#include "kernels/gemm/hopper/lanes.cl"
#include "kernels/gemm/hopper/sharing.cl"

#if FUSED
#define PREACTIVATION_PLACE extra.preactivation.place
#define PREACTIVATION_BUFFER preactivation
#else
#define PREACTIVATION_PLACE p.d
#define PREACTIVATION_BUFFER d
#endif

typedef struct {
  int column;
  GLOBAL Output *matrix, *corner;
  Fused fused;
  WarpC old;
  bool is_finished;  // By this warp.
} Strip;

INLINE Strip StripAt(const Gemm p, const Sharing s, const Work work, uint rank, uint warp, int block, GLOBAL Output* d,
                     GLOBAL const Index* list FUSED_PARAMETERS) {
  const int column = work.column + 16 * (warp % TEAM_WARPS + block * TEAM_WARPS);
  GLOBAL Output* const matrix = d + MemberOffset(p.d, false, 0, work.partial);
  Strip strip = {column, matrix, matrix + (column * p.d.ld + work.row),
                 FUSED_AT(false, work.batch, work.row, column, 1)};
  strip.old.corner = FUSED ? (GLOBAL const Output*)strip.fused.c.first : strip.corner;
  strip.old.ld = FUSED ? strip.fused.c.column_step / OUTPUT_BYTES : p.d.ld;
  strip.old.rows = MIN((int)(p.m - work.row), RowsOf(s));
  strip.old.columns = (int)p.n - column;
  // A warpgroup stores a turned tile together.
  strip.is_finished = strip.old.columns + (IsTurned(s) ? 16 * (int)(warp % 4) : 0) > 0 && FinishesWarp(s, rank, warp);
  return strip;
}

// Starts to read the epilogue's operands. A prefetch holds up the loaders, so it pays only where the epilogue would
// wait for C several times.
INLINE void FetchOperands(WarpTerms* terms, const Strip strip, Value beta, uint slots) {
  const bool waits_often = !ONLY_BOXES || BOXES > 2 * SLOTS;
  const bool has_columns_of_c = READS_C && !IsZero(beta) && (!FUSED || strip.fused.c.row_step == OUTPUT_BYTES);
  if (waits_often && strip.is_finished && has_columns_of_c) PrefetchC(strip.old);
  if (strip.is_finished && ReadsBoxes(beta)) FetchBoxes(strip.old, slots, 0);
  FetchTerms(terms, strip.fused, strip.old.rows, strip.old.columns);
}

// With `is_ringed`, see StoreByTma.
INLINE void FinishStrip(Value* acc, const Gemm p, const Sharing s, const Work work, const Strip strip, WarpTerms* terms,
                        Value alpha, Value beta, ulong maps, uint slots, bool is_ringed FUSED_PARAMETERS) {
  if (!strip.is_finished) return;
  ConvertTerms(terms, strip.fused);
  if (FINISHES_IN_REGISTERS) FinishInRegisters(acc, alpha, beta, strip.fused, terms, strip.old.rows, strip.old.columns);
  if (!StoresByTma(p, beta) || !EndsOnWideBoundary(p, work.row)) {
    StoreByLanes(acc, p, alpha, FUSED ? Zero() : beta, slots, work.row, strip.column, strip.matrix);
    return;
  }
  const Target to_d = {maps + kMapOfD * MAP_BYTES,  OutputPolicy(p), (int)work.row, strip.column,
                       MemberOf(p.d, work.partial), strip.corner,    p.d.ld,        IsTurned(s)};
  const Target to_preactivation = {maps + kMapOfPreactivation * MAP_BYTES,
                                   to_d.policy,
                                   to_d.row,
                                   strip.column,
                                   MemberOf(PREACTIVATION_PLACE, work.batch),
                                   FUSED ? (GLOBAL Output*)strip.fused.preactivation.first : strip.corner,
                                   PREACTIVATION_PLACE.ld};
  StoreByTma(acc, alpha, beta, strip.fused, terms, strip.old, RowsOf(s), slots, to_d, to_preactivation, is_ringed);
}
