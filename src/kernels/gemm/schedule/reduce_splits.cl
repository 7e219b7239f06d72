// Adds up the partial sums of a split product, always in the same order, and finishes D.
//
// A work-item takes ACC_ROWS neighbours: one, or 16 bytes of them. A long list of splits is cut into p.slices
// interleaved slices, each summed by its own work-item.
#define ACC_COLUMNS 1
#define ACC_RUN ACC_ROWS
#define ACC_ROW(i) (i)
#define ACC_COLUMN(j) 0
#include "kernels/gemm/epilogue/registers.cl"

INLINE void AddRun(Value acc[ACC_ROWS][1], GLOBAL const Value* first) {
  WideValues run;
  if (ACC_ROWS == 1) {
    run.at[0] = *first;
  } else {
    run.bits = GLOBAL_BITS(first);
  }
  UNROLL
  for (int i = 0; i < ACC_ROWS; ++i) acc[i][0] = Add(acc[i][0], run.at[i]);
}

KERNEL void ReduceSplits(GEMM_PARAMETERS) {
  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  SHARED Value slice_acc[ACC_ROWS][GROUP_SIZE];
  const uint lanes = GROUP_SIZE / p.slices;
  const uint slice = LocalId() / lanes;
  const Index size = p.m * p.n;
  const Index element = ((Index)GroupId() * lanes + LocalId() % lanes) * ACC_ROWS;
  const Index batch = element / size;
  const Index within = element - batch * size;

  Value acc[ACC_ROWS][1];
  ClearAccumulators(acc);
  if (batch < p.batch) {
    GLOBAL const Value* first = partials + (p.partials_offset + batch * p.splits * size + within);
#pragma unroll 4
    for (int split = slice; split < p.splits; split += p.slices) AddRun(acc, first + split * size);
  }
  UNROLL
  for (int i = 0; i < ACC_ROWS; ++i) slice_acc[i][LocalId()] = acc[i][0];
  Barrier();
  if (slice != 0 || batch >= p.batch) return;

  for (int other = 1; other < p.slices; ++other) {
    UNROLL
    for (int i = 0; i < ACC_ROWS; ++i) acc[i][0] = Add(acc[i][0], slice_acc[i][other * lanes + LocalId()]);
  }
  const Index column = within / p.m;
  const Index row = within - column * p.m;
  Finish(p, ProductAt(p, alpha, beta, list, batch), FUSED_AT(p.listed, batch, row, column, 1), 0, row, column, acc, d,
         partials);
}
