// One diagonal block of a triangle, of side BLOCK at most, and one strip of B, of STRIP columns at most.
//
// With SOLVE, the strip becomes the solution of T X = alpha B. Otherwise it becomes alpha (T B + sums). An upper
// triangle is walked backwards, so kernels see only lower ones. Rows that pad a short block then come last, and nothing
// flows from them into B.
#include "kernels/batch/member.cl"
#include "kernels/dialect/divide.cl"
#include "kernels/dialect/scalar.cl"
#include "kernels/solve/block_arguments.h"

typedef struct BlockArguments Blocks;

#define BLOCK_PARAMETERS                                                                               \
  const Blocks p, SCALAR(alpha), GLOBAL const Storage *t, GLOBAL Storage *b, GLOBAL const Value *sums, \
      GLOBAL const Index *list

// Element (i, j) is at first + i row + j column.
typedef struct {
  Index first, row, column;
} Place;

INLINE Index At(const Place place, int row, int column) {
  return place.first + row * place.row + column * place.column;
}

typedef struct {
  Place t, b, sums;
  int rows, columns;
} Block;

INLINE Block BlockAt(const Blocks p, GLOBAL const Index* list, uint part) {
  const uint member = part / p.parts;
  const uint own = part % p.parts;
  const Index first_row = (Index)(own / p.strips) * BLOCK;
  const Index first_column = (Index)(own % p.strips) * STRIP;
  Block block;
  block.rows = (int)MIN(p.rows - first_row, BLOCK);
  block.columns = (int)MIN(p.columns - first_column, STRIP);
  const Index origin = p.upper ? first_row + block.rows - 1 : first_row;
  const Index direction = p.upper ? -1 : 1;
  block.t.first = MemberOffset(p.t, true, list, member) + origin * (p.t_row_step + p.t_column_step);
  block.t.row = direction * p.t_row_step;
  block.t.column = direction * p.t_column_step;
  block.b.first = MemberOffset(p.b, true, list, member) + origin * p.b_row_step + first_column * p.b_column_step;
  block.b.row = direction * p.b_row_step;
  block.b.column = p.b_column_step;
  block.sums.first = origin + first_column * p.rows;
  block.sums.row = direction;
  block.sums.column = p.rows;
  return block;
}

INLINE Value DiagonalAt(const Blocks p, const Block block, GLOBAL const Storage* t, int row) {
  if (p.unit_diagonal || row >= block.rows) return One();
  return ConjugateIf(p.conjugate, ToValue(t[At(block.t, row, row)]));
}

// What an element below the diagonal multiplies by. Substitution subtracts, so that both operations add.
INLINE Value Factor(const Blocks p, Storage stored) {
  const Value value = ConjugateIf(p.conjugate, ToValue(stored));
  return SOLVE ? Negate(value) : value;
}

INLINE bool IsFinite(Value value) { return fabs(RealPart(value)) < INFINITY && fabs(ImaginaryPart(value)) < INFINITY; }

// For QuickQuotient. One that is near to underflow is made infinite, so that no quotient is taken from it.
INLINE Value Reciprocal(Value divisor) {
  const Value reciprocal = Divide(One(), divisor);
  const bool usable = fabs(RealPart(reciprocal)) + fabs(ImaginaryPart(reciprocal)) > 1e-30f;
  return usable ? reciprocal : MakeValue(INFINITY, 0);
}
