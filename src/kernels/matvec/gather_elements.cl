// Each output gathers its terms from the matrix itself. That suits narrow bands, which would leave tiles almost empty,
// and small matrices, which so need no second launch.
#include "kernels/matvec/gather.cl"

// Where a work-item's next terms lie. The gap between its elements of a row grows where the matrix is PACKED.
typedef struct {
  Index a, a_gap, growth;
  Index x, x_gap;
} Terms;

// Those of row i, or of column i, from number `first` on.
INLINE Terms TermsFrom(const Matvec p, bool of_row, Index i, Index first, int slices) {
  Stored stored;
  stored.offset = p.a.offset;
  stored.ld = p.a.ld;
  stored.curve = PACKED ? p.a.curve : 0;
  Terms terms;
  terms.a = of_row ? ColumnStart(stored, first) + i : ColumnStart(stored, i) + first;
  terms.a_gap = of_row ? ColumnStart(stored, first + slices) - ColumnStart(stored, first) : slices;
  terms.growth = of_row ? stored.curve * slices * slices : 0;
  terms.x = PlaceOf(p.x, first);
  terms.x_gap = slices * p.x.step;
  return terms;
}

// Terms whose loads are in flight together.
typedef struct {
  Storage a[BURST], x[BURST];
} Burst;

// Steps over BURST terms, of which all after `count` are taken as zeros.
INLINE void LoadBurst(Burst* burst, GLOBAL const Storage* RESTRICT a, GLOBAL const Storage* x, Terms* terms,
                      int count) {
  UNROLL
  for (int i = 0; i < BURST; ++i) {
    burst->a[i] = i < count ? a[terms->a] : ToStorage(Zero());
    burst->x[i] = i < count ? x[terms->x] : ToStorage(Zero());
    terms->a += terms->a_gap;
    terms->a_gap += terms->growth;
    terms->x += terms->x_gap;
  }
}

INLINE Value AddBurst(const Burst* burst, bool conjugate, Value sum) {
  UNROLL
  for (int i = 0; i < BURST; ++i) {
    sum = MultiplyAdd(ToValue(burst->a[i]), ConjugateIf(conjugate, ToValue(burst->x[i])), sum);
  }
  return sum;
}

// One slice of the sum along row i, or down column i.
INLINE Value SumOfSlice(const Matvec p, GLOBAL const Storage* RESTRICT a, GLOBAL const Storage* x, bool of_row, Index i,
                        uint slice, uint slices) {
  const bool conjugate = of_row ? p.conjugate_rows : p.conjugate_columns;
  const Index first = (of_row ? FirstColumn(p.a, i) : FirstRow(p.a, i)) + slice;
  const Index end = of_row ? EndColumn(p.a, i) : EndRow(p.a, i);
  if (first >= end) return Zero();
  const uint last = (uint)(end - first - 1) / slices;

  // The short burst comes first, and each is added a round after it was loaded. Within one round, NVIDIA's OpenCL would
  // wait for each load in turn to spare registers.
  Burst burst;
  Terms head = TermsFrom(p, of_row, i, first, slices);
  LoadBurst(&burst, a, x, &head, last % BURST + 1);
  Terms terms = TermsFrom(p, of_row, i, first + (last % BURST + 1) * slices, slices);
  Value sum = Zero();
  NO_UNROLL
  for (uint round = 0; round < last / BURST; ++round) {
    sum = AddBurst(&burst, conjugate, sum);
    LoadBurst(&burst, a, x, &terms, BURST);
  }
  return ConjugateIf(conjugate, AddBurst(&burst, conjugate, sum));
}

KERNEL void GatherElements(MATVEC_PARAMETERS(SCALAR)) {
  BEGIN_MATVEC;
  SHARED Value slice_sums[GROUP_SIZE];
  // Neighbouring work-items read neighbours in a column.
  const uint slices = GROUP_SIZE / p.lanes;
  const uint slice = ROW_SUMS ? LocalId() / p.lanes : LocalId() % slices;
  const uint lane = ROW_SUMS ? LocalId() % p.lanes : LocalId() / slices;
  const Index i = (Index)OwnGroup(p) * p.lanes + lane;
  Value sum = Zero();
  if (ROW_SUMS && i < p.outputs) sum = SumOfSlice(p, a, x, true, i, slice, slices);
  if (COLUMN_SUMS && i < p.outputs) sum = Add(sum, SumOfSlice(p, a, x, false, i, slice, slices));
  slice_sums[slice * p.lanes + lane] = sum;
  DeliverSlices(MATVEC_ARGUMENTS, slice_sums);
}
