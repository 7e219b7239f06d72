// GEMM's main loop for CPUs. For each DEPTH of k, the tile's rows of A are packed into panels, which stay in the second
// cache. Each strip of B's columns is then packed, stays in the first cache, and meets every panel in registers.
//
//   panel   [k][PANEL_REALS]
//   strip   [k][STRIP_REALS], or [column][k] where B is K-major
//
// Complex data goes through the same real loop: B's real and imaginary parts are columns of their own, whose
// accumulators are joined, and conjugated, on their way out.
//
// It takes LANES, STRIP_REALS, DEPTH, PANELS, STRIPS and CARRIED_COLUMNS.
#include "kernels/gemm/cpu/tile.cl"

#define PANEL_VECTORS 2
#define PANEL_REALS (PANEL_VECTORS * LANES)
#define PANEL_ROWS (PANEL_REALS / PARTS)
#define STRIP_COLUMNS (STRIP_REALS / PARTS)

// The padding keeps the panels, and the columns of a strip, out of each other's cache sets.
#define PANEL_SIZE ((DEPTH + 1) * PANEL_REALS)
#define COLUMN_PITCH (DEPTH * PARTS + LANES)
#define STRIP_SIZE (STRIP_COLUMNS * COLUMN_PITCH)

typedef Vector Accumulators[STRIP_REALS][PANEL_VECTORS];

// Packs `count` rows of A or columns of B as [k][width], into pieces that lie `size` apart. Zeros pad the last one,
// since stale values might be subnormal and slow.
INLINE void PackAcross(LOCAL Real* to, int width, int size, GLOBAL const Part* from, Index k_step, int count,
                       int depth) {
  const int whole = count * PARTS / width;
  const int rest = count * PARTS - whole * width;
  NO_UNROLL
  for (int k = 0; k < depth; ++k, from += k_step, to += width) {
    NO_UNROLL
    for (int piece = 0; piece < whole; ++piece) {
      Prefetch(from + piece * width + 4 * k_step);
      UNROLL
      for (int i = 0; i < width; i += LANES) {
        if (i + LANES <= width) {
          LOCAL_VECTOR(to + piece * size + i) = LoadVector(from + piece * width + i);
        } else {
          CopyRun(to + piece * size + i, from + piece * width + i, width - i);
        }
      }
    }
    if (rest == 0) continue;
    UNROLL
    for (int i = 0; i < width; ++i) to[whole * size + i] = 0;
    CopyRun(to + whole * size, from + whole * width, rest);
  }
}

// Packs panels from K-major rows. The last row stands in for those beyond it.
INLINE void PackTransposed(LOCAL Real* panels, GLOBAL const Part* from, Index row_step, int rows, int depth) {
#define ROWS_AT_ONCE MIN(4, PANEL_ROWS)
  NO_UNROLL
  for (int row = 0; row < CEIL_DIV(rows, PANEL_ROWS) * PANEL_ROWS; row += ROWS_AT_ONCE) {
    LOCAL Value* to = (LOCAL Value*)(panels + row / PANEL_ROWS * PANEL_SIZE) + row % PANEL_ROWS;
    GLOBAL const Storage* lines[ROWS_AT_ONCE];
    UNROLL
    for (int i = 0; i < ROWS_AT_ONCE; ++i) lines[i] = (GLOBAL const Storage*)(from + MIN(row + i, rows - 1) * row_step);
    NO_UNROLL
    for (int k = 0; k < depth; ++k) {
      Value values[ROWS_AT_ONCE];
      UNROLL
      for (int i = 0; i < ROWS_AT_ONCE; ++i) values[i] = ToValue(lines[i][k]);
      UNROLL
      for (int i = 0; i < ROWS_AT_ONCE; ++i) to[k * PANEL_ROWS + i] = values[i];
    }
  }
}

// Packs one strip from K-major columns. The last column stands in for those beyond it.
INLINE void PackAlong(LOCAL Real* strip, GLOBAL const Part* from, Index column_step, int columns, int depth) {
  NO_UNROLL
  for (int j = 0; j < STRIP_COLUMNS; ++j) {
    CopyRun(strip + j * COLUMN_PITCH, from + MIN(j, columns - 1) * column_step, depth * PARTS);
  }
}

// Two lines of B along k, which are fetched while a panel is multiplied, so that packing them will not wait for memory.
typedef struct {
  GLOBAL const Part* first;
  Index line_step, k_step;
} Ahead;

#define CACHE_LINE_PARTS (64 / (int)sizeof(Part))

// The share of the strips after `strip` that falls to one of the tile's panels. `from` is where that strip was read.
INLINE Ahead AheadOf(const Tile* tile, GLOBAL const Part* from, int strip, int panel) {
  const int line = 2 * (strip * CEIL_DIV(tile->rows, PANEL_ROWS) + panel);
  const bool k_major = tile->b.k_major;
  Ahead ahead = {from, 0, 0};
  if (line > (k_major ? STRIP_COLUMNS - 1 : STRIPS * STRIP_REALS / CACHE_LINE_PARTS)) return ahead;
  ahead.line_step = k_major ? tile->b.side_step : CACHE_LINE_PARTS;
  ahead.k_step = tile->b.k_step;
  ahead.first += (k_major ? 1 : STRIPS - strip) * STRIP_COLUMNS * tile->b.side_step + line * ahead.line_step;
  return ahead;
}

