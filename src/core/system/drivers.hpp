// How this system names, finds and opens the drivers' libraries.
#pragma once

#include <string>
#include <vector>

namespace twinblast {

// The names to try, and what to do if none is there.
struct DriverLibrary {
  std::vector<std::string> names;
  const char* advice;
};

DriverLibrary OpenClLoader();
DriverLibrary CudaDriver();

// For CUDA's major version, or for 0 the one that a toolkit's own programs are linked with.
std::string NvrtcName(int major);
// To be called for a newly opened NVRTC of that release.
void PrepareNvrtc(void* handle, int major, int minor);

// It stays open for the life of the process. Null if it cannot be opened, and `reason` then says why. The working
// folder is never searched.
void* OpenLibrary(const std::string& name, std::string& reason);

// Null if it is missing. With `programs_first`, a definition that the program already has wins, as it would in a linked
// call: tracing layers and simulators are preloaded that way.
void* FindSymbol(void* library, const char* name, bool programs_first);

}  // namespace twinblast
