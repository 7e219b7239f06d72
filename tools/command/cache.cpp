#include <iostream>

#include "command/commands.hpp"
#include "core/compile/disk_cache.hpp"
#include "support/call.hpp"

namespace twinblast::command {

void ShowCache() {
  if (CacheFolder().empty()) throw std::runtime_error("there is no cache: set HOME or CLBLAST_CACHE_DIR");
  const std::vector<CachedFile> files = CachedFiles();
  std::cout << CacheFolder().string() << ": " << files.size() << " kernels, " << (BytesIn(files) + 1023) / 1024
            << " KB of at most " << (CacheLimitBytes() >> 20) << " MB\n";
}

void FillDiskCache(support::Device& device) {
  std::cout << "Compiling for " << device.facts().name << ", through " << BackendName(device.backend())
            << ". This takes a few minutes." << std::endl;
#if TWINBLAST_HAS_OPENCL
  if (device.backend() == support::Backend::kOpenCl) support::Check(clblast::FillCache(AsOpenCl(device).id()));
#endif
#if TWINBLAST_HAS_CUDA
  if (device.backend() == support::Backend::kCuda) support::Check(clblast::FillCache(AsCuda(device).id()));
#endif
}

void ClearDiskCache() {
  for (const CachedFile& file : CachedFiles()) std::filesystem::remove(file.path);
}

}  // namespace twinblast::command
