#pragma once

namespace twinblast {

// From now on the library that dlopen gave `handle` for can read the process's signal handlers, but not set them.
//
// For its first compile NVRTC gives SIGINT and SIGTERM handlers that end the process, and afterwards it puts the
// program's back without their flags. It has no option against that. Restoring them ourselves would leave that time
// open, so its imports of signal and sigaction are pointed at functions that change nothing.
void ShieldSignalsFrom(void* handle);

}  // namespace twinblast
