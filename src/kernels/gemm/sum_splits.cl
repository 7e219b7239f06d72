// Adds up the partial sums of a split product, always in the same order, and finishes C.
//
// A work-item takes SUM_ROWS neighbours: one, or 16 bytes of them. A long list of splits is cut into p.slices
// interleaved slices, each summed by its own work-item.
#define SUM_COLUMNS 1
#define SUM_RUN SUM_ROWS
#define SUM_ROW(i) (i)
#define SUM_COLUMN(j) 0
#include "kernels/gemm/epilogue.cl"

INLINE void AddRun(Value sums[SUM_ROWS][1], GLOBAL const Value* first) {
  WideValues run;
  if (SUM_ROWS == 1) {
    run.at[0] = *first;
  } else {
    run.bits = GLOBAL_BITS(first);
  }
  UNROLL
  for (int i = 0; i < SUM_ROWS; ++i) sums[i][0] = Add(sums[i][0], run.at[i]);
}

KERNEL void SumSplits(GEMM_PARAMETERS(SCALAR)) {
  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  SHARED Value slice_sums[SUM_ROWS][GROUP_SIZE];
  const uint lanes = GROUP_SIZE / p.slices;
  const uint slice = LocalId() / lanes;
  const Index size = p.m * p.n;
  const Index element = ((Index)GroupId() * lanes + LocalId() % lanes) * SUM_ROWS;
  const Index batch = element / size;
  const Index within = element - batch * size;

  Value sums[SUM_ROWS][1];
  ClearSums(sums);
  if (batch < p.batch) {
    GLOBAL const Value* first = partials + (p.partials_offset + batch * p.splits * size + within);
#pragma unroll 4
    for (int split = slice; split < p.splits; split += p.slices) AddRun(sums, first + split * size);
  }
  UNROLL
  for (int i = 0; i < SUM_ROWS; ++i) slice_sums[i][LocalId()] = sums[i][0];
  Barrier();
  if (slice != 0 || batch >= p.batch) return;

  for (int other = 1; other < p.slices; ++other) {
    UNROLL
    for (int i = 0; i < SUM_ROWS; ++i) sums[i][0] = Add(sums[i][0], slice_sums[i][other * lanes + LocalId()]);
  }
  const Index column = within / p.m;
  Finish(p, ProductAt(p, alpha, beta, list, batch), 0, within - column * p.m, column, sums, c, partials);
}
