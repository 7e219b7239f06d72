// Finds one member of a batch. It takes TWO_LEVELS, for a batch that has them.
#include "kernels/batch/placement.h"

#ifndef TWO_LEVELS
#define TWO_LEVELS 0
#endif

// A constant `may_be_listed` of false compiles the list out.
INLINE Index MemberOffset(const struct Placement place, bool may_be_listed, GLOBAL const Index* list, Index member) {
  const Index outer = TWO_LEVELS ? member / place.inner : 0;
  const Index inner = member - outer * place.inner;
  return place.offset + outer * place.outer_stride +
         (may_be_listed && place.list >= 0 ? list[place.list + inner] : inner * place.stride);
}
