// How a group finds a strip of SIDE unknowns: it sums the tiles left of the diagonal times the unknowns found before,
// and then substitutes through the diagonal tile. Rows and columns count in the order of solving.
#include "kernels/solve/vector_system.cl"

// A row of a tile is dealt to SLICES work-items, which hold HELD elements each.
#define SLICES (GROUP_SIZE / SIDE)
#define HELD (SIDE / SLICES)
// Unknowns found between two barriers.
#define BATCH (VALUE_BYTES == 4 ? 8 : 4)

typedef struct {
  // The diagonal tile as [column][row], and the reciprocals of its diagonal.
  Value triangle[SIDE][SIDE + 1];
  Value reciprocals[SIDE];
  Value slice_sums[SLICES][SIDE];
  // The unknowns that the current tile multiplies; later, what is left of the strip's right-hand sides.
  Value values[SIDE];
} Board;

// Neighbouring work-items read neighbouring memory, whichever way the triangle is stored.
INLINE int OwnRow(const System p) { return p.transposed ? LocalId() / SLICES : LocalId() % SIDE; }
INLINE int OwnSlice(const System p) { return p.transposed ? LocalId() % SLICES : LocalId() / SIDE; }

// The leftmost tile of a strip that the band reaches.
INLINE Index FirstTile(const System p, Index strip) { return MAX(strip * SIDE - p.band, 0) / SIDE; }

// The first column, within the tile, of this work-item's row. SIDE if it has none there.
INLINE int FirstHeld(const System p, Index strip, Index tile) {
  const Index row = strip * SIDE + OwnRow(p);
  return row < p.a.rows ? (int)MIN(MAX(row - p.band - tile * SIDE, 0), SIDE) : SIDE;
}

// Loads this work-item's elements of the tile's columns before `end`. Missing ones are zero.
INLINE void LoadHeld(const System p, GLOBAL const Storage* a, Index strip, Index tile, int end, Value held[HELD]) {
  const int first = FirstHeld(p, strip, tile);
  const Index row = Unknown(p, strip * SIDE + OwnRow(p));
  const Index column = Unknown(p, tile * SIDE + OwnSlice(p));
  const int turn = p.backwards ? -SLICES : SLICES;
  // Places along a row are a quadratic, so differences walk them.
  Index place = p.transposed ? ColumnStart(p.a, row) + column : ColumnStart(p.a, column) + row;
  Index gap = p.transposed ? turn : ColumnStart(p.a, column + turn) - ColumnStart(p.a, column);
  const Index growth = p.transposed ? 0 : p.a.curve * (SLICES * SLICES);
  UNROLL
  for (int k = 0; k < HELD; ++k) {
    const int c = OwnSlice(p) + k * SLICES;
    held[k] = (c >= first) & (c < end) ? a[place] : Zero();
    place += gap;
    gap += growth;
  }
}

// Adds the held elements times the board's values.
INLINE Value AddHeld(const System p, Index strip, Index tile, const Value held[HELD], LOCAL const Board* board,
                     Value sum) {
  const int first = FirstHeld(p, strip, tile);
  UNROLL
  for (int k = 0; k < HELD; ++k) {
    const int c = OwnSlice(p) + k * SLICES;
    const Value value = board->values[c];
    sum = MultiplyAdd(ConjugateIf(p.conjugate, held[k]), c >= first ? value : Zero(), sum);
  }
  return sum;
}

INLINE int RowsOf(const System p, Index strip) { return (int)MIN(p.a.rows - strip * SIDE, SIDE); }

// The first SIDE work-items each own one row of the strip, if the system has it.
INLINE bool OwnsRow(const System p, Index strip) { return LocalId() < SIDE && strip * SIDE + LocalId() < p.a.rows; }
INLINE Index OwnPlace(const System p, Index strip) { return PlaceOf(p.x, Unknown(p, strip * SIDE + LocalId())); }

