#include "core/compile/disk_cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>

#include "core/log.hpp"
#include "core/system/user_path.hpp"

namespace twinblast {
namespace {

namespace fs = std::filesystem;

// This user's files with names like ours, none of which has been opened.
std::vector<CachedFile> Candidates() {
  std::vector<CachedFile> files;
  std::error_code error;
  for (fs::directory_iterator entry(CacheFolder(), error); entry != fs::directory_iterator(); entry.increment(error)) {
    struct stat status = {};
    if (HasKernelFileName(entry->path().filename().native()) && lstat(entry->path().c_str(), &status) == 0 &&
        S_ISREG(status.st_mode) && status.st_uid == geteuid()) {
      files.push_back({entry->path(),
                       static_cast<std::uintmax_t>(status.st_size),
                       {status.st_mtim.tv_sec, status.st_mtim.tv_nsec}});
    }
  }
  return files;
}

void KeepWithinLimit() {
  const std::uintmax_t limit = CacheLimitBytes();
  if (BytesIn(Candidates()) <= limit) return;
  std::vector<CachedFile> files = CachedFiles();
  std::sort(files.begin(), files.end(), [](const CachedFile& a, const CachedFile& b) { return a.used > b.used; });
  std::uintmax_t bytes = 0;
  std::error_code ignored;
  for (const CachedFile& file : files) {
    bytes += file.bytes;
    if (bytes > limit) fs::remove(file.path, ignored);
  }
}

}  // namespace

fs::path CacheFolder() { return UserPath("CLBLAST_CACHE_DIR", "XDG_CACHE_HOME", ".cache", "twinblast"); }

std::uintmax_t CacheLimitBytes() {
  constexpr std::uintmax_t kUsualMegabytes = 512;
  const char* text = secure_getenv("CLBLAST_CACHE_MB");
  if (text == nullptr || *text == '\0') return kUsualMegabytes << 20;
  const char* end = text + std::strlen(text);
  std::uint32_t megabytes = 0;
  const auto [stop, error] = std::from_chars(text, end, megabytes);
  if (error == std::errc() && stop == end) return std::uintmax_t{megabytes} << 20;
  Log("CLBLAST_CACHE_MB is \"%s\", which is no whole number; the limit stays %ju MB", text, kUsualMegabytes);
  return kUsualMegabytes << 20;
}

std::vector<CachedFile> CachedFiles() {
  std::vector<CachedFile> files = Candidates();
  const auto is_foreign = [](const CachedFile& file) { return !HasKernelFileHeader(file.path); };
  files.erase(std::remove_if(files.begin(), files.end(), is_foreign), files.end());
  return files;
}

std::uintmax_t BytesIn(const std::vector<CachedFile>& files) {
  std::uintmax_t bytes = 0;
  for (const CachedFile& file : files) bytes += file.bytes;
  return bytes;
}

std::optional<std::string> ReadCachedFile(const std::string& name) {
  const fs::path folder = CacheFolder();
  if (folder.empty() || CacheLimitBytes() == 0) return std::nullopt;
  std::optional<std::string> contents = ReadKernelFile(folder / name);
  if (contents) utimensat(AT_FDCWD, (folder / name).c_str(), nullptr, AT_SYMLINK_NOFOLLOW);  // Marks it as used.
  return contents;
}

void WriteCachedFile(const std::string& name, std::string_view contents) {
  const fs::path folder = CacheFolder();
  if (folder.empty()) return;
  // A user's cache is private. Root's may be filled for a container image, and read there by other users.
  const bool for_all_users = geteuid() == 0;
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms(for_all_users ? 0755 : 0700), error);
  if (!WriteKernelFile(folder / name, contents, for_all_users)) Log("cannot write to the cache in %s", folder.c_str());
  KeepWithinLimit();
}

}  // namespace twinblast
