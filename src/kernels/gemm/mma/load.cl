// How the mma tier fills a stage from global memory, whatever the alignment and length of the operands' lines.
#include "kernels/gemm/mma/layout.cl"

#if !WHOLE_CHUNKS
#define MOST_PASSES(chunk) PASSES(MAX(TILE_M, TILE_N), chunk)

INLINE void CopyChunk(LOCAL Storage* tile, bool k_major, int side, bool aligned, const Chunk chunk, ulong address,
                      int valid) {
  const uint to = SharedAddress(tile) + Place(k_major, side, chunk.line, chunk.position) * STORAGE_BYTES;
  if (chunk.in_tile && aligned) CopyAsync(to, address, 16, valid * STORAGE_BYTES);
  if (chunk.in_tile && !aligned) CopyAsync(to, address, MAX(STORAGE_BYTES, 4), valid * STORAGE_BYTES);
}

// The address after an operand's last element.
INLINE ulong EndOf(GLOBAL const Storage* matrix, Index ld, bool k_major, Index extent, Index k) {
  return (ulong)(matrix + (k_major ? (extent - 1) * ld + k : (k - 1) * ld + extent));
}

// Moves the 16 bytes that start `skew` % 16 bytes into eight words to the first four.
INLINE void ShiftWords(uint words[8], uint skew) {
  UNROLL
  for (int w = 0; w < 6; ++w) words[w] = skew & 8 ? words[w + 2] : words[w];
  UNROLL
  for (int w = 0; w < 5; ++w) words[w] = skew & 4 ? words[w + 1] : words[w];
  UNROLL
  for (int w = 0; w < 4; ++w) words[w] = BytesFrom(words[w], words[w + 1], skew);
}

// The bits of word number `word` that lie within the first `bytes`.
INLINE uint MaskOfWord(int word, int bytes) {
  const int bits = 8 * MAX(bytes - 4 * word, 0);
  return bits < 32 ? (1u << bits) - 1 : ~0u;
}

// The chunks in flight at once: as many as the accumulators leave registers for.
#define HELD (ACC_ROWS * ACC_COLUMNS > 64 ? 1 : ACC_ROWS * ACC_COLUMNS > 32 ? 2 : 4)

// Loads a work-item's chunks: `first`, and the same part of every `gap`th line after it. Each is cut from the two
// aligned chunks that hold it. What is read past the end of a side reaches only accumulators that are not stored.
INLINE void LoadShiftedChunks(LOCAL Storage* tile, const Source source, ulong end, bool k_major, int side, int k_left,
                              const Chunk first, int gap) {
  const int passes = CEIL_DIV(LINE_COUNT(side, k_major), gap);
  const uint lines = (k_major ? source.side_left : k_left) - first.line;
  const int valid = first.valid != 0 ? CEIL_DIV(lines, gap) : 0;
  const Index step = gap * source.ld;
  int whole = valid;
  NO_UNROLL
  while (whole > 0 && (ulong)(first.address + (whole - 1) * step) + 32 > end) --whole;
  const Index ahead = k_major ? TILE_K : TILE_K * source.ld;
  const bool prefetches = k_left == TILE_K && (ulong)(first.address + (whole - 1) * step + ahead) < end;

  GLOBAL const Storage* from = first.address;
  NO_UNROLL
  for (int pass = 0; pass < passes; pass += HELD) {
    uint words[HELD][8], skews[HELD];
    UNROLL
    for (int i = 0; i < HELD; ++i, from += step) {
      if (i >= passes) continue;
      skews[i] = (uint)(ulong)from;
      LoadWordsOrZeros(words[i], (ulong)from & ~(ulong)15, pass + i < whole);
      if (prefetches && pass + i < whole) PrefetchToL2((ulong)(from + ahead));
    }
    UNROLL
    for (int i = 0; i < HELD; ++i) {
      if (i >= passes) continue;
      ShiftWords(words[i], skews[i]);
      UNROLL
      for (int w = 0; w < 4; ++w) words[i][w] &= k_major ? MaskOfWord(w, first.valid * STORAGE_BYTES) : ~0u;
      const int place = Place(k_major, side, first.line + (pass + i) * gap, first.position);
      if (first.in_tile) StoreLocalWords(SharedAddress(tile) + place * STORAGE_BYTES, words[i]);
    }
  }

  // Nothing is read past the operand's end, so the last few chunks are zeros so far, and come element by element.
  NO_UNROLL
  for (int pass = whole; pass < valid; ++pass) {
    LOCAL Storage* to = tile + Place(k_major, side, first.line + pass * gap, first.position);
    NO_UNROLL
    for (int e = 0; e < first.valid; ++e) to[e] = first.address[pass * step + e];
  }
}