// Puts the diagonal tile on the board. Rows past the end get a diagonal of ones.
INLINE void LoadTriangle(const System p, GLOBAL const Storage* a, Index strip, LOCAL Board* board) {
  Value held[HELD];
  LoadHeld(p, a, strip, strip, OwnRow(p), held);
  const Index own = strip * SIDE + LocalId();
  const Value diagonal = OwnsRow(p, strip) && !p.unit ? Coefficient(p, a, own, own) : One();
  UNROLL
  for (int k = 0; k < HELD; ++k) {
    const int c = OwnSlice(p) + k * SLICES;
    if (c < OwnRow(p)) board->triangle[c][OwnRow(p)] = ConjugateIf(p.conjugate, held[k]);
  }
  if (LocalId() < SIDE) {
    board->triangle[LocalId()][LocalId()] = diagonal;
    board->reciprocals[LocalId()] = Divide(One(), diagonal);
  }
}

// Takes the slices' sums from the right-hand side of the row that this work-item owns.
INLINE Value Remainder(const System p, Value side, Value sum, LOCAL Board* board) {
  board->slice_sums[OwnSlice(p)][OwnRow(p)] = sum;
  Barrier();
  if (LocalId() < SIDE) {
    UNROLL
    for (int slice = 0; slice < SLICES; ++slice) side = Add(side, Negate(board->slice_sums[slice][LocalId()]));
  }
  return side;
}

INLINE Real Magnitude(Value value) { return fabs(RealPart(value)) + fabs(ImaginaryPart(value)); }

// Every unknown waits for the division before it, so that must be quick.
INLINE Value Quotient(Value side, Value diagonal, Value reciprocal, bool checked) {
  const Value quotient = QuickQuotient(side, diagonal, reciprocal);
  return !checked || Magnitude(quotient) < INFINITY ? quotient : Divide(side, diagonal);
}

// Solves the BATCH rows from `first`, and takes them from the remainder of this work-item's row, which it returns.
// `size` receives the sum of the unknowns' magnitudes.
INLINE Value SolveBatch(const System p, int first, Value own, LOCAL const Board* board, bool checked, Real* size) {
  const int row = LocalId();
  const int band = (int)MIN(p.band, SIDE);
  // All loads come first, clear of the chain of divisions.
  Value sides[BATCH], reciprocals[BATCH], in_own_row[BATCH], corner[BATCH][BATCH];
  UNROLL
  for (int c = 0; c < BATCH; ++c) {
    sides[c] = board->values[first + c];
    reciprocals[c] = board->reciprocals[first + c];
    in_own_row[c] = board->triangle[first + c][MAX(row, first + c)];
    UNROLL
    for (int r = c; r < BATCH; ++r) corner[c][r] = board->triangle[first + c][first + r];
  }
  *size = 0;
  UNROLL
  for (int c = 0; c < BATCH; ++c) {
    const Value quotient = Quotient(sides[c], corner[c][c], reciprocals[c], checked);
    const Value found = p.unit ? sides[c] : quotient;
    *size += Magnitude(found);
    UNROLL
    for (int r = c + 1; r < BATCH; ++r) {
      if (r - c <= band) sides[r] = MultiplyAdd(Negate(corner[c][r]), found, sides[r]);
    }
    const int below = row - first - c;
    if (below == 0) own = found;
    if (below > 0 && below <= band) own = MultiplyAdd(Negate(in_own_row[c]), found, own);
  }
  return own;
}

// Turns the first `rows` owners' remainders into unknowns. Every owner solves the next BATCH rows for itself, which
// costs no more time than one of them doing so, and saves a barrier for each row.
INLINE Value Substitute(const System p, int rows, Value own, LOCAL Board* board) {
  const int row = LocalId();
  NO_UNROLL
  for (int first = 0; first < rows; first += BATCH) {
    if (row >= first && row < first + BATCH) board->values[row] = own;
    Barrier();
    if (row >= first && row < SIDE) {
      // A check of each quotient would lengthen the chain, so a batch that is not all finite is solved again.
      Real size;
      const Value unchecked = SolveBatch(p, first, own, board, false, &size);
      own = size < INFINITY ? unchecked : SolveBatch(p, first, own, board, true, &size);
    }
  }
  return own;
}
