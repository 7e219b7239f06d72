// Compiled programs, independent of any context: in memory, and behind that on disk.
#pragma once

#include <functional>
#include <string>

#include "core/compile/kernel_spec.hpp"

namespace twinblast {

struct ProgramRequest {
  const KernelSpec& spec;
  const std::string& source;
  // All else that decides the binary: the compiler, its options, and for OpenCL the device.
  const std::string& target;
};

// Offers `load` the stored binary for `request`. If there is none, or `load` returns false because the driver refuses
// it, calls `compile` and stores the binary that it returns. Threads that want the same program take turns, so it is
// compiled once. A program that the assembler has refused is refused again from the cache.
void LoadOrCompile(const ProgramRequest& request, const std::function<bool(const std::string&)>& load,
                   const std::function<std::string()>& compile);

// Forgets the binaries in memory.
void ClearBinaries();

}  // namespace twinblast
