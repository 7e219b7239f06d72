// Writes the elements that one view stores, from those of another in any type, layout and storage.
//
// It takes OPERATION, the types FROM and TO, the RUN of elements that a work-item has in flight, and STRUCTURED, which
// is 0 where the source has every element and neither view is packed or has a unit diagonal. Numbers pass through
// ELEMENT's Value, which holds the source exactly unless that is int32.
#include "kernels/dialect/scalar.cl"
#include "kernels/rearrange/convert_arguments.h"
#include "kernels/rearrange/convert_types.cl"

typedef struct ConvertArguments Conversion;
typedef struct ConvertView View;

INLINE Index PlaceOf(const View view, Index i, Index line) {
  const Index plain = view.offset + i * view.step + line * view.ld;
  if (!STRUCTURED) return plain;
  return plain + view.step_curve * (i * (i + 1) >> 1) + view.ld_curve * (line * (line + 1) >> 1);
}

INLINE bool IsUnit(const View view, Index i, Index line) { return STRUCTURED && view.unit_diagonal && i == line; }

INLINE bool Stores(const View view, Index i, Index line) {
  return !STRUCTURED || (i - line <= view.below && line - i <= view.above && !IsUnit(view, i, line));
}

// What element i of the line becomes.
INLINE Target Converted(const Conversion p, Value alpha, GLOBAL const Source* from, Index i, Index line) {
  if (OPERATION == kConvertFill) return ToTarget(alpha);
  if (OPERATION == kConvertScale && IsZero(alpha)) return ToTarget(Zero());
  if (!Stores(p.from, i, line)) return ToTarget(IsUnit(p.from, i, line) ? alpha : Zero());
  const Source source = from[PlaceOf(p.from, i, line)];
#if FROM == TO && !IS_COMPLEX
  // The bits move, so that no conversion changes a NaN.
  if (OPERATION == kConvertCopy) return source;
#endif
  const Value value = ConjugateIf(p.conjugate, FromSource(source));
  return ToTarget(OPERATION == kConvertScale ? Scale(alpha, value) : value);
}

// All loads come before the first store, so they are in flight together though the views may be the same.
INLINE void ConvertRun(const Conversion p, Value alpha, GLOBAL const Source* from, GLOBAL Target* to, Index line,
                       Index first, Index end, int items) {
  Target run[RUN];
  UNROLL
  for (int r = 0; r < RUN; ++r) {
    const Index i = first + r * items;
    if (i < end) run[r] = Converted(p, alpha, from, i, line);
  }
  UNROLL
  for (int r = 0; r < RUN; ++r) {
    const Index i = first + r * items;
    if (i < end && !IsUnit(p.to, i, line)) to[PlaceOf(p.to, i, line)] = run[r];
  }
}

KERNEL void Convert(const Conversion p, SCALAR(alpha), GLOBAL const Source* from, GLOBAL Target* to) {
  AwaitEarlierKernels();
  READ_SCALAR(alpha);
  const int items = GROUP_SIZE == 1 ? 1 : 1 << p.items_log2;
  const uint line_group = GroupId() / p.chunks;
  const Index start = (Index)(GroupId() - line_group * p.chunks) * p.chunk;
  const Index first_line = (Index)line_group * p.group_lines;
  const Index end_line = MIN(first_line + p.group_lines, p.lines);
  for (Index line = first_line + (LocalId() >> p.items_log2); line < end_line; line += GROUP_SIZE >> p.items_log2) {
    const Index first = MAX(line - p.to.above, 0) + start;
    const Index end = MIN(MIN(line + p.to.below + 1, p.length), first + p.chunk);
    for (Index i = first + (LocalId() & (items - 1)); i < end; i += items * RUN) {
      ConvertRun(p, alpha, from, to, line, i, end, items);
    }
  }
}
