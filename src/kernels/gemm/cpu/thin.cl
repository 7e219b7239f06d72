// GEMM for CPUs where m or n is at most THIN. The long operand x is read once, in the order of memory and with no
// packing. A block of the thin operand y waits in local memory as [line][k], and the accumulators as [line][row].
//
// "Rows" here run along the long side of D, and "lines" along its thin side.
//
// It takes LANES, THIN and POOL_VECTORS.
#include "kernels/gemm/cpu/tile.cl"

typedef struct {
  Operand x, y;
  int rows, lines;
  LOCAL Real* y_block;
  int y_pitch;
  LOCAL Real* acc;
  int acc_pitch;
} Thin;

INLINE void PackThin(const Thin* t, Index start, int depth) {
  NO_UNROLL
  for (int line = 0; line < t->lines; ++line) {
    GLOBAL const Part* from = t->y.first + line * t->y.side_step + start * t->y.k_step;
    LOCAL Real* to = t->y_block + line * t->y_pitch;
    if (t->y.k_step == PARTS) {
      CopyRun(to, from, depth * PARTS);
      continue;
    }
    NO_UNROLL
    for (int k = 0; k < depth; ++k) ((LOCAL Value*)to)[k] = ToValue(*(GLOBAL const Storage*)(from + k * t->y.k_step));
  }
}

// A complex line has two lines of accumulators, x y.real and x y.imaginary, whose parts alternate as those of x do.
INLINE LOCAL Real* AccumulatorAt(const Thin* t, int real_line, int part) {
  return t->acc + real_line * t->acc_pitch + part;
}

#define COLUMNS_AT_ONCE 8

// Where x lies along its rows: adds `count` of its columns, from k on, to every line of accumulators.
INLINE void AddColumns(const Thin* t, GLOBAL const Part* x, int k, int count) {
  const int parts = t->rows * PARTS;
  // Further lines find this much of x in the first cache.
  const int stretch = t->lines * PARTS == 1 ? parts : 16 * LANES;
  NO_UNROLL
  for (int first = 0; first < parts; first += stretch) {
    const int end = MIN(first + stretch, parts);
    NO_UNROLL
    for (int real_line = 0; real_line < t->lines * PARTS; ++real_line) {
      Real factors[COLUMNS_AT_ONCE];
      UNROLL
      for (int q = 0; q < count; ++q) {
        factors[q] = t->y_block[real_line / PARTS * t->y_pitch + (k + q) * PARTS + real_line % PARTS];
      }
      LOCAL Real* acc = AccumulatorAt(t, real_line, 0);
      int i = first;
      NO_UNROLL
      for (; i + LANES <= end; i += LANES) {
        Vector sum = LOCAL_VECTOR(acc + i);
        UNROLL
        for (int q = 0; q < count; ++q) sum += LoadVector(x + q * t->x.k_step + i) * factors[q];
        LOCAL_VECTOR(acc + i) = sum;
      }
      NO_UNROLL
      for (; i < end; ++i) {
        Real sum = acc[i];
        UNROLL
        for (int q = 0; q < count; ++q) sum += LoadReal(x + q * t->x.k_step + i) * factors[q];
        acc[i] = sum;
      }
    }
  }
}

#define ROWS_AT_ONCE 4

// Where x is K-major: adds the dot products of some rows with two real lines, or with one complex line. The last row
// and the last line stand in for those beyond them.
INLINE void AddDots(const Thin* t, GLOBAL const Part* x, int row, int line, int depth) {
  GLOBAL const Part* rows[ROWS_AT_ONCE];
  Vector dots[ROWS_AT_ONCE][2];
  UNROLL
  for (int r = 0; r < ROWS_AT_ONCE; ++r) {
    rows[r] = x + MIN(row + r, t->rows - 1) * t->x.side_step;
    dots[r][0] = dots[r][1] = 0;
  }
  LOCAL const Real* y0 = t->y_block + line * t->y_pitch;
  LOCAL const Real* y1 = t->y_block + MIN(line + 1, t->lines - 1) * t->y_pitch;
  const int whole = depth * PARTS / LANES * LANES;
  NO_UNROLL
  for (int i = 0; i < whole; i += LANES) {
    const Vector first = LOCAL_VECTOR(y0 + i);
    const Vector second = IS_COMPLEX ? SwapParts(first) : LOCAL_VECTOR(y1 + i);
    UNROLL
    for (int r = 0; r < ROWS_AT_ONCE; ++r) {
      const Vector values = LoadVector(rows[r] + i);
      dots[r][0] += values * first;
      dots[r][1] += values * second;
    }
  }

  UNROLL
  for (int at = 0; at < ROWS_AT_ONCE * 2; ++at) {
    const int r = at / 2, which = at % 2;
    if (row + r >= t->rows || (!IS_COMPLEX && line + which >= t->lines)) continue;
    VectorLanes lanes;
    lanes.vector = dots[r][which];
    Real even = 0, odd = 0;
    UNROLL
    for (int lane = 0; lane < LANES; lane += 2) even += lanes.reals[lane], odd += lanes.reals[lane + 1];
    NO_UNROLL
    for (int i = whole; i < depth * PARTS; i += PARTS) {
      even += LoadReal(rows[r] + i) * (IS_COMPLEX ? y0[i + which] : which ? y1[i] : y0[i]);
      if (IS_COMPLEX) odd += LoadReal(rows[r] + i + 1) * y0[i + 1 - which];
    }
    if (IS_COMPLEX) {
      *AccumulatorAt(t, 2 * line + which, 2 * (row + r)) += even;
      *AccumulatorAt(t, 2 * line + 1 - which, 2 * (row + r) + 1) += odd;
    } else {
      *AccumulatorAt(t, line + which, row + r) += even + odd;
    }
  }
}

