// The portable tier's kernel for a k of at most TILE_K, where the time goes to D. It moves D in runs of 16 bytes
// however that is aligned, and reads A and B element by element, so it needs no aligned copy.
//
// D's columns are misaligned alike after a period of up to WIDE_OUTPUTS. A tile takes only columns that lie a period
// apart, and its rows start early by their misalignment.
//
// It takes the macros of outer_product.cl and TILE_K.
#define ACC_RUN WIDE_OUTPUTS
#define ACC_ROW(i) ((i) / ACC_RUN * (GRID_M * ACC_RUN) + (i) % ACC_RUN)
#define ACC_COLUMN B_PLACE
#include "kernels/gemm/portable/outer_product.cl"
#include "kernels/gemm/schedule/tile_order.cl"

// A run of narrow outputs is several runs of places.
INLINE uint PlaceOfRow(uint row) {
  const uint own = row / (GRID_M * ACC_RUN) * ACC_RUN + row % ACC_RUN;
  return row / ACC_RUN % GRID_M * A_RUN + A_PLACE(own);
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

INLINE Lines LinesAt(GLOBAL const Storage* matrix, Index ld, bool k_major, Index start, int period_log2, Index extent) {
  const Index step = k_major ? ld : 1;
  const Lines lines = {matrix + start * step, step << period_log2, k_major ? 1 : ld, Saturate(-start),
                       ((Saturate(extent - start) - 1) >> period_log2) + 1};
  return lines;
}

// Neighbouring work-items take neighbouring elements. Sides and groups are powers of two, so the position of element
// LocalId() + pass * GROUP_SIZE is the sum of those of its two terms.
INLINE uint LineOf(uint element, bool k_major, uint side) { return k_major ? element / STEP_K : element % side; }
INLINE uint DepthOf(uint element, bool k_major, uint side) { return k_major ? element % STEP_K : element / side; }

INLINE void Fetch(Storage* staged, const Lines lines, bool k_major, int side, int step, int depth) {
  const int own_line = LineOf(LocalId(), k_major, side);
  const int own_k = DepthOf(LocalId(), k_major, side);
  GLOBAL const Storage* own = lines.corner + (own_line * lines.line_step + own_k * lines.k_step);
  UNROLL
  for (int pass = 0; pass < MAX_PASSES; ++pass) {
    const int line = LineOf(pass * GROUP_SIZE, k_major, side);
    const int k = step * STEP_K + DepthOf(pass * GROUP_SIZE, k_major, side);
    const bool exists = own_line + line >= lines.begin && own_line + line < lines.end && own_k + k < depth;
    if (pass < PASSES(side)) staged[pass] = exists ? own[line * lines.line_step + k * lines.k_step] : ToStorage(Zero());
  }
}

INLINE void Publish(LOCAL Value* tile, const Storage* staged, bool is_a, int step, bool conjugate) {
  const bool k_major = is_a ? A_K_MAJOR : B_K_MAJOR;
  const int side = is_a ? TILE_M : TILE_N;
  UNROLL
  for (int pass = 0; pass < MAX_PASSES; ++pass) {
    const uint own_line = LineOf(LocalId(), k_major, side);
    const uint line = LineOf(pass * GROUP_SIZE, k_major, side);
    const uint k = step * STEP_K + DepthOf(LocalId(), k_major, side) + DepthOf(pass * GROUP_SIZE, k_major, side);
    const uint place = is_a ? PlaceOfRow(own_line) + PlaceOfRow(line) : own_line + line;
    if (pass < PASSES(side)) tile[k * PITCH(side, k_major) + place] = ConjugateIf(conjugate, ToValue(staged[pass]));
  }
}

KERNEL void ShallowGemm(GEMM_PARAMETERS) {
  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  SHARED Value a_tile[TILE_K * A_PITCH];
  SHARED Value b_tile[TILE_K * B_PITCH];

  const Work work = WorkAt(p, alpha, beta, list, GroupId());
  const int depth = (int)work.k_end;
  // A period's tiles take turns over the same stretch of columns.
  const int period_log2 = PeriodLog2(p.d.ld);
  const int turn = work.column / TILE_N & ((1 << period_log2) - 1);
  const Index first_column = work.column - turn * (TILE_N - 1);
  GLOBAL Output* const top = d + (work.product.d_offset + first_column * p.d.ld);
  const Index first_row = work.row - (Index)(BytesPastWide(top) / OUTPUT_BYTES);
  const Lines rows = LinesAt(a + work.product.a_offset, p.a.ld, A_K_MAJOR, first_row, 0, p.m);
  const Lines columns = LinesAt(b + work.product.b_offset, p.b.ld, B_K_MAJOR, first_column, period_log2, p.n);

  // All loads are under way before the first is awaited.
  Storage a_staged[STEPS][MAX_PASSES];
  Storage b_staged[STEPS][MAX_PASSES];
  UNROLL
  for (int step = 0; step < STEPS; ++step) {
    if (step * STEP_K >= depth) break;
    Fetch(a_staged[step], rows, A_K_MAJOR, TILE_M, step, depth);
    Fetch(b_staged[step], columns, B_K_MAJOR, TILE_N, step, depth);
  }
  UNROLL
  for (int step = 0; step < STEPS; ++step) {
    if (step * STEP_K >= depth) break;
    Publish(a_tile, a_staged[step], true, step, p.conjugate_a);
    Publish(b_tile, b_staged[step], false, step, p.conjugate_b);
  }
  Barrier();

  const int row = LocalId() % GRID_M * ACC_RUN;
  const int column = LocalId() / GRID_M * B_RUN;
  Value acc[ACC_ROWS][ACC_COLUMNS];
  ClearAccumulators(acc);
  for (int k = 0; k < depth; ++k) AddOuterProduct(acc, a_tile + LocalId() % GRID_M * A_RUN, b_tile + column, k);

  const Mask mask = {rows.begin - row, rows.end - row, columns.end - column, 0, 0};
  const Index ld = p.d.ld << period_log2;
  GLOBAL Output* const first = top + (column * ld + first_row + row);
  const bool wide = KNOWS_ADDRESSES && CoversRuns(mask);
  const Index own_column = first_column + ((Index)column << period_log2);
  ApplyFormula(acc, mask, wide, work.product,
               FUSED_AT(p.listed, work.batch, first_row + row, own_column, 1 << period_log2), first, ld);
  Store(acc, mask, wide, false, first, 1, ld);
}
