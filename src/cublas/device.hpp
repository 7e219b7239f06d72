// All that this library asks of CUDA. The tests link another definition, on any device.
#pragma once

#include "clblast_handle_c.h"
#include "cublas/abi.hpp"

namespace twinblast::cublas {

// Both are about the thread's current context, and throw if it has none.

// Whether the card is like the one that policy.hpp was measured on.
bool IsMeasuredCard();

// It lasts until this thread asks again.
CLBlastHandle HandleOn(Stream stream);

}  // namespace twinblast::cublas
