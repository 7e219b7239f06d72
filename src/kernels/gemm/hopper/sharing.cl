// How the hopper tier's groups share out the work. With CLUSTERS, those of a row or column of tiles read their common
// operand once, or several split k and add up their accumulators with no scratch and no second launch.
#define TILE_ROWS(p) (p).tile_m
#define TILE_COLUMNS(p) (p).tile_n
#include "kernels/dialect/ptx_cluster.cl"
#include "kernels/gemm/hopper/ring.cl"
#include "kernels/gemm/schedule/tile_order.cl"

INLINE bool SharesA(const Sharing s) { return CLUSTERS && s.cluster_n > 1; }
INLINE bool SharesB(const Sharing s) { return CLUSTERS && s.cluster_m > 1; }
INLINE bool SharesAny(const Sharing s) { return SharesA(s) || SharesB(s); }
INLINE bool SplitsK(const Sharing s) { return CLUSTERS && s.cluster_k > 1; }
INLINE uint ClusterSize(const Sharing s) { return CLUSTERS ? s.cluster_m * s.cluster_n * s.cluster_k : 1; }
// Without a division, which is slow. It is exact for many more groups than a device holds.
INLINE uint ClustersIn(const Sharing s, uint groups) {
  return CLUSTERS ? groups * s.per_cluster >> kFractionBits : groups;
}
INLINE bool IsTurned(const Sharing s) { return ONLY_BOXES && OUTPUT_BYTES == 2 && !PREACTIVATION && s.is_turned; }
INLINE int RowsOf(const Sharing s) { return ONLY_BOXES ? s.rows : TILE_M; }

// A group's tile among those of its cluster, whose sides are 1, 2 or 4.
INLINE uint RowInCluster(const Sharing s, uint rank) { return CLUSTERS ? rank & (s.cluster_m - 1) : 0; }
INLINE uint ColumnInCluster(const Sharing s, uint rank) { return SharesA(s) ? rank >> s.cluster_m / 2 : 0; }

// The groups that fill a group's stages: itself, and the others of its row and its column.
INLINE uint Fillers(const Sharing s) { return CLUSTERS ? s.cluster_m + s.cluster_n - 1 : 1; }
INLINE uint FillerRank(const Sharing s, uint rank, uint number) {
  return rank ^ (number < s.cluster_m ? number : (number - s.cluster_m + 1) * s.cluster_m);
}

// Bits for the ranks that share a group's operand, or 0 where it is alone.
INLINE uint SharersOfA(const Sharing s, uint rank) {
  const uint first_row = s.cluster_m == 1 ? 0xff : s.cluster_m == 2 ? 0x55 : 0x11;
  return SharesA(s) ? (first_row & ((1 << ClusterSize(s)) - 1)) << RowInCluster(s, rank) : 0;
}
INLINE uint SharersOfB(const Sharing s, uint rank) {
  return SharesB(s) ? ((1 << s.cluster_m) - 1) << (rank - RowInCluster(s, rank)) : 0;
}

// A group's part of an item. This tier takes no lists, and saying so spares the registers of a listed product.
INLINE Work OwnWorkAt(Gemm p, const Sharing s, uint rank, uint item) {
  p.listed = 0;
  Work work = WorkAt(p, One(), Zero(), 0, item);
  work.row = MIN((int)work.row + (int)RowInCluster(s, rank) * s.rows, s.last_row);
  work.column += ColumnInCluster(s, rank) * TILE_N;
  if (SplitsK(s)) {
    work.k_begin = MIN((int)(rank * s.depth), (int)work.k_end);
    work.k_end = MIN((int)work.k_begin + s.depth, (int)work.k_end);
  }
  return work;
}

INLINE uint StepsOf(const Work work) { return CEIL_DIV((uint)(work.k_end - work.k_begin), TILE_K); }

// Where k is split, the groups take turns to finish a warp's columns.
INLINE bool FinishesWarp(const Sharing s, uint rank, uint warp) { return !SplitsK(s) || warp % s.cluster_k == rank; }

// Adds the other groups' accumulators to those of the warp that finishes them, in the order of their ranks. They are
// sent to its ring, which has had its last use. `columns` is what is left of D from the warp's corner.
INLINE void AddSplits(Value* acc, const Sharing s, uint rank, uint warp, uint base, int columns) {
  const uint lane = LocalId() % 32;
  const uint finisher = warp % s.cluster_k;
  const uint parts = s.cluster_k - 1;
  const uint inbox = base + warp / s.cluster_k * parts * TILE_M * 64 + lane * 16;
  const uint barrier = SumsBarrier(base, warp);
  MeetCluster();
  if (rank != finisher && (int)lane / 4 < columns) {
    const uint to = InGroup(finisher, inbox + (rank - (rank > finisher)) * TILE_M * 64);
    const uint arrival = InGroup(finisher, barrier);
    UNROLL
    for (int i = 0; i < TILE_M / 2; i += 4) {
      if (!EndsBefore(RowsOf(s), 2 * i + 1)) SendFourValues(to + i * 128, acc + i, arrival);
    }
  }
  if (rank == finisher && columns > 0) {
    if (lane == 0) ArriveExpecting(barrier, parts * MIN(columns, 8) * RowsOf(s) * 8);
    WaitBarrier(barrier, 0);
    NO_UNROLL
    for (uint part = 0; part < parts; ++part) {
      UNROLL
      for (int first = 0; first < TILE_M / 2; first += 16) {
        Value values[16];
        UNROLL
        for (int i = 0; i < 16; i += 4) LoadFourValues(values + i, inbox + part * TILE_M * 64 + (first + i) * 128);
        UNROLL
        for (int i = 0; i < 16; ++i) acc[first + i] = Add(acc[first + i], values[i]);
      }
    }
  }
  SyncWarp();
}
