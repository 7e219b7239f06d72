// How the mma tier fills a stage where all lines start and end on 16 bytes. It has no branch, so the assembler can
// place its instructions between those of the tensor cores. Elsewhere they hold up all of a scheduler's warps at once.
#include "kernels/gemm/mma/layout.cl"

#if WHOLE_CHUNKS
// A work-item's first chunk of the next tile.
typedef struct {
  Source source;
  ulong address;
  int k;     // In the tile.
  int room;  // What the operand has of its side from there on.
} Walk;

typedef struct {
  Walk a, b;
  Index k_left;
} Loader;

INLINE Walk WalkFrom(const Source source, bool k_major, int side) {
  const Chunk first = ChunkAt(source, k_major, side, WIDE, 0, TILE_K);
  const Walk walk = {source, (ulong)first.address, k_major ? first.position : first.line,
                     source.side_left - (k_major ? first.line : first.position)};
  return walk;
}

INLINE Loader LoaderAt(const Gemm p, const Work work, GLOBAL const Storage* a, GLOBAL const Storage* b) {
  const Loader loader = {
      WalkFrom(SourceAt(a, p.a.ld, A_K_MAJOR, TILE_M, work.row, p.m, work.k_begin), A_K_MAJOR, TILE_M),
      WalkFrom(SourceAt(b, p.b.ld, B_K_MAJOR, TILE_N, work.column, p.n, work.k_begin), B_K_MAJOR, TILE_N),
      work.k_end - work.k_begin};
  return loader;
}

INLINE void LoadTile(LOCAL Storage* tile, Walk* walk, bool k_major, int side, int k_left) {
  const Chunk first = ChunkAt(walk->source, k_major, side, WIDE, 0, TILE_K);
  ulong address = walk->address;
  UNROLL
  for (int pass = 0; pass < PASSES(MAX(TILE_M, TILE_N), WIDE); ++pass) {
    if (pass >= PASSES(side, WIDE)) continue;
    const Chunk chunk = ChunkAt(walk->source, k_major, side, WIDE, pass, TILE_K);
    const int lines = chunk.line - first.line;
    const int positions = chunk.position - first.position;
    const bool exists = (k_major ? lines : positions) < walk->room && (k_major ? positions : lines) < k_left - walk->k;
    const uint to = SharedAddress(tile) + Place(k_major, side, chunk.line, chunk.position) * STORAGE_BYTES;
    if (chunk.in_tile) CopyAsyncOrZeros(to, address, exists);
    address = Opaque(address + StepToNextPass(walk->source, k_major, side, WIDE, pass) * STORAGE_BYTES);
  }
  walk->address += (k_major ? TILE_K : TILE_K * walk->source.ld) * STORAGE_BYTES;
}

// Past the end of k these write zeros, for which the group must wait before it ends.
INLINE void LoadA(LOCAL Storage* stage, Loader* loader) {
  LoadTile(stage, &loader->a, A_K_MAJOR, TILE_M, (int)MIN(loader->k_left, TILE_K));
}

// It completes the stage.
INLINE void LoadB(LOCAL Storage* stage, Loader* loader) {
  LoadTile(stage + A_SIZE, &loader->b, B_K_MAJOR, TILE_N, (int)MIN(loader->k_left, TILE_K));
  loader->k_left -= TILE_K;
  CommitCopies();
}
#endif
