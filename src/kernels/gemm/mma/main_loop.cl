// The mma tier's main loop: a ring of STAGES tiles that asynchronous copies keep full, and fragments read one step
// ahead of the tensor cores. The element type decides whether double.cl or narrow.cl defines the fragments.
//
// It takes STAGES, A_ALIGNED, B_ALIGNED and the macros of layout.cl.
#include "kernels/gemm/mma/double.cl"
#include "kernels/gemm/mma/load.cl"
#include "kernels/gemm/mma/narrow.cl"

#define STEPS (WARP_K / STEP_K)

// Gives the first layer the accumulators of all, added in a fixed order. They pass through the stages' memory.
INLINE void AddLayers(Value values[ACC_ROWS][ACC_COLUMNS], LOCAL Value* exchange) {
  exchange += LocalId() % LAYER_SIZE;
  AwaitCopies(0);
  Barrier();
  UNROLL
  for (int at = 0; at < ACC_ROWS * ACC_COLUMNS; ++at) {
    if (Layer() != 0)
      exchange[(Layer() - 1) * TILE_M * TILE_N + at * LAYER_SIZE] = values[at / ACC_COLUMNS][at % ACC_COLUMNS];
  }
  Barrier();
  if (Layer() != 0) return;
  NO_UNROLL
  for (int layer = 1; layer < GRID_K; ++layer, exchange += TILE_M * TILE_N) {
    UNROLL
    for (int at = 0; at < ACC_ROWS * ACC_COLUMNS; ++at) {
      Value* value = &values[at / ACC_COLUMNS][at % ACC_COLUMNS];
      *value = Add(*value, exchange[at * LAYER_SIZE]);
    }
  }
}

KERNEL void MmaGemm(GEMM_PARAMETERS) {
  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  SHARED_POOL(pool);
  LOCAL Storage* const stages = (LOCAL Storage*)pool;

  const Work work = WorkAt(p, alpha, beta, list, GroupId());
  Loader loader;
  loader.a = SourceAt(a + work.product.a_offset, p.a.ld, A_K_MAJOR, TILE_M, work.row, p.m, work.k_begin);
  loader.b = SourceAt(b + work.product.b_offset, p.b.ld, B_K_MAJOR, TILE_N, work.column, p.n, work.k_begin);
  loader.a_end = EndOf(a + work.product.a_offset, p.a.ld, A_K_MAJOR, p.m, p.k);
  loader.b_end = EndOf(b + work.product.b_offset, p.b.ld, B_K_MAJOR, p.n, p.k);
  loader.k_left = work.k_end - work.k_begin;
  NO_UNROLL
  for (int stage = 0; stage < STAGES - 1; ++stage) LoadStage(stages + stage * STAGE_SIZE, &loader);

  const int warp_row = LocalId() / 32 % GRID_M * WARP_M;
  const int warp_column = LocalId() % LAYER_SIZE / 32 / GRID_M * WARP_N;
  const int own_a = A_AT(LanePlaceInA(warp_row), 0, Layer() * WARP_K);
  const int own_b = A_SIZE + B_AT(LanePlaceInB(warp_column), 0, Layer() * WARP_K);
  Accumulators acc = {{{{0}}}};
  Fragments fragments[2];
  int reading = 0;
  int writing = (STAGES - 1) * STAGE_SIZE;

  AwaitCopies(STAGES - 2);
  Barrier();
  LoadFragments(&fragments[0], stages, own_a, own_b, 0);
  // The loader is STAGES - 1 tiles ahead.
  NO_UNROLL
  while (loader.k_left > -(STAGES - 1) * TILE_K) {
    UNROLL
    for (int step = 0; step < STEPS; ++step) {
      if (step == STEPS - 1) {
        // This stage has been read, so once the group has met it may be filled again.
        AwaitCopies(STAGES - 2);
        Barrier();
        writing = reading;
        reading = reading == (STAGES - 1) * STAGE_SIZE ? 0 : reading + STAGE_SIZE;
      }
      LoadFragments(&fragments[(step + 1) % 2], stages, own_a + reading, own_b + reading, (step + 1) % STEPS * STEP_K);
      // conj(A) B is taken as conj(A conj(B)).
      MultiplyFragments(&acc, &fragments[step % 2], p.conjugate_a != p.conjugate_b);
      // Where there is a step to spare, the copies keep away from the barrier, after which the tensor cores are idle.
      if (step == (STEPS > 2 ? 1 : 0)) LoadStage(stages + writing, &loader);
    }
  }

  Value values[ACC_ROWS][ACC_COLUMNS];
  UNROLL
  for (int i = 0; i < ACC_ROWS; ++i) {
    UNROLL
    for (int j = 0; j < ACC_COLUMNS; ++j)
      values[i][j] = ConjugateIf(p.conjugate_a, MakeValue((Real)acc.at[0][i][j], (Real)acc.at[PARTS - 1][i][j]));
  }
  if (GRID_K > 1) AddLayers(values, (LOCAL Value*)pool);
  if (Layer() != 0) return;
  // Where registers are short, the work is looked up again rather than kept through the loop.
  const Work done = sizeof(Accumulators) < 512 ? work : WorkAt(p, alpha, beta, list, (uint)Opaque(GroupId()));
  const Index row = done.row + warp_row + Lane() / 4;
  const Index column = done.column + warp_column + Lane() % 4 * 2;
  Finish(p, done.product, FUSED_AT(p.listed, done.batch, row, column, 1), done.partial, row, column, values, d,
         partials);
}
