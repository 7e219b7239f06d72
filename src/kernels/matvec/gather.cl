// Kernels in which each output gathers its own terms. A group has p.lanes outputs, and the terms of each are dealt to
// GROUP_SIZE / p.lanes slices, whose sums are added in a fixed order.
#include "kernels/matvec/sums.cl"

#define FEW_SLICES 16

INLINE Index Output(const Matvec p) { return (Index)OwnGroup(p) * p.lanes + LocalId() % p.lanes; }

INLINE void DeliverSlices(MATVEC_PARAMETERS(VALUE), Value sum, LOCAL Value* slice_sums) {
  // Many slices are first folded into FEW_SLICES.
  const uint kept = MIN(FEW_SLICES * p.lanes, GROUP_SIZE);
  slice_sums[LocalId()] = sum;
  Barrier();
  if (LocalId() < kept) {
    for (uint other = LocalId() + kept; other < GROUP_SIZE; other += kept) sum = Add(sum, slice_sums[other]);
    slice_sums[LocalId()] = sum;
  }
  Barrier();
  if (LocalId() < (uint)p.lanes && Output(p) < p.outputs) {
    for (uint other = LocalId() + p.lanes; other < kept; other += p.lanes) sum = Add(sum, slice_sums[other]);
    Deliver(MATVEC_ARGUMENTS, 0, Output(p), sum);
  }
}

// From the partial sums. With none it only scales y.
KERNEL void GatherPartials(MATVEC_PARAMETERS(SCALAR)) {
  BEGIN_MATVEC;
  SHARED Value slice_sums[GROUP_SIZE];
  const int slice = LocalId() / p.lanes;
  const int slices = GROUP_SIZE / p.lanes;
  const Index i = Output(p);
  Value sum = Zero();
  if (i < p.outputs) {
#pragma unroll 8
    for (int split = slice; split < p.splits; split += slices) sum = Add(sum, partials[split * p.outputs + i]);
    if (p.pitch != 0 && FirstColumn(p.a, i) < EndColumn(p.a, i)) {
      const int last = (int)((EndColumn(p.a, i) - 1) / p.width);
#pragma unroll 4
      for (int strip = (int)(FirstColumn(p.a, i) / p.width) + slice; strip <= last; strip += slices) {
        sum = Add(sum, partials[MirroredPlace(p, strip, i)]);
      }
    }
  }
  DeliverSlices(MATVEC_ARGUMENTS, sum, slice_sums);
}

// From the matrix itself: for narrow bands, which would leave tiles almost empty, and for small mirrored triangles,
// which so need no second launch.
KERNEL void GatherElements(MATVEC_PARAMETERS(SCALAR)) {
  BEGIN_MATVEC;
  SHARED Value slice_sums[GROUP_SIZE];
  const int slice = LocalId() / p.lanes;
  const int slices = GROUP_SIZE / p.lanes;
  const Index i = Output(p);
  Value row_sum = Zero();
  Value column_sum = Zero();
  if (i < p.outputs && p.row_sums) {
    const Index first = FirstColumn(p.a, i);
    const int count = (int)MAX(EndColumn(p.a, i) - first, 0);
#pragma unroll 4
    for (int k = slice; k < count; k += slices) {
      const Value element = ToValue(a[ColumnStart(p.a, first + k) + i]);
      row_sum = MultiplyAdd(element, VectorAt(x, p.x, first + k, p.conjugate_rows), row_sum);
    }
  }
  if (i < p.outputs && p.column_sums) {
    const Index first = FirstRow(p.a, i);
    const int count = (int)MAX(EndRow(p.a, i) - first, 0);
#pragma unroll 4
    for (int k = slice; k < count; k += slices) {
      const Value element = ToValue(a[ColumnStart(p.a, i) + first + k]);
      column_sum = MultiplyAdd(element, VectorAt(x, p.x, first + k, p.conjugate_columns), column_sum);
    }
  }
  const Value sum = Add(ConjugateIf(p.conjugate_rows, row_sum), ConjugateIf(p.conjugate_columns, column_sum));
  DeliverSlices(MATVEC_ARGUMENTS, sum, slice_sums);
}
