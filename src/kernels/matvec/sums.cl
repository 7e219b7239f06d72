// What the matrix-vector kernels share: their parameters, a group's piece of the matrix, and where its sums go.
//
// Sums of the conjugate matrix are taken as conj(A conj(x)), which keeps conjugation out of the inner loops.
#include "kernels/batch/member.cl"
#include "kernels/dialect/wide.cl"
#include "kernels/matvec/operands.cl"
// The arguments hold operands.
#include "kernels/matvec/arguments.h"

typedef struct MatvecArguments Matvec;

// x and y may be one vector, if the sums go through the partials.
#define MATVEC_PARAMETERS(FORM)                                                                       \
  const Matvec p, FORM(alpha), FORM(beta), GLOBAL const Storage *RESTRICT a, GLOBAL const Storage *x, \
      GLOBAL Storage *y, GLOBAL Value *partials, GLOBAL const Index *list
#define MATVEC_ARGUMENTS p, alpha, beta, a, x, y, partials, list

// The group's product of a batch, and its number among that product's groups.
INLINE uint Member(const Matvec p) { return BATCHED ? GroupId() / p.groups : 0; }
INLINE uint OwnGroup(const Matvec p) { return BATCHED ? GroupId() % p.groups : GroupId(); }

#define MEMBER_START(members) (BATCHED ? MemberOffset(members, true, list, Member(p)) : 0)

// Starts a kernel with MATVEC_PARAMETERS(SCALAR).
#define BEGIN_MATVEC              \
  AwaitEarlierKernels();          \
  READ_SCALAR(alpha);             \
  READ_SCALAR(beta);              \
  a += MEMBER_START(p.a_members); \
  x += MEMBER_START(p.x_members); \
  y += MEMBER_START(p.y_members); \
  partials += Member(p) * p.partials_stride

typedef struct {
  uint strip, split;
  Index row, end_row, column, end_column;
} Piece;

// Where a strip of columns starts: at a row that wide accesses can start from.
INLINE Index TopOf(const Matvec p, Index strip) { return FirstRow(p.a, strip * p.width) & -(Index)WIDE; }

// Consecutive groups go down the matrix, so that they read neighbouring memory.
INLINE Piece PieceOfGroup(const Matvec p, bool of_columns) {
  Piece piece;
  if (of_columns) {
    piece.strip = OwnGroup(p) / p.splits;
    piece.split = OwnGroup(p) % p.splits;
    piece.column = (Index)piece.strip * p.width;
    piece.end_column = MIN(piece.column + p.width, p.a.columns);
    piece.row = TopOf(p, piece.strip) + piece.split * p.chunk;
    piece.end_row = MIN(piece.row + p.chunk, EndRow(p.a, piece.end_column - 1));
  } else {
    piece.strip = OwnGroup(p) % p.strips;
    piece.split = OwnGroup(p) / p.strips;
    piece.row = (Index)piece.strip * p.width;
    piece.end_row = MIN(piece.row + p.width, p.a.rows);
    piece.column = FirstColumn(p.a, piece.row) + piece.split * p.chunk;
    piece.end_column = MIN(piece.column + p.chunk, EndColumn(p.a, piece.end_row - 1));
  }
  return piece;
}

// Where in the partials a strip of a mirrored triangle leaves its sum for a row.
INLINE Index MirroredPlace(const Matvec p, Index strip, Index row) {
  return p.splits * p.outputs + strip * p.pitch + row - TopOf(p, strip);
}

// Takes the sum of one split for output i.
INLINE void Deliver(MATVEC_PARAMETERS(VALUE), uint split, Index i, Value sum) {
  if (p.unfinished) {
    partials[split * p.outputs + i] = sum;
    return;
  }
  if (p.diagonal != kNoDiagonal) {
    Value term = VectorAt(x, p.x, i, false);
    if (p.diagonal != kUnitDiagonal) {
      const Value stored = ConjugateIf(p.conjugate_rows, ToValue(a[ColumnStart(p.a, i) + i]));
      term = p.diagonal == kRealDiagonal ? MultiplyReal(RealPart(stored), term) : Multiply(stored, term);
    }
    sum = Add(sum, term);
  }
  sum = UnlessZero(alpha, Scale(alpha, sum));
  if (!IsZero(beta)) sum = Add(sum, Scale(beta, VectorAt(y, p.y, i, false)));
  y[PlaceOf(p.y, i)] = ToStorage(sum);
}
