// The definitions of the reduction that OPERATION names.
#include "kernels/dialect/lanes.cl"
#include "kernels/reduce/arguments.h"

#if IS_SEARCH
#include "kernels/reduce/search.cl"
#else
#include "kernels/reduce/sums.cl"
#endif

#define READS_Y (OPERATION == kReduceDot)

INLINE Partial EmptyPartial() {
  Tally tally;
  ClearTally(&tally);
  return PartialOf(tally, 0, 0);
}

// Ends a group. One work-item calls it.
INLINE void Deliver(const struct ReduceArguments p, Partial total, GLOBAL const Storage* x, GLOBAL Partial* partials,
                    GLOBAL Storage* result) {
  if (GroupCount() == 1) {
    Finish(p, total, x, result);
  } else {
    STORE_PARTIAL(partials[GroupId()], total);
  }
}
