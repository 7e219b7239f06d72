#include "command/compile_all.hpp"

#include <algorithm>
#include <iostream>
#include <mutex>

#include "core/compile/compiler_threads.hpp"
#include "core/error.hpp"

namespace twinblast::command {
namespace {

std::vector<KernelSpec> KernelsFor(const DeviceInfo& device, support::Backend backend, const Selection& selection) {
#if TWINBLAST_HAS_OPENCL
  if (backend == support::Backend::kOpenCl) return opencl_backend::SelectedKernels(device, selection);
#endif
#if TWINBLAST_HAS_CUDA
  if (backend == support::Backend::kCuda) return cuda_backend::SelectedKernels(device, selection);
#endif
  return {};
}

}  // namespace

void CompileAll(const Precompiler& precompiler, support::Backend backend, const Selection& selection,
                const std::function<void(const Program&)>& take) {
  constexpr size_t kReports = 20;
  const std::vector<KernelSpec> kernels = KernelsFor(precompiler.device, backend, selection);
  if (kernels.empty()) throw std::runtime_error("those families have no kernels for those types on this device");
  std::cout << "Compiling " << kernels.size() << " kernels for " << precompiler.device.name << ", through "
            << BackendName(backend) << std::endl;
  std::mutex mutex;
  size_t done = 0;
  std::exception_ptr unkept;
  const std::vector<std::exception_ptr> failures = RunCompilerJobs(precompiler.device, kernels.size(), [&](size_t i) {
    if (const std::lock_guard lock(mutex); unkept) return;
    const Program program = precompiler.compile(kernels[i]);
    const std::lock_guard lock(mutex);
    try {
      take(program);
    } catch (...) {
      unkept = std::current_exception();
    }
    if (++done * kReports % kernels.size() < kReports) std::cout << done << " of " << kernels.size() << std::endl;
  });
  if (unkept) std::rethrow_exception(unkept);
  if (done == 0) std::rethrow_exception(failures.front());
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::cerr << "Left out: " << MessageOf(failure) << '\n';
  }
}

}  // namespace twinblast::command
