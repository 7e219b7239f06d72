// Finishes a product from its partial sums. With none it only scales y.
#include "kernels/matvec/gather.cl"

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
  slice_sums[LocalId()] = sum;
  DeliverSlices(MATVEC_ARGUMENTS, slice_sums);
}
