#pragma once

#include <functional>

#include "core/compile/precompiler.hpp"
#include "core/compile/selection.hpp"
#include "support/device.hpp"

namespace twinblast::command {

// Shows its progress, and gives `take` each program, one at a time. A kernel that does not build is reported and left
// out, since a call would have another plan for it. It throws if none builds.
void CompileAll(const Precompiler& precompiler, support::Backend backend, const Selection& selection,
                const std::function<void(const Program&)>& take);

}  // namespace twinblast::command
