// A call's way to the device and back. Each of these either completes the call, or throws and leaves its output as it
// was. The output overlaps no input.
#pragma once

#include "netlib/entry/route.hpp"
#include "netlib/offload/engine.hpp"

namespace twinblast::netlib {

// Any routine whose operands fit the device together.
void RunWhole(Engine& engine, const Call& call);

// GEMM, tile by tile. If the device fails once a part of C is written, `host` computes the rest, and the failure is
// returned.
std::exception_ptr RunTiles(Engine& engine, const Call& call, Function host);

}  // namespace twinblast::netlib
