// A warp's slice of B, SLICE_DEPTH deep, and its product with as much of 16 quantised rows. Within a part a lane has
// four neighbours of both, the even two first. That is not the order of k that tensor cores expect, but gives the same
// sum.
#include "kernels/gemm/formats/pairs.cl"

#define EIGHTS (TILE_N / 8)
#define SLICE_PARTS (SLICE_DEPTH / PART)
// They are decoded at once, which lets the compiler merge their loads.
#define PARTS_AT_ONCE 8

// With HAS_MINIMUM a slice is a block, and what its minimums take away is one more product: of their codes, and of B's
// totals over each 32 of k. Three pieces of ELEMENT hold a total exactly. The first is divided by 32, lest it overflow.
#define TOTAL_PIECES 3

typedef struct {
  uint pairs[EIGHTS][SLICE_PARTS][2];
  uint totals[EIGHTS][TOTAL_PIECES];
} Slice;

INLINE void AddUpTotals(Slice* slice, int eight) {
  float totals[4] = {0, 0, 0, 0};
  UNROLL
  for (int part = 0; part < SLICE_PARTS; ++part) {
    const uint one = LocalId() % 32 / 4 == part / SCALED_PARTS ? POWER(0) : 0;
    const uint ones[4] = {one, 0, one, 0};
    MmaNarrow(totals, totals + 2, ones, slice->pairs[eight][part]);
  }
  UNROLL
  for (int piece = 0; piece < TOTAL_PIECES; ++piece) {
    const float weight = piece == 0 ? 32 : 1;
    const uint pair = ToStorage(totals[0] / weight) | (uint)ToStorage(totals[1] / weight) << 16;
    slice->totals[eight][piece] = TransposedMatrix(pair);
    UNROLL
    for (int i = 0; i < 2; ++i) totals[i] -= weight * ToValue((Storage)(pair >> 16 * i));
  }
}

// The cache serves whole lines much faster than the 8 bytes that a lane needs of a part. So the warp loads a line of
// each of four columns at a time. Zeros follow `depth`, a multiple of the block, and the last of the columns.
#define LINE_PARTS 4
INLINE void FetchSlice(Slice* slice, GLOBAL const Storage* first, Index ld, int columns, int depth) {
  const int lane = LocalId() % 32;
  UNROLL
  for (int four = 0; four < 2 * EIGHTS; ++four) {
    const ulong own = (ulong)(first + ((4 * four + lane / 8) * ld + lane % 8 * WIDE));
    const int own_depth = 4 * four + lane / 8 < columns ? depth - lane % 8 * WIDE : 0;
    UNROLL
    for (int part = 0; part < SLICE_PARTS; part += LINE_PARTS) {
      LoadFourWordsOrZeros(slice->pairs[four / 2][part + four % 2 * 2], own + part * PART * STORAGE_BYTES,
                           part * PART < own_depth);
    }
  }
}

// Hands each lane its own elements, by way of the warp's desk in local memory.
#define DESK_PITCH 160
#define DESK_BYTES (8 * DESK_PITCH)
INLINE void ArrangeSlice(Slice* slice, uint desk) {
  const uint lane = LocalId() % 32;
  UNROLL
  for (int j = 0; j < EIGHTS; ++j) {
    UNROLL
    for (int part = 0; part < SLICE_PARTS; ++part) {
      if (part % LINE_PARTS == 0) {
        SyncWarp();
        UNROLL
        for (int i = 0; i < 2; ++i)
          StoreLocalWords(desk + (4 * i + lane / 8) * DESK_PITCH + lane % 8 * 16, slice->pairs[j][part + 2 * i]);
        SyncWarp();
      }
      uint four[2];
      LoadTwoLocalWords(four, desk + lane / 4 * DESK_PITCH + part % LINE_PARTS * 32 + lane % 4 * 8);
      slice->pairs[j][part][0] = Permute(four[0], four[1], 0x5410);
      slice->pairs[j][part][1] = Permute(four[0], four[1], 0x7632);
    }
    if (HAS_MINIMUM) AddUpTotals(slice, j);
  }
}

INLINE void MultiplyParts(float acc[EIGHTS][4], LOCAL const uchar* const* rows, const Slice* slice, int first) {
  uint codes[PARTS_AT_ONCE][2];
  float scales[PARTS_AT_ONCE][2];
  UNROLL
  for (int at = 0; at < 2 * PARTS_AT_ONCE; ++at) {
    const int part = first + at / 2;
    LOCAL const uchar* const block = rows[at % 2] + part / BLOCK_PARTS * BLOCK_BYTES;
    codes[at / 2][at % 2] = WordOfPairs(block, part % BLOCK_PARTS, LocalId() % 4);
    scales[at / 2][at % 2] = ScaleOf(block, part % BLOCK_PARTS);
  }
  float products[EIGHTS][4];
  UNROLL
  for (int part = 0; part < PARTS_AT_ONCE; ++part) {
    uint a[4];
    UNROLL
    for (int i = 0; i < 4; ++i) a[i] = CodePair(codes[part][i % 2], (first + part) % BLOCK_PARTS, i / 2);
    UNROLL
    for (int j = 0; j < EIGHTS; ++j) {
      UNROLL
      for (int i = 0; i < (part % SCALED_PARTS == 0 ? 4 : 0); ++i) products[j][i] = 0;
      MmaNarrow(products[j], products[j] + 2, a, slice->pairs[j][first + part]);
      UNROLL
      for (int i = 0; i < ((part + 1) % SCALED_PARTS == 0 ? 4 : 0); ++i)
        acc[j][i] += products[j][i] * scales[part][i / 2];
    }
  }
}

#if HAS_MINIMUM
INLINE void SubtractMinimums(float acc[EIGHTS][4], LOCAL const uchar* const* rows, const Slice* slice) {
  uint first[4], last[4] = {0, 0, 0, 0};
  float scales[2];
  UNROLL
  for (int row = 0; row < 2; ++row) {
    last[row] = first[2 + row] =
        PairOf(MinimumCodesOf(rows[row], LocalId() % 4 / 2), LocalId() % 2 * 2, LocalId() % 2 * 2 + 1);
    first[row] = TimesPair(last[row], POWER(5));
    scales[row] = MinimumScaleOf(rows[row]) / PAIR_DIVISOR;
  }
  UNROLL
  for (int j = 0; j < EIGHTS; ++j) {
    const uint rest[2] = {slice->totals[j][2], 0};
    float products[4] = {0, 0, 0, 0};
    MmaNarrow(products, products + 2, last, rest);
    MmaNarrow(products, products + 2, first, slice->totals[j]);
    UNROLL
    for (int i = 0; i < 4; ++i) acc[j][i] -= products[i] * scales[i / 2];
  }
}
#else
#define SubtractMinimums(acc, rows, slice)
#endif

// `rows` are the lane's two, from the start of the slice.
INLINE void MultiplySlice(float acc[EIGHTS][4], LOCAL const uchar* const* rows, const Slice* slice) {
  SubtractMinimums(acc, rows, slice);
  UNROLL
  for (int first = 0; first < SLICE_PARTS; first += PARTS_AT_ONCE) MultiplyParts(acc, rows, slice, first);
}
