// The hopper tier's producers: a lane of one warp has TMA bring A to the ring's stages, and a lane of another B. One
// lane alone would be too slow for a small tile, and would leave each stage of a large one empty for longer.
#include "kernels/gemm/hopper/sharing.cl"

// A stage takes an operand as one K-major box, or in boxes of 64 of its side. TMA is slow to fill in what lies beyond
// that side, so boxes there are left out. The rest of the stage keeps what it held, which reaches only accumulators
// that are not stored.
typedef struct {
  ulong map;
  int start, boxes;
  int lines;       // Of each box.
  int first_line;  // Of this group's part of them, where groups share it.
  uint sharers;
  bool is_streamed;
  Member member;
} Boxes;

INLINE void LoadTile(uint tile, const Boxes from, bool k_major, int side, int k, bool prefetches, uint full) {
  UNROLL
  for (int box = 0; box < side / 64; ++box) {
    if (box > 0 && box >= from.boxes) continue;
    const int position = k_major ? k : from.start + 64 * box;
    const int line = (k_major ? from.start + 64 * box : k) + from.first_line;
    const uint to = tile + box * BLOCK_BYTES + from.first_line * 128;
    if (prefetches) {
      PrefetchBox(from.map, position, line, from.member);
    } else if (from.sharers != 0) {
      LoadBoxForAll(from.sharers, to, from.map, position, line, from.member, full);
    } else if (from.is_streamed) {
      LoadBoxWith(CachePolicy(true), to, from.map, position, line, from.member, full);
    } else {
      LoadBox(to, from.map, position, line, from.member, full);
    }
  }
}

// Each loader waits until the stage is empty, and says how much it will bring. A new barrier counts as having ended the
// phase before its first, so the first lap does not wait.
INLINE void ClaimStage(const Ring ring, uint bytes) {
  WaitBarrier(EmptyBarrier(ring), ring.parity ^ 1);
  ArriveExpecting(FullBarrier(ring), bytes);
}

// More would hold up the loads that follow them.
#define PREFETCHED_STEPS 4

// With `prefetches`, the first few steps go to the cache instead.
INLINE void LoadSteps(const Boxes from, bool k_major, int side, uint place, const Work work, bool prefetches,
                      Ring ring) {
  const int k_end = prefetches ? MIN((int)work.k_end, (int)work.k_begin + PREFETCHED_STEPS * TILE_K) : work.k_end;
  NO_UNROLL
  for (int k = work.k_begin; k < k_end; k += TILE_K) {
    if (!prefetches) ClaimStage(ring, 128 * from.boxes * from.lines);
    LoadTile(StageAddress(ring) + place, from, k_major, side, k, prefetches, FullBarrier(ring));
    Advance(&ring);
  }
}

INLINE void LoadOperand(const Gemm p, const Sharing s, uint rank, const Work work, ulong maps, bool prefetches,
                        uint loader, const Ring ring) {
  if (loader == kMapOfA) {
    const Boxes a = {maps,
                     (int)work.row,
                     BoxCount(A_K_MAJOR, s.a_lines, RowsOf(s), (int)(p.m - work.row)),
                     s.a_lines,
                     (int)ColumnInCluster(s, rank) * s.a_lines >> s.cluster_n / 2,
                     SharersOfA(s, rank),
                     s.streams_a != 0,
                     MemberOf(p.a, work.batch)};
    LoadSteps(a, A_K_MAJOR, TILE_M, 0, work, prefetches, ring);
  } else {
    const Boxes b = {maps + kMapOfB * MAP_BYTES,
                     (int)work.column,
                     BoxCount(B_K_MAJOR, s.b_lines, TILE_N, (int)(p.n - work.column)),
                     s.b_lines,
                     (int)RowInCluster(s, rank) * s.b_lines >> s.cluster_m / 2,
                     SharersOfB(s, rank),
                     s.streams_b != 0,
                     MemberOf(p.b, work.batch)};
    LoadSteps(b, B_K_MAJOR, TILE_N, ring.a_bytes, work, prefetches, ring);
  }
}
