// Looks for an OpenCL GPU without the OpenCL loader, which starts every driver. Those for CPUs bring a compiler into
// the process, with its threads and signal handlers.
#pragma once

namespace twinblast::netlib {

// Asks each driver that the loaders would find, but for those that are known to serve CPUs.
bool AnyOpenClDriverHasGpu();

}  // namespace twinblast::netlib
