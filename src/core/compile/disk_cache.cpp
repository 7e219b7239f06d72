#include "core/compile/disk_cache.hpp"

#include <algorithm>
#include <charconv>

#include "core/log.hpp"
#include "core/system/environment.hpp"

namespace twinblast {
namespace {

namespace fs = std::filesystem;

// This user's files with names like ours, none of which has been opened.
std::vector<OwnFile> Candidates() {
  std::vector<OwnFile> files;
  std::error_code error;
  for (fs::directory_iterator entry(CacheFolder(), error); entry != fs::directory_iterator(); entry.increment(error)) {
    if (!HasKernelFileName(entry->path())) continue;
    if (const std::optional<OwnFile> file = AsOwnFile(entry->path())) files.push_back(*file);
  }
  return files;
}

void KeepWithinLimit() {
  const std::uintmax_t limit = CacheLimitBytes();
  if (BytesIn(Candidates()) <= limit) return;
  std::vector<OwnFile> files = CachedFiles();
  std::sort(files.begin(), files.end(), [](const OwnFile& a, const OwnFile& b) { return a.used > b.used; });
  std::uintmax_t bytes = 0;
  std::error_code ignored;
  for (const OwnFile& file : files) {
    bytes += file.bytes;
    if (bytes > limit) fs::remove(file.path, ignored);
  }
}

}  // namespace

fs::path CacheFolder() {
  const fs::path named = PathIn("CLBLAST_CACHE_DIR");
  return named.empty() ? UsualCacheFolder() : named;
}

std::uintmax_t CacheLimitBytes() {
  constexpr std::uintmax_t kUsualMegabytes = 512;
  const std::string text = TrustedVariable("CLBLAST_CACHE_MB");
  if (text.empty()) return kUsualMegabytes << 20;
  const char* end = text.data() + text.size();
  std::uint32_t megabytes = 0;
  const auto [stop, error] = std::from_chars(text.data(), end, megabytes);
  if (error == std::errc() && stop == end) return std::uintmax_t{megabytes} << 20;
  Log("CLBLAST_CACHE_MB is \"%s\", which is no whole number; the limit stays %ju MB", text.c_str(), kUsualMegabytes);
  return kUsualMegabytes << 20;
}

std::vector<OwnFile> CachedFiles() {
  std::vector<OwnFile> files = Candidates();
  const auto is_foreign = [](const OwnFile& file) { return !HasKernelFileHeader(file.path); };
  files.erase(std::remove_if(files.begin(), files.end(), is_foreign), files.end());
  return files;
}

std::uintmax_t BytesIn(const std::vector<OwnFile>& files) {
  std::uintmax_t bytes = 0;
  for (const OwnFile& file : files) bytes += file.bytes;
  return bytes;
}

std::optional<std::string> ReadCachedFile(const std::string& name) {
  const fs::path folder = CacheFolder();
  if (folder.empty() || CacheLimitBytes() == 0) return std::nullopt;
  std::optional<std::string> contents = ReadKernelFile(folder / name);
  if (contents) MarkUsed(folder / name);
  return contents;
}

void WriteCachedFile(const std::string& name, std::string_view contents) {
  const fs::path folder = CacheFolder();
  if (folder.empty()) return;
  // A user's cache is private. Root's may be filled for a container image, and read there by other users.
  const bool for_all_users = IsRoot();
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms(for_all_users ? 0755 : 0700), error);
  try {
    WriteKernelFile(folder / name, contents, for_all_users);
  } catch (const std::system_error& failure) {
    Log("the kernel is not cached: %s", failure.what());
  }
  KeepWithinLimit();
}

}  // namespace twinblast
