// Batches of tiny products, of any size with a k of DEPTH at most. A group takes p.tiles products, and keeps their Bs
// in local memory. A work-item keeps one row of one A in registers, and computes that row of D, or every p.tiles_n-th
// run of its columns.
//
// It also takes ACC_COLUMNS, LISTED and B_VALUES, the room for the Bs.
#define ACC_ROWS 1
#define ACC_RUN 1
#define ACC_ROW(i) 0
#define ACC_COLUMN(j) (j)
#include "kernels/gemm/epilogue/registers.cl"

// k goes in steps of this many, with zeros past its end.
#define STEP 4
// A work-item's loads of B that are in flight at once.
#define LOADS 8

// Dividing by a number that is known only at run time would cost more than all else that is done with an element.
// This is exact for a divisor up to 64 and a dividend below 2^12, even if the division of floats is a little off.
INLINE uint InverseOf(uint divisor) { return (uint)(0x1p19f / (float)divisor + 1.25f); }
INLINE uint Quotient(uint dividend, uint inverse) { return dividend * inverse >> 19; }

// Reads the group's Bs in the order of memory. Their columns lie `pitch` apart in `copies`.
INLINE void CopyBs(LOCAL Value* copies, uint pitch, const Gemm p, Value alpha, GLOBAL const Index* list,
                   GLOBAL const Storage* b, Index first, uint products) {
  const uint length = p.b_k_major ? p.k : p.n;
  const uint lines = p.b_k_major ? p.n : p.k;
  const uint by_length = InverseOf(length);
  const uint by_lines = InverseOf(lines);
  const uint together = Quotient(GROUP_SIZE, by_length);
  const uint own_line = Quotient(LocalId(), by_length);
  const uint position = LocalId() - own_line * length;
  const uint end = own_line < together ? products * lines : 0;
  const uint line_pitch = p.b_k_major ? pitch : 1;
  copies += p.b_k_major ? position : position * pitch;
  b += position;
  NO_UNROLL
  for (uint start = own_line; start < end; start += LOADS * together) {
    Storage staged[LOADS];
    uint places[LOADS];
    UNROLL
    for (int i = 0; i < LOADS; ++i) {
      // Past the last line it reads the last again, which needs no branch.
      const uint number = MIN(start + i * together, end - 1);
      const uint own = Quotient(number, by_lines);
      const uint line = number - own * lines;
      const Product product = ProductAt(p, UnlessZero(alpha, One()), One(), list, first + own);
      places[i] = own * (uint)p.n * pitch + line * line_pitch;
      staged[i] = IsZero(product.alpha) ? ToStorage(Zero()) : b[product.b_offset + line * p.b.ld];
    }
    UNROLL
    for (int i = 0; i < LOADS; ++i) {
      if (start + i * together < end) copies[places[i]] = ConjugateIf(p.conjugate_b, ToValue(staged[i]));
    }
  }
}

INLINE void AddStep(Value* sum, const Value* row, LOCAL const Value* column) {
  UNROLL
  for (int k = 0; k < STEP; k += WIDE_VALUES) {
    WideValues wide;
    wide.bits = LOCAL_BITS(column + k);
    UNROLL
    for (int e = 0; e < WIDE_VALUES; ++e) *sum = MultiplyAdd(row[k + e], wide.at[e], *sum);
  }
}

KERNEL void TinyGemm(GEMM_PARAMETERS) {
  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  READ_SCALAR(beta);
  SHARED Value copies[B_VALUES];

  // So little is done with each element that the general cases must be compiled out.
  Gemm known = p;
  known.listed = LISTED;
  known.unfinished = known.d_triangle = known.hermitian = 0;
  const uint m = p.m, n = p.n, depth = p.k;
  const uint pitch = CEIL_DIV(depth, STEP) * STEP;
  const Index first = (Index)GroupId() * p.tiles;
  const uint products = (uint)MIN(p.batch - first, p.tiles);

  const uint strip = Quotient(LocalId(), InverseOf(m));
  const uint row = LocalId() - strip * m;
  const uint own = Quotient(strip, InverseOf(p.tiles_n));
  const Product product = ProductAt(known, alpha, beta, list, first + MIN(own, products - 1));

  Storage staged[DEPTH];
  const int readable = own < products && !IsZero(product.alpha) ? depth : 0;
  const Index a_step = p.a_k_major ? 1 : p.a.ld;
  a += product.a_offset + row * (p.a_k_major ? p.a.ld : 1);
  UNROLL
  for (int k = 0; k < DEPTH; ++k, a += a_step) staged[k] = k < readable ? *a : ToStorage(Zero());

  NO_UNROLL
  for (uint column = LocalId(); column < products * n && depth < pitch; column += GROUP_SIZE) {
    UNROLL
    for (int k = 1; k < STEP; ++k) {
      if (pitch - k >= depth) copies[(column + 1) * pitch - k] = Zero();
    }
  }
  CopyBs(copies, pitch, known, alpha, list, b, first, products);
  Barrier();
  if (own >= products) return;

  Value values[DEPTH];
  UNROLL
  for (int k = 0; k < DEPTH; ++k) values[k] = ConjugateIf(p.conjugate_a, ToValue(staged[k]));
  known.m = row + 1;
  NO_UNROLL
  for (uint column = (strip - own * p.tiles_n) * ACC_COLUMNS; column < n; column += p.tiles_n * ACC_COLUMNS) {
    Value acc[1][ACC_COLUMNS];
    ClearAccumulators(acc);
    UNROLL
    for (int k = 0; k < DEPTH; k += STEP) {
      if (k > 0 && k >= depth) continue;
      UNROLL
      for (int j = 0; j < ACC_COLUMNS; ++j) {
        AddStep(&acc[0][j], values + k, copies + (own * n + MIN(column + j, n - 1)) * pitch + k);
      }
    }
    known.n = (Index)column + MIN(n - column, ACC_COLUMNS);
    Finish(known, product, FUSED_AT(LISTED, first + own, row, column, 1), 0, row, column, acc, d, partials);
  }
}
