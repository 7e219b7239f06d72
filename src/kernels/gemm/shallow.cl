// The portable tier's kernel for a k of at most TILE_K, where the time goes to C. It moves C in runs of 16 bytes
// however that is aligned, and reads A and B element by element, so it needs no aligned copy.
//
// C's columns are misaligned alike after a period of up to WIDE_OUTPUTS. A tile takes only columns that lie a period
// apart, and its rows start early by their misalignment.
#include "kernels/gemm/outer_product.cl"
#include "kernels/gemm/tile_order.cl"

#define SUM_RUN WIDE_OUTPUTS
#define SUM_ROW(i) ((i) / SUM_RUN * (GRID_M * SUM_RUN) + (i) % SUM_RUN)
#define SUM_COLUMN B_PLACE

#include "kernels/gemm/epilogue.cl"

// A run of narrow outputs is several runs of places.
INLINE uint PlaceOfRow(uint row) {
  const uint sum = row / (GRID_M * SUM_RUN) * SUM_RUN + row % SUM_RUN;
  return row / SUM_RUN % GRID_M * A_RUN + A_PLACE(sum);
}

// As the planner's AlignmentPeriod.
INLINE int PeriodLog2(uint ld) {
  return (ld % WIDE_OUTPUTS != 0) + (2 * ld % WIDE_OUTPUTS != 0) + (4 * ld % WIDE_OUTPUTS != 0);
}

// The group loads STEP_K of k in some passes, and skips the steps beyond k.
#define STEP_K 8
#define STEPS (TILE_K / STEP_K)
#define PASSES(side) ((side)*STEP_K / GROUP_SIZE)
#define MAX_PASSES PASSES(MAX(TILE_M, TILE_N))

// Where an operand's tile lies. A line is a row of A or a column of B, and only those from `begin` to `end` exist.
typedef struct {
  GLOBAL const Storage* corner;
  Index line_step, k_step;
  int begin, end;
} Lines;

INLINE Lines LinesAt(GLOBAL const Storage* matrix, Index ld, bool along_k, Index start, int period_log2, Index extent) {
  const Index step = along_k ? ld : 1;
  const Lines lines = {matrix + start * step, step << period_log2, along_k ? 1 : ld, Saturate(-start),
                       ((Saturate(extent - start) - 1) >> period_log2) + 1};
  return lines;
}

// Neighbouring work-items take neighbouring elements. Sides and groups are powers of two, so the position of element
// LocalId() + pass * GROUP_SIZE is the sum of those of its two terms.
INLINE uint LineOf(uint element, bool along_k, uint side) { return along_k ? element / STEP_K : element % side; }
INLINE uint DepthOf(uint element, bool along_k, uint side) { return along_k ? element % STEP_K : element / side; }

INLINE void Fetch(Storage* staged, const Lines lines, bool along_k, int side, int step, int depth) {
  const int own_line = LineOf(LocalId(), along_k, side);
  const int own_k = DepthOf(LocalId(), along_k, side);
  GLOBAL const Storage* own = lines.corner + (own_line * lines.line_step + own_k * lines.k_step);
  UNROLL
  for (int pass = 0; pass < MAX_PASSES; ++pass) {
    const int line = LineOf(pass * GROUP_SIZE, along_k, side);
    const int k = step * STEP_K + DepthOf(pass * GROUP_SIZE, along_k, side);
    const bool exists = own_line + line >= lines.begin && own_line + line < lines.end && own_k + k < depth;
    if (pass < PASSES(side)) staged[pass] = exists ? own[line * lines.line_step + k * lines.k_step] : ToStorage(Zero());
  }
}

INLINE void Publish(LOCAL Value* tile, const Storage* staged, bool is_a, int step, bool conjugate) {
  const bool along_k = is_a ? A_ALONG_K : B_ALONG_K;
  const int side = is_a ? TILE_M : TILE_N;
  UNROLL
  for (int pass = 0; pass < MAX_PASSES; ++pass) {
    const uint own_line = LineOf(LocalId(), along_k, side);
    const uint line = LineOf(pass * GROUP_SIZE, along_k, side);
    const uint k = step * STEP_K + DepthOf(LocalId(), along_k, side) + DepthOf(pass * GROUP_SIZE, along_k, side);
    const uint place = is_a ? PlaceOfRow(own_line) + PlaceOfRow(line) : own_line + line;
    if (pass < PASSES(side)) tile[k * PITCH(side, along_k) + place] = ConjugateIf(conjugate, ToValue(staged[pass]));
  }
}

KERNEL void ShallowGemm(GEMM_PARAMETERS(SCALAR)) {
  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  SHARED Value a_tile[TILE_K * A_PITCH];
  SHARED Value b_tile[TILE_K * B_PITCH];

  const Work work = WorkAt(p, alpha, beta, list, GroupId());
  const int depth = (int)work.k_end;
  // A period's tiles take turns over the same stretch of columns.
  const int period_log2 = PeriodLog2(p.c_ld);
  const int turn = work.column / TILE_N & ((1 << period_log2) - 1);
  const Index first_column = work.column - turn * (TILE_N - 1);
  GLOBAL Output* const top = c + (work.product.c_offset + first_column * p.c_ld);
  const Index first_row = work.row - (Index)((ulong)top / OUTPUT_BYTES % WIDE_OUTPUTS);
  const Lines rows = LinesAt(a + work.product.a_offset, p.a_ld, A_ALONG_K, first_row, 0, p.m);
  const Lines columns = LinesAt(b + work.product.b_offset, p.b_ld, B_ALONG_K, first_column, period_log2, p.n);

  // All loads are under way before the first is awaited.
  Storage a_staged[STEPS][MAX_PASSES];
  Storage b_staged[STEPS][MAX_PASSES];
  UNROLL
  for (int step = 0; step < STEPS; ++step) {
    if (step * STEP_K >= depth) break;
    Fetch(a_staged[step], rows, A_ALONG_K, TILE_M, step, depth);
    Fetch(b_staged[step], columns, B_ALONG_K, TILE_N, step, depth);
  }
  UNROLL
  for (int step = 0; step < STEPS; ++step) {
    if (step * STEP_K >= depth) break;
    Publish(a_tile, a_staged[step], true, step, p.conjugate_a);
    Publish(b_tile, b_staged[step], false, step, p.conjugate_b);
  }
  Barrier();

  const int row = LocalId() % GRID_M * SUM_RUN;
  const int column = LocalId() / GRID_M * B_RUN;
  Value sums[SUM_ROWS][SUM_COLUMNS];
  ClearSums(sums);
  for (int k = 0; k < depth; ++k) AddOuterProduct(sums, a_tile + LocalId() % GRID_M * A_RUN, b_tile + column, k);

  const Mask mask = {rows.begin - row, rows.end - row, columns.end - column, 0, 0};
  const Index ld = p.c_ld << period_log2;
  GLOBAL Output* const first = top + (column * ld + first_row + row);
  const bool wide = CoversRuns(mask);
  ApplyScalars(sums, mask, wide, work.product, first, ld);
  Store(sums, mask, wide, false, first, ld);
}