INLINE void Accumulate(Accumulators acc, LOCAL const Real* panel, LOCAL const Real* strip, bool k_major, int begin,
                       int end, Ahead ahead) {
  LOCAL const Vector* a = (LOCAL const Vector*)panel + begin * PANEL_VECTORS;
  LOCAL const Real* b = strip + begin * (k_major ? PARTS : STRIP_REALS);
#pragma unroll 4
  for (int k = begin; k < end; ++k, a += PANEL_VECTORS, b += k_major ? PARTS : STRIP_REALS) {
    Prefetch(ahead.first);
    Prefetch(ahead.first + ahead.line_step);
    ahead.first += ahead.k_step;
    UNROLL
    for (int j = 0; j < STRIP_REALS; ++j) {
      const Vector factor = b[k_major ? j / PARTS * COLUMN_PITCH + j % PARTS : j];
      UNROLL
      for (int i = 0; i < PANEL_VECTORS; ++i) acc[j][i] += a[i] * factor;
    }
  }
}

// The finished accumulators of one vector of rows in one column: as JoinParts.
INLINE Vector Joined(const Tile* tile, Accumulators acc, int column, int i) {
  const Vector by_real = acc[column * PARTS][i];
  if (!IS_COMPLEX) return by_real;
  const Vector by_imaginary = SwapParts(acc[column * PARTS + PARTS - 1][i]);
  return by_real * Alternating(1, tile->a.sign) +
         by_imaginary * Alternating(-tile->a.sign * tile->b.sign, tile->b.sign);
}

INLINE void StoreVector(const Tile* tile, const Fused fused, int row, int column, Vector acc, Value beta) {
  GLOBAL Output* at = tile->d + column * tile->ld + row;
#if FUSED
  // The fused operands may have any steps, so only the activation takes a whole vector.
  VectorLanes lanes = {acc};
  NO_UNROLL
  for (int i = 0; i < LANES; ++i) lanes.values[i] = Preactivation(tile, fused, row + i, column, lanes.values[i], beta);
  lanes.results = ACTIVATE(lanes.results);
  acc = lanes.vector;
#else
  acc = ScaledVector(tile->alpha, acc);
  if (!IsZero(beta)) acc = PlusVectorOfC(acc, beta, LoadOutputs(at));
#endif
  StoreOutputs(at, acc);
}

// Whether these rows and columns lie inside the tile and off the diagonal of a triangle, so that vectors may store
// them.
INLINE bool IsPlain(const Tile* tile, int row, int rows, int column, int columns) {
  if (row + rows > tile->rows || column + columns > tile->columns || tile->plain_acc) return false;
  if (tile->triangle > 0) return row - (column + columns - 1) > tile->diagonal;
  return tile->triangle == 0 || row + rows - 1 - column < tile->diagonal;
}

INLINE void StorePanel(const Tile* tile, const Fused fused, int row, int column, Accumulators acc, Value beta) {
  if (!FUSED && IsPlain(tile, row, PANEL_ROWS, column, STRIP_COLUMNS)) {
    UNROLL
    for (int at = 0; at < STRIP_COLUMNS * PANEL_VECTORS; ++at) {
      const int i = at % PANEL_VECTORS, j = at / PANEL_VECTORS;
      StoreVector(tile, fused, row + i * VECTOR_ELEMENTS, column + j, Joined(tile, acc, j, i), beta);
    }
    return;
  }
  // Only this copy is indexed at run time, so the accumulators stay in registers.
  VectorLanes edge[STRIP_COLUMNS * PANEL_VECTORS];
  UNROLL
  for (int at = 0; at < STRIP_COLUMNS * PANEL_VECTORS; ++at) {
    edge[at].vector = Joined(tile, acc, at / PANEL_VECTORS, at % PANEL_VECTORS);
  }
  NO_UNROLL
  for (int at = 0; at < MIN(STRIP_COLUMNS, tile->columns - column) * PANEL_VECTORS; ++at) {
    const int first = row + at % PANEL_VECTORS * VECTOR_ELEMENTS, j = column + at / PANEL_VECTORS;
    if (IsPlain(tile, first, VECTOR_ELEMENTS, j, 1)) {
      StoreVector(tile, fused, first, j, edge[at].vector, beta);
      continue;
    }
    NO_UNROLL
    for (int i = 0; i < MIN(VECTOR_ELEMENTS, tile->rows - first); ++i) {
      StoreElement(tile, fused, first + i, j, edge[at].values[i], beta);
    }
  }
}

// The part of k that the packed operands hold.
typedef struct {
  Index start;
  int depth;
  bool is_first, is_last;
} Block;

