// Work on a thread of the library's own, which asks nothing of the caller's: not its stack, its signals, its
// floating-point traps, its CUDA context or its dlerror.
#pragma once

#include <functional>

namespace twinblast::netlib {

// Waits for `work`, which must not throw. Does not run it if there is no thread to be had, or if the loader stays
// locked: drivers need it, and the caller holds it if it is a library's constructor.
void RunOnOwnThread(const std::function<void()>& work);

bool IsOwnThread();

}  // namespace twinblast::netlib
