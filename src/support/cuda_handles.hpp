// Handles for clients that are given a stream with each call.
#pragma once

#include "clblast_handle_c.h"

namespace twinblast::support {

// This thread's handle on a stream of the current context. It lasts until the thread asks for another. Throws.
CLBlastHandle CudaHandleOn(CUstream_st* stream);

}  // namespace twinblast::support