// Between blocks the accumulators wait in D. A narrow or fused D cannot hold them, so there they wait in `carried`.
#define CARRIES (OUTPUT_BYTES < VALUE_BYTES || FUSED)

INLINE void MultiplyPanel(const Gemm p, const Tile* tile, const Fused fused, const Block block, int row, int column,
                          LOCAL const Real* panel, LOCAL const Real* strip, LOCAL Vector* carried, Ahead ahead) {
  if (tile->triangle > 0 && row + PANEL_ROWS - 1 - column < tile->diagonal) return;
  if (tile->triangle < 0 && row - (column + STRIP_COLUMNS - 1) > tile->diagonal) return;
  Index begin = block.start, end = block.start + block.depth;
  ClipToTriangle(p, tile->row + row, tile->row + row, &begin, &end);
  if (!CARRIES && begin == end && !block.is_first) return;

  UNROLL
  for (int j = 0; j < STRIP_COLUMNS; ++j) {
    Prefetch((GLOBAL const Part*)(tile->d + (column + j) * tile->ld + row));
    Prefetch((GLOBAL const Part*)(tile->d + (column + j) * tile->ld + row) + PANEL_REALS - 1);
  }
  Accumulators acc;
  UNROLL
  for (int at = 0; at < STRIP_REALS * PANEL_VECTORS; ++at) {
    acc[at / PANEL_VECTORS][at % PANEL_VECTORS] = CARRIES && !block.is_first ? carried[at] : (Vector)0;
  }
  if (tile->b.k_major) {
    Accumulate(acc, panel, strip, true, begin - block.start, end - block.start, ahead);
  } else {
    Accumulate(acc, panel, strip, false, begin - block.start, end - block.start, ahead);
  }
  if (CARRIES && !block.is_last) {
    UNROLL
    for (int at = 0; at < STRIP_REALS * PANEL_VECTORS; ++at) carried[at] = acc[at / PANEL_VECTORS][at % PANEL_VECTORS];
  } else {
    StorePanel(tile, fused, row, column, acc, CARRIES || block.is_first ? tile->beta : One());
  }
}

KERNEL void CpuGemm(GEMM_PARAMETERS) {
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  LOCAL Vector panel_memory[PANELS * PANEL_SIZE / LANES];
  LOCAL Vector strip_memory[STRIPS * STRIP_SIZE / LANES];
  LOCAL Vector carried[CARRIES ? PANELS * PANEL_VECTORS * CARRIED_COLUMNS : 1];
  LOCAL Real* panels = (LOCAL Real*)panel_memory;
  LOCAL Real* strips = (LOCAL Real*)strip_memory;

  ENTER_PRODUCT(p.tile_n);
  const Tile tile = OwnTile(p, alpha, beta, a, b, d, partials, list, WORK_ITEM);
  if (tile.columns == 0) return;
  const Fused fused = FUSED_OF(tile);
  // Blocks are of equal depth, and there is one even for an empty sum.
  const Index length = tile.k_end - tile.k_begin;
  const int depth = length <= DEPTH ? length : CEIL_DIV(length, CEIL_DIV(length, DEPTH));
  Block block;
  block.start = tile.k_begin;
  do {
    block.depth = MIN(depth, tile.k_end - block.start);
    block.is_first = block.start == tile.k_begin;
    block.is_last = block.start + block.depth == tile.k_end;
    GLOBAL const Part* a_block = tile.a.first + block.start * tile.a.k_step;
    if (tile.a.k_major) {
      PackTransposed(panels, a_block, tile.a.side_step, tile.rows, block.depth);
    } else {
      PackAcross(panels, PANEL_REALS, PANEL_SIZE, a_block, tile.a.k_step, tile.rows, block.depth);
    }

    NO_UNROLL
    for (int column = 0; column < tile.columns; column += STRIP_COLUMNS) {
      GLOBAL const Part* b_block = tile.b.first + block.start * tile.b.k_step + column * tile.b.side_step;
      // Strips that are not K-major share cache lines, so several are packed at once.
      const int strip = tile.b.k_major ? 0 : column / STRIP_COLUMNS % STRIPS;
      if (tile.b.k_major) {
        PackAlong(strips, b_block, tile.b.side_step, tile.columns - column, block.depth);
      } else if (strip == 0) {
        PackAcross(strips, STRIP_REALS, STRIP_SIZE, b_block, tile.b.k_step,
                   MIN(tile.columns - column, STRIPS * STRIP_COLUMNS), block.depth);
      }
      NO_UNROLL
      for (int panel = 0; panel * PANEL_ROWS < tile.rows; ++panel) {
        MultiplyPanel(p, &tile, fused, block, panel * PANEL_ROWS, column, panels + panel * PANEL_SIZE,
                      strips + strip * STRIP_SIZE, carried + (column * PANELS + panel * STRIP_REALS) * PANEL_VECTORS,
                      AheadOf(&tile, b_block, strip, panel));
      }
    }
    block.start += block.depth;
  } while (!block.is_last);
}
