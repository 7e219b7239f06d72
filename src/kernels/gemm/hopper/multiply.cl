// The hopper tier's consumers. Each warpgroup has BLOCKS of 64 columns of the tile. They compute the transpose,
// B^T A^T, so that a lane's neighbouring accumulators are neighbours in D.
//
// With a GRID_M of 2 there are two teams of them, which take the group's tiles in turn: one multiplies while the other
// runs its epilogue.
#define WGMMA_N TILE_M
#define WGMMA_BLOCKS BLOCKS
#define WGMMA_BLOCK_STEP GRID_N
#define WGMMA_LEFT_K_MAJOR B_K_MAJOR
#define WGMMA_RIGHT_K_MAJOR A_K_MAJOR
#include "kernels/dialect/ptx_wgmma.cl"
#include "kernels/gemm/hopper/sharing.cl"

// From a full barrier to the empty one at which this lane arrives, or 0 for none.
INLINE uint ReleaseDistance(const Sharing s, uint rank, uint base) {
  const uint lane = LocalId() % 32;
  if (lane >= Fillers(s)) return 0;
  return 8 + (CLUSTERS ? InGroup(FillerRank(s, rank, lane), base) - base : 0);
}

#if CLUSTERS
#define ARRIVE "mbarrier.arrive.shared::cluster.b64 _, "
#else
#define ARRIVE "mbarrier.arrive.shared::cta.b64 _, "
#endif

// Gives a stage back to the loaders.
INLINE void HandBack(uint full, uint release) {
  if (release != 0) asm volatile(ARRIVE "[%0];" ::"r"(full + release) : "memory");
}

// A stage is handed back one step late, so the tensor cores always have work queued. A small tile's step is as short as
// a few branches, so each width has its own loop. The shuffle shows the assembler that the descriptions are the same
// throughout the warp, which spares each product four moves.
// clang-format off
#define TRY_STAGE "mbarrier.try_wait.parity.shared::cta.b64 done, [full], parity;\n"
#define UNROLLED_LINE(width) FENCE_PRODUCTS LINE_PRODUCTS(width, 1) COMMIT_PRODUCTS AWAIT_PRODUCTS(1)
#define ROLLED_LINE(width)                         \
  DESCRIBE_LINE                                    \
  "mov.u32 tries, 4;\n"                            \
  "product" #width ":\n"                           \
  ".pragma \"nounroll\";\n"                        \
  FENCE_PRODUCTS PRODUCT(width, 1) COMMIT_PRODUCTS \
  "sub.u32 tries, tries, 1;\n"                     \
  "setp.ne.u32 more, tries, 0;\n"                  \
  "@more bra.uni product" #width ";\n"             \
  AWAIT_PRODUCTS(4)
#define LOOP(width, LINE)                                                                    \
  "step" #width ":\n"                                                                        \
  "shfl.sync.idx.b32 right, right, 0, 31, 0xffffffff;\n"                                     \
  TRY_STAGE                                                                                  \
  "@!done bra late" #width ";\n"                                                             \
  "ready" #width ":\n"                                                                       \
  "add.u32 left, right, gap;\n"                                                              \
  LINE(width)                                                                                \
  "@hands_back " ARRIVE "[empty];\n"                                                         \
  "setp.ne.u32 hands_back, release, 0;\n"                                                    \
  "add.u32 empty, full, release;\n"                                                          \
  "setp.eq.u32 wraps, full, last;\n"                                                         \
  "selp.s32 lower, back, 1, wraps;\n"                                                        \
  "mad.lo.s32 full, lower, 16, full;\n"                                                      \
  "mad.lo.s32 right, lower, pitch, right;\n"                                                 \
  "@wraps xor.b32 parity, parity, 1;\n"                                                      \
  "sub.u32 steps, steps, 1;\n"                                                               \
  "setp.ne.u32 more, steps, 0;\n"                                                            \
  "@more bra.uni step" #width ";\n"                                                          \
  "bra.uni end;\n"                                                                           \
  "late" #width ":\n"                                                                        \
  "mov.u32 tries, " MOST_TRIES ";\n"                                                         \
  "again" #width ":\n"                                                                       \
  TRY_STAGE                                                                                  \
  "@done bra ready" #width ";\n"                                                             \
  "sub.u32 tries, tries, 1;\n"                                                               \
  "setp.ne.u32 more, tries, 0;\n"                                                            \
  "@more bra again" #width ";\n"                                                             \
  "trap;\n"
#define WIDEST_LOOP(width) LOOP(width, UNROLLED_LINE)

