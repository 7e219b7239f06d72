// Sends a call to the device, if that is safe and faster.
#pragma once

#include "netlib/entry/route.hpp"

namespace twinblast::netlib {

// Returns whether the call is complete. If not, its output is as it was. `call` is the frame read with 32-bit integers.
bool Offload(Route& route, const Call& call, const Frame& frame);

// Or "no device".
const char* DeviceTitle();

}  // namespace twinblast::netlib
