// Compiled programs on disk, under CLBLAST_CACHE_DIR or else the user's cache folder. The cache only ever saves time:
// a file that is missing, damaged or unwritable is a miss, never an error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/compile/kernel_file.hpp"
#include "core/system/files.hpp"

namespace twinblast {

// Empty where the environment names no place.
std::filesystem::path CacheFolder();
std::uintmax_t CacheLimitBytes();

// Only those that the library wrote for this user: the folder may hold others, under any name.
std::vector<OwnFile> CachedFiles();
std::uintmax_t BytesIn(const std::vector<OwnFile>& files);

// A name is a KernelFileName.
std::optional<std::string> ReadCachedFile(const std::string& name);

// Then removes the least recently used files beyond the limit.
void WriteCachedFile(const std::string& name, std::string_view contents);

}  // namespace twinblast