// An instruction has its width written into it, and the assembler takes up to 8 ms for each. So where a step is long,
// its narrower forms repeat one. That costs them 0.3%, and would cost the smallest tile a sixth.
#if TILE_M == 256 || IS_LARGE(GRID_M, TILE_M, TILE_N)
#define NARROWER_LOOP(width) LOOP(width, ROLLED_LINE)
#else
#define NARROWER_LOOP(width) LOOP(width, UNROLLED_LINE)
#endif
#define BRANCH_TO(width) "setp.eq.u32 more, rows, " #width ";\n@more bra.uni step" #width ";\n"
#define NO_WIDTH(width)
// X takes the multiples of 16, and Y the others.
#if TILE_M == 64
#define NARROWER(X, Y) Y(56) X(48) Y(40) X(32)
#elif TILE_M == 128
#define NARROWER(X, Y) Y(120) X(112) Y(104) X(96) Y(88) X(80) Y(72)
#elif TILE_M == 256
#define NARROWER(X, Y) Y(248) X(240) Y(232) X(224) Y(216) X(208) Y(200)
#elif TILE_N < 256
#define NARROWER(X, Y) Y(184) X(176) Y(168) X(160) Y(152) X(144) Y(136)
#else
#define NARROWER(X, Y) \
  Y(184) X(176) Y(168) X(160) Y(152) X(144) Y(136) X(128) Y(120) X(112) Y(104) X(96) Y(88) X(80) Y(72)
#endif
#if NARROWING_STEP == 8
#define FOR_NARROWER(X) NARROWER(X, X)
#elif NARROWING_STEP == 16
#define FOR_NARROWER(X) NARROWER(X, NO_WIDTH)
#else
#define FOR_NARROWER(X)
#endif

#define TAKE(a, b, c, d, e, f, g, h, i)                                                                \
  "mov.b32 right, %" #a ";\nmov.b32 gap, %" #b ";\nmov.b32 full, %" #c ";\nmov.b32 parity, %" #d ";\n"    \
  "mov.b32 release, %" #e ";\nmov.b32 steps, %" #f ";\nmov.b32 rows, %" #g ";\nmov.b32 back, %" #h ";\n" \
  "mov.b32 pitch, %" #i ";\n"

// Returns while the last step runs. It is one statement, because the compiler's time goes with the operands it sees.
INLINE void StartSteps(Value* acc, const Ring ring, uint steps, int rows, uint warpgroup, uint release) {
  asm volatile("{\n"
               ".reg .b64 x, y, z;\n"
               ".reg .b32 left, right, gap, lower, full, empty, parity, release, steps, rows, tries, last, back, pitch;\n"
               ".reg .pred done, more, wraps, hands_back;\n"
               WGMMA_LATER(TAKE)
               "and.b32 last, full, -1024;\n"
               "mad.lo.s32 last, back, -16, last;\n"
               "mov.pred hands_back, 0;\n"
               "mov.b32 empty, 0;\n"
               FOR_NARROWER(BRANCH_TO) WIDEST_LOOP(WGMMA_N) FOR_NARROWER(NARROWER_LOOP)
               "end:\n"
               "}"
               : WGMMA_ACC
               : "r"(DescribeOperand(StageAddress(ring))), "r"((ring.a_bytes + warpgroup * BLOCK_BYTES) / 16),
                 "r"(FullBarrier(ring)), "r"(ring.parity), "r"(release), "r"(steps), "r"(rows),
                 "r"(1 - ring.stages), "r"(ring.stage_bytes / 16)
               : "memory");
}
// clang-format on

// A barrier's parity tells only two laps apart, so a team does not look at the ring before its turn.
INLINE void AwaitTurn(uint team) {
  asm volatile("bar.sync %0, %1;" ::"r"(1 + team), "n"(32 * MULTIPLYING_WARPS) : "memory");
}
INLINE void PassTurn(uint team) {
  asm volatile("bar.arrive %0, %1;" ::"r"(2 - team), "n"(32 * MULTIPLYING_WARPS) : "memory");
}

// Where the ring CoversSlots, another warpgroup may still be reading there. Such a group has one team.
INLINE void AwaitSlots() { AwaitTurn(0); }

// A tile's place among those of its group.
typedef struct {
  uint first_step, steps, next_step;
  bool is_first, is_last;
} Turn;

INLINE void MultiplyOperands(Value* acc, const Sharing s, uint base, const Turn turn, uint warp, uint release) {
  UNROLL
  for (int i = 0; i < BLOCKS * TILE_M / 2; ++i) acc[i] = 0;
  if (GRID_M > 1 && !turn.is_first) AwaitTurn(warp / TEAM_WARPS);
  if (turn.steps > 0)
    StartSteps(acc, RingAt(s, base, turn.first_step), turn.steps, RowsOf(s), warp / 4 % GRID_N, release);
  if (GRID_M > 1 && !turn.is_last) PassTurn(warp / TEAM_WARPS);
  const uint last = FullBarrier(RingAt(s, base, StepBefore(s, turn.next_step)));
  AwaitProducts(acc);
  if (turn.steps > 0) HandBack(last, release);
}