// Elements of under 4 bytes are too narrow for an asynchronous copy, so a misaligned operand passes through registers.
INLINE void LoadShifted(LOCAL Storage* tile, const Source source, ulong end, bool k_major, int side, int k_left) {
  const int per_line = LINE_LENGTH(side, k_major) / WIDE;
  NO_UNROLL
  for (int part = 0; part < CEIL_DIV(per_line, GROUP_SIZE); ++part) {
    LoadShiftedChunks(tile, source, end, k_major, side, k_left, ChunkAt(source, k_major, side, WIDE, part, k_left),
                      CEIL_DIV(GROUP_SIZE, per_line));
  }
}

// A tile at the end of a side takes the unrolled copies too, and leaves out the chunks beyond that end: what the stage
// held there reaches only accumulators that are not stored. In large tiles of aligned doubles the test costs what it
// saves.
#define SKIPS_CHUNKS(aligned) (!(aligned) || IS_COMPLEX || STORAGE_BYTES != 8 || TILE_M * TILE_N < 64 * 64)

// Wider elements that are not aligned are copied one by one. No form lets the compiler keep an address or a bound for
// each pass, for which there are no registers.
INLINE void LoadTile(LOCAL Storage* tile, Source* source, ulong end, bool k_major, int side, bool aligned, int k_left) {
  const int length = aligned ? WIDE : 1;
  const bool skips = SKIPS_CHUNKS(aligned);
  if (length * STORAGE_BYTES < 4) {
    if (k_left > 0) LoadShifted(tile, *source, end, k_major, side, k_left);
  } else if ((skips ? k_major || source->side_left % length == 0 : source->side_left == side) && k_left == TILE_K) {
    const Chunk first = ChunkAt(*source, k_major, side, length, 0, k_left);
    const int room = skips ? (int)Opaque(source->side_left - (k_major ? first.line : first.position)) : side;
    ulong address = (ulong)first.address;
    UNROLL
    for (int pass = 0; pass < MOST_PASSES((A_ALIGNED && B_ALIGNED) || STORAGE_BYTES < 4 ? WIDE : 1); ++pass) {
      if (pass >= PASSES(side, length)) continue;
      const Chunk chunk = ChunkAt(*source, k_major, side, length, pass, k_left);
      if ((k_major ? chunk.line - first.line : chunk.position - first.position) < room)
        CopyChunk(tile, k_major, side, aligned, chunk, address, length);
      address = Opaque(address + StepToNextPass(*source, k_major, side, length, pass) * STORAGE_BYTES);
    }
  } else if (k_left > 0) {
#pragma unroll 2
    for (int pass = 0; pass < PASSES(side, length); ++pass) {
      const Chunk chunk = ChunkAt(*source, k_major, side, length, (uint)Opaque(pass), k_left);
      CopyChunk(tile, k_major, side, aligned, chunk, (ulong)chunk.address, chunk.valid);
    }
  }
  Advance(source, k_major);
}

typedef struct {
  Source a, b;
  ulong a_end, b_end;
  Index k_left;
} Loader;

INLINE Loader LoaderAt(const Gemm p, const Work work, GLOBAL const Storage* a, GLOBAL const Storage* b) {
  const Loader loader = {SourceAt(a, p.a.ld, A_K_MAJOR, TILE_M, work.row, p.m, work.k_begin),
                         SourceAt(b, p.b.ld, B_K_MAJOR, TILE_N, work.column, p.n, work.k_begin),
                         EndOf(a, p.a.ld, A_K_MAJOR, p.m, p.k), EndOf(b, p.b.ld, B_K_MAJOR, p.n, p.k),
                         work.k_end - work.k_begin};
  return loader;
}

INLINE void LoadA(LOCAL Storage* stage, Loader* loader) {
  LoadTile(stage, &loader->a, loader->a_end, A_K_MAJOR, TILE_M, A_ALIGNED, (int)MIN(loader->k_left, TILE_K));
}

// It completes the stage. Past the end of k its group is empty, so that the count of pending groups stays the same.
INLINE void LoadB(LOCAL Storage* stage, Loader* loader) {
  LoadTile(stage + A_SIZE, &loader->b, loader->b_end, B_K_MAJOR, TILE_N, B_ALIGNED, (int)MIN(loader->k_left, TILE_K));
  loader->k_left -= TILE_K;
  CommitCopies();
}
#endif
