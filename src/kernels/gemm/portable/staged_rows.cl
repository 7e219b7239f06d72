// Brings a chunk of a tile's quantised rows to local memory as it is. Blocks are decoded two bytes at a time, which
// local memory serves faster than the cache, and the next chunk is on its way meanwhile. Rows start and end at
// multiples of 16 bytes.
#include "kernels/dialect/wide.cl"
#include "kernels/gemm/formats/line.cl"
#include "kernels/gemm/schedule/tile_order.cl"

#if STAGED
#define CHUNK_BYTES (CHUNK / BLOCK * BLOCK_BYTES)
#define CHUNK_UNITS (CHUNK_BYTES / 16)
// Neighbouring work-items share the copy of a row.
#define COPIERS (GROUP_SIZE / TILE_M)
#define OWN_UNITS CEIL_DIV(CHUNK_UNITS, COPIERS)

typedef struct {
  GLOBAL const WideBits* next;
  Index left;  // Units, from there to the end of the group's k.
} Feed;

INLINE bool CopiesUnit(int number) { return number * COPIERS + LocalId() % COPIERS < CHUNK_UNITS; }

INLINE void FetchChunk(WideBits* ahead, Feed* feed) {
  UNROLL
  for (int i = 0; i < OWN_UNITS; ++i) {
    if (CopiesUnit(i) && i * COPIERS < feed->left) ahead[i] = feed->next[i * COPIERS];
  }
  feed->next += CHUNK_UNITS;
  feed->left -= CHUNK_UNITS;
}

// Rows past the last repeat it.
INLINE void StartFeed(WideBits* ahead, Feed* feed, const Factor weights, const Work work, Index m) {
  const Index row = MIN(work.row + LocalId() / COPIERS, m - 1);
  GLOBAL const uchar* const first = weights.memory + (row * weights.ld + work.k_begin / BLOCK * BLOCK_BYTES);
  feed->next = (GLOBAL const WideBits*)first + LocalId() % COPIERS;
  feed->left = (work.k_end - work.k_begin) / BLOCK * BLOCK_BYTES / 16 - LocalId() % COPIERS;
  FetchChunk(ahead, feed);
}

INLINE void StageChunk(LOCAL WideBits* chunks, const WideBits* ahead) {
  chunks += LocalId() / COPIERS * CHUNK_UNITS + LocalId() % COPIERS;
  UNROLL
  for (int i = 0; i < OWN_UNITS; ++i) {
    if (CopiesUnit(i)) chunks[i * COPIERS] = ahead[i];
  }
}
#endif
