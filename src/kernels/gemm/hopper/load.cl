// The hopper tier's producers: one lane in each of LOADERS warps has TMA fill every LOADERS-th stage of the ring. A
// small tile is multiplied faster than one lane could ask for it.
#include "kernels/gemm/hopper/sharing.cl"

enum { kMapOfA, kMapOfB, kMapOfD, kMapOfPreactivation, kMaps };

// A stage takes an operand as one K-major box, or in boxes of 64 of its side. TMA is slow to fill in what lies beyond
// that side, so boxes there are left out. The rest of the stage keeps what it held, which reaches only accumulators
// that are not stored.
typedef struct {
  ulong map;
  int start, boxes;
  int first_line;  // Of each box, where groups share it.
  uint sharers;
  bool is_streamed;
  Member member;
} Boxes;

// A triangle's squares can hold tiles that start beyond the side.
INLINE int BoxCount(bool k_major, int lines, int side, int left) {
  return k_major && lines != 64 ? 1 : CEIL_DIV(MAX(MIN(left, side), 1), 64);
}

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

// More would hold up the loads that follow them.
#define PREFETCHED_STEPS 4

// With `prefetches`, the first few steps go to the cache instead.
INLINE void LoadOperands(const Gemm p, const Sharing s, uint rank, const Work work, ulong maps, bool prefetches,
                         uint loader, uint base, uint first_step) {
  const Boxes a = {maps,
                   (int)work.row,
                   BoxCount(A_K_MAJOR, s.a_lines, RowsOf(s), (int)(p.m - work.row)),
                   (int)ColumnInCluster(s, rank) * s.a_lines >> s.cluster_n / 2,
                   SharersOfA(s, rank),
                   s.streams_a != 0,
                   MemberOf(p.a, work.batch)};
  const Boxes b = {maps + kMapOfB * MAP_BYTES,
                   (int)work.column,
                   BoxCount(B_K_MAJOR, s.b_lines, TILE_N, (int)(p.n - work.column)),
                   (int)RowInCluster(s, rank) * s.b_lines >> s.cluster_m / 2,
                   SharersOfB(s, rank),
                   s.streams_b != 0,
                   MemberOf(p.b, work.batch)};
  const int bytes = 128 * (a.boxes * s.a_lines + b.boxes * s.b_lines);
  const int k_end = prefetches ? MIN((int)work.k_end, (int)work.k_begin + PREFETCHED_STEPS * TILE_K) : work.k_end;
  const uint skipped = (loader + 2 * STAGES - first_step) % LOADERS;
  Ring ring = RingAt(base, first_step + skipped);
  NO_UNROLL
  for (int k = work.k_begin + skipped * TILE_K; k < k_end; k += LOADERS * TILE_K) {
    const uint full = FullBarrier(ring);
    if (!prefetches) {
      // A new barrier counts as having ended the phase before its first, so the first lap does not wait.
      WaitBarrier(EmptyBarrier(ring), ring.parity ^ 1);
      ArriveExpecting(full, bytes);
    }
    LoadTile(StageAddress(ring), a, A_K_MAJOR, TILE_M, k, prefetches, full);
    LoadTile(StageAddress(ring) + A_BYTES, b, B_K_MAJOR, TILE_N, k, prefetches, full);
    ring.stage += LOADERS;
    if (ring.stage >= STAGES) {
      ring.stage -= STAGES;
      ring.parity ^= 1;
    }
  }
}
