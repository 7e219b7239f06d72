// Compilers run on threads of the library's own, so that they do not depend on the caller's: not on its stack, its
// floating-point traps or its signals.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <vector>

#include "core/device_info.hpp"

namespace twinblast {

// Runs job(0) to job(count - 1), and returns what each threw. NVIDIA's compilers get a thread for each core, so a call
// waits only for its slowest kernel. Other drivers take one job at a time, as most would anyway.
std::vector<std::exception_ptr> RunCompilerJobs(const DeviceInfo& device, std::size_t count,
                                                const std::function<void(std::size_t)>& job);

}  // namespace twinblast
