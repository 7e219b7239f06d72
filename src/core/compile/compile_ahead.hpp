// A call that finds one kernel missing compiles all that it will need at once, so it waits only for the slowest.
#pragma once

#include <functional>
#include <vector>

#include "core/launch/rehearsal.hpp"

namespace twinblast {

// The distinct kernels that `body` launches. `stage` is its queue's rehearsal, and is restored afterwards. An error
// only ends the list, since the call itself will meet it again.
std::vector<KernelSpec> ForeseeKernels(const std::function<void()>& body, const Rehearsal*& stage);

// Calls `compile` on each kernel, on as many threads as there are cores. Errors are dropped: such a kernel fails again,
// with its reason, when it is launched.
void CompileTogether(const std::vector<KernelSpec>& kernels, const std::function<void(const KernelSpec&)>& compile);

}  // namespace twinblast
