// The mma tier's main loop: a ring of STAGES tiles that asynchronous copies keep full, and fragments read one step
// ahead of the tensor cores.
//
// It takes STAGES, A_ALIGNED, B_ALIGNED, WHOLE_CHUNKS, SPARE and the macros of layout.cl.
#include "kernels/gemm/mma/finish.cl"
#include "kernels/gemm/mma/fragments.cl"
#include "kernels/gemm/mma/load.cl"
#include "kernels/gemm/mma/load_whole.cl"
#include "kernels/gemm/pieces/ranges.cl"

#define STEPS (WARP_K / STEP_K)
#define LACKS_REGISTERS (sizeof(Accumulators) >= 512)

// Where there is a step to spare, the copies keep away from the barrier, after which the tensor cores are idle. Short
// of registers, the assembler bunches a step's copies and the double tensor cores wait, so A and B take a step each.
#define STEP_OF_A (STEPS > 2 ? 1 : 0)
#define STEP_OF_B (STEPS > 2 && LACKS_REGISTERS && !IS_NARROW && !IS_TF32 ? 2 : STEP_OF_A)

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

// The epilogue reads C in turns, each of which would wait for memory while the tensor cores stand idle. In
// single precision that gains less than the main loop loses.
INLINE void PrefetchC(const Gemm p, const Work work, GLOBAL const Output* d) {
  const int per_line = 128 / OUTPUT_BYTES;
  const int lines = CEIL_DIV(TILE_M, per_line);
  NO_UNROLL
  for (uint i = LocalId(); i < TILE_N * lines; i += GROUP_SIZE) {
    const Index row = work.row + i % lines * per_line;
    const Index column = work.column + i / lines;
    if (row < p.m && column < p.n) PrefetchToL2((ulong)(d + (work.product.d_offset + column * p.d.ld + row)));
  }
}

KERNEL void MmaGemm(GEMM_PARAMETERS) {
  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  SHARED_POOL(pool);
  LOCAL Storage* const stages = (LOCAL Storage*)pool;

  ENTER_PRODUCT(TILE_N);
  const Work work = WorkAt(p, alpha, beta, list, WORK_ITEM);
  LEAVE_USUAL_TILE(work);
  Loader loader = LoaderAt(p, work, a + work.product.a_offset, b + work.product.b_offset);
  NO_UNROLL
  for (int stage = 0; stage < STAGES - 1; ++stage) {
    LoadA(stages + stage * STAGE_SIZE, &loader);
    LoadB(stages + stage * STAGE_SIZE, &loader);
  }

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
  if (IS_DOUBLE && WHOLE_CHUNKS && !FUSED && !p.unfinished && !IsZero(work.product.beta)) PrefetchC(p, work, d);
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
      MultiplyFragments(&acc, &fragments[step % 2], p.conjugate_a != p.conjugate_b);
      if (step == STEP_OF_A) LoadA(stages + writing, &loader);
      if (step == STEP_OF_B) LoadB(stages + writing, &loader);
    }
  }

  if (WHOLE_CHUNKS) AwaitCopies(0);
  Value values[ACC_ROWS][ACC_COLUMNS];
  TakeValues(values, &acc, p.conjugate_a);
  if (GRID_K > 1) AddLayers(values, (LOCAL Value*)pool);
  if (Layer() != 0) return;
  // Where registers are short, the work is looked up again rather than kept through the loop.
  const Work done = LACKS_REGISTERS ? WorkAt(p, alpha, beta, list, (uint)Opaque(WORK_ITEM)) : work;
  const Index row = done.row + warp_row + Lane() / 4;
  const Index column = done.column + warp_column + Lane() % 4 * 2;
  FinishWarp(p, done.product, FUSED_AT(p.listed, done.batch, row, column, 1), done.partial, row, column, values, d,
             partials);
}
