// What the kernels share in which each output gathers its own terms. A group has p.lanes outputs, and the terms of each
// are dealt to GROUP_SIZE / p.lanes slices, whose sums are added in a fixed order.
#include "kernels/matvec/sums.cl"

#define FEW_SLICES 16

INLINE Index Output(const Matvec p) { return (Index)OwnGroup(p) * p.lanes + LocalId() % p.lanes; }

// The slices have left their sums as [slice][lane].
INLINE void DeliverSlices(MATVEC_PARAMETERS(VALUE), LOCAL Value* slice_sums) {
  // Many slices are first folded into FEW_SLICES.
  const uint kept = MIN(FEW_SLICES * p.lanes, GROUP_SIZE);
  Barrier();
  Value sum = slice_sums[LocalId()];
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
