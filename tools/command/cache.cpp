#include <iostream>

#include "command/commands.hpp"
#include "command/compile_all.hpp"
#include "core/compile/disk_cache.hpp"
#include "support/describe.hpp"

namespace twinblast::command {

void ShowCache() {
  if (CacheFolder().empty()) throw std::runtime_error("there is no cache: set HOME or CLBLAST_CACHE_DIR");
  const std::vector<OwnFile> files = CachedFiles();
  std::cout << CacheFolder().u8string() << ": " << files.size() << " kernels, " << (BytesIn(files) + 1023) / 1024
            << " KB of at most " << (CacheLimitBytes() >> 20) << " MB\n";
}

void FillDiskCache(support::Device& device, const Selection& selection) {
  CompileAll(support::PrecompilerFor(device), device.backend(), selection, [](const Program&) {});
}

void ClearDiskCache() {
  for (const OwnFile& file : CachedFiles()) std::filesystem::remove(file.path);
}

}  // namespace twinblast::command
