// The functions of clblast/cache.h.
#include "api/call.hpp"
#include "core/compile/compiler_threads.hpp"
#include "core/compile/selection.hpp"

namespace clblast {

StatusCode FillCache(DeviceId device) {
  return Guarded("FillCache", [&] {
    const Precompiler precompiler = PrecompilerFor(device);
    const std::vector<KernelSpec> kernels =
        routines::SelectedKernels(precompiler.device, {{kElements.begin(), kElements.end()}});
    const auto compile = [&](std::size_t i) { precompiler.compile(kernels[i]); };
    const std::vector<std::exception_ptr> failures = RunCompilerJobs(precompiler.device, kernels.size(), compile);
    // A call would have another plan for a kernel that does not build, unless none does.
    if (std::count(failures.begin(), failures.end(), nullptr) == 0) std::rethrow_exception(failures.front());
  });
}

}  // namespace clblast
