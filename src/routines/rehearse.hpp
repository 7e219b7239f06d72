// The common calls of each kernel family, on null buffers. Made on a queue with no device, they list the kernels to
// compile.
#pragma once

#include "backend.hpp"
#include "core/element.hpp"

namespace twinblast::TWINBLAST_BACKEND {

void RehearseGemm(Queue& queue, Element element);
void RehearseMap(Queue& queue, Element element);
void RehearseReduce(Queue& queue, Element element);
void RehearseRearrange(Queue& queue, Element element);
void RehearseConvert(Queue& queue, Element element);
void RehearseLevel2(Queue& queue, Element element);
void RehearseLevel3(Queue& queue, Element element);

// Calls of all sizes.
void RehearseGemmWidely(Queue& queue, Element element);
void RehearseLevel3Widely(Queue& queue, Element element);

}  // namespace twinblast::TWINBLAST_BACKEND