INLINE void AddBlock(const Thin* t, Index start, int depth) {
  PackThin(t, start, depth);
  GLOBAL const Part* x = t->x.first + start * t->x.k_step;
  if (t->x.k_major) {
    NO_UNROLL
    for (int row = 0; row < t->rows; row += ROWS_AT_ONCE) {
      NO_UNROLL
      for (int line = 0; line < t->lines; line += 2 / PARTS) AddDots(t, x, row, line, depth);
    }
    return;
  }
  int k = 0;
  NO_UNROLL
  for (; k + COLUMNS_AT_ONCE <= depth; k += COLUMNS_AT_ONCE) AddColumns(t, x + k * t->x.k_step, k, COLUMNS_AT_ONCE);
  NO_UNROLL
  for (; k < depth; ++k) AddColumns(t, x + k * t->x.k_step, k, 1);
}

INLINE void CopyOperand(Operand* to, const Operand* from) {
  to->first = from->first;
  to->side_step = from->side_step;
  to->k_step = from->k_step;
  to->k_major = from->k_major;
  to->sign = from->sign;
}

KERNEL void CpuThinGemm(GEMM_PARAMETERS) {
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  LOCAL Vector y_memory[POOL_VECTORS];
  LOCAL Vector acc_memory[POOL_VECTORS];
  const Tile tile = OwnTile(p, alpha, beta, a, b, d, partials, list, GroupId());
  const Fused fused = FUSED_OF(tile);

  // Where both sides are thin, only a K-major operand fills vectors.
  const bool x_is_a = p.n <= THIN && (p.m > THIN || p.a_k_major || (!p.b_k_major && p.m >= p.n));
  Thin t;
  CopyOperand(&t.x, x_is_a ? &tile.a : &tile.b);
  CopyOperand(&t.y, x_is_a ? &tile.b : &tile.a);
  t.rows = x_is_a ? tile.rows : tile.columns;
  t.lines = x_is_a ? tile.columns : tile.rows;
  t.y_block = (LOCAL Real*)y_memory;
  t.y_pitch = POOL_VECTORS / t.lines * LANES;
  t.acc = (LOCAL Real*)acc_memory;
  t.acc_pitch = CEIL_DIV(t.rows * PARTS, LANES) * LANES;

  for (int i = 0; i < t.lines * PARTS * t.acc_pitch / LANES; ++i) acc_memory[i] = 0;
  NO_UNROLL
  for (Index start = tile.k_begin; start < tile.k_end; start += t.y_pitch / PARTS) {
    AddBlock(&t, start, MIN(t.y_pitch / PARTS, tile.k_end - start));
  }

  NO_UNROLL
  for (int line = 0; line < t.lines; ++line) {
    NO_UNROLL
    for (int row = 0; row < t.rows; ++row) {
      LOCAL const Real* by_real = AccumulatorAt(&t, line * PARTS, row * PARTS);
      LOCAL const Real* by_imaginary = AccumulatorAt(&t, line * PARTS + PARTS - 1, row * PARTS);
      const Value sum =
          JoinParts(by_real[0], by_real[PARTS - 1], by_imaginary[0], by_imaginary[PARTS - 1], t.x.sign, t.y.sign);
      StoreElement(&tile, fused, x_is_a ? row : line, x_is_a ? line : row, sum, tile.beta);
    }
  }
}
