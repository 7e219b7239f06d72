// Where the fused epilogue finds its operands. With FUSED it takes
//   ROW_BIAS, COLUMN_BIAS     the bias has an element for each row, or for each column
//   ROW_SCALE, COLUMN_SCALE   there is such a scale
//   READS_C                   there is a C, which need not be D
//   PREACTIVATION             the value before the activation is stored too
// Without FUSED, C is D and there is none of the others.
#include "kernels/gemm/product.cl"

#if !FUSED
#define ROW_BIAS 0
#define COLUMN_BIAS 0
#define ROW_SCALE 0
#define COLUMN_SCALE 0
#define READS_C 1
#define PREACTIVATION 0
#endif

// An operand as an m x n matrix, from some element on. Steps count bytes.
typedef struct {
  GLOBAL uchar* first;
  Index row_step, column_step;
} Term;

typedef struct {
  Term c, preactivation, bias, row_scale, column_scale;
  bool bias_is_output, aligned, activates;
} Fused;

#define ELEMENT_OF(Type, term, row, column) \
  (*(GLOBAL Type*)((term).first + ((row) * (term).row_step + (column) * (term).column_step)))

#if FUSED
INLINE void PlaceTerm(Term* term, GLOBAL const void* memory, int bytes, const struct TermArguments given, bool listed,
                      GLOBAL const Index* list, Index member, Index row, Index column, int gap) {
  const Index start = MemberOffset(given.place, listed, list, member);
  term->first = (GLOBAL uchar*)memory + (start + row * given.row_step + column * given.place.ld) * bytes;
  term->row_step = given.row_step * bytes;
  term->column_step = given.place.ld * bytes * gap;
}

INLINE Fused FusedAt(bool listed, GLOBAL const Index* list, Index member, Index row, Index column,
                     int gap FUSED_PARAMETERS) {
  Fused fused;
  fused.bias_is_output = OUTPUT_BYTES < VALUE_BYTES && extra.bias_is_output;
  fused.aligned = extra.aligned;
  fused.activates = extra.activates;
#define PLACE(name, bytes) PlaceTerm(&fused.name, name, bytes, extra.name, listed, list, member, row, column, gap)
  PLACE(c, OUTPUT_BYTES);
  PLACE(preactivation, OUTPUT_BYTES);
  PLACE(bias, fused.bias_is_output ? OUTPUT_BYTES : VALUE_BYTES);
  PLACE(row_scale, VALUE_BYTES);
  PLACE(column_scale, VALUE_BYTES);
  return fused;
}

// In a kernel: the operands of one product from (row, column) on, of which every gap-th column counts.
#define FUSED_AT(listed, member, row, column, gap) FusedAt(listed, list, member, row, column, gap FUSED_ARGUMENTS)

INLINE Result BiasAt(const Fused fused, int row, int column) {
  if (fused.bias_is_output) return Unwrap(FromOutput(ELEMENT_OF(Output, fused.bias, row, column)));
  return ELEMENT_OF(Result, fused.bias, row, column);
}

// Nothing is read of a row or column that does not exist.
INLINE Terms TermsOfRow(const Fused fused, int row, bool exists) {
  const Terms terms = {ROW_SCALE && exists ? ELEMENT_OF(Result, fused.row_scale, row, 0) : 1,
                       ROW_BIAS && exists ? BiasAt(fused, row, 0) : -(Result)0};
  return terms;
}
INLINE Terms TermsOfColumn(const Fused fused, int column, bool exists) {
  const Terms terms = {COLUMN_SCALE && exists ? ELEMENT_OF(Result, fused.column_scale, 0, column) : 1,
                       COLUMN_BIAS && exists ? BiasAt(fused, 0, column) : -(Result)0};
  return terms;
}
#else
INLINE Fused NothingFused() {
  Fused fused;
  fused.bias_is_output = fused.aligned = fused.activates = false;
  return fused;
}
#define FUSED_AT(listed, member, row, column, gap) NothingFused()
#endif
