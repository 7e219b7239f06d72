#include "core/compile/disk_cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/log.hpp"
#include "core/system/user_path.hpp"

namespace twinblast {
namespace {

namespace fs = std::filesystem;

// A file is the digest of its contents, then the contents.
constexpr std::size_t kDigestLength = 32;

// Ours start with a digest. Temporary ones count too, since a process may have died while it wrote one.
bool IsCacheFile(const std::string& name) {
  return name.find_first_not_of("0123456789abcdef") == kDigestLength && name.compare(kDigestLength, 4, ".bin") == 0;
}

// The files are code, so only those count that nobody else can have written.
std::optional<std::string> ReadPrivateFile(const fs::path& path) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(fdopen(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK), "rb"),
                                                   std::fclose);
  struct stat status = {};
  if (!file || fstat(fileno(file.get()), &status) != 0 || status.st_uid != geteuid() ||
      (status.st_mode & (S_IWGRP | S_IWOTH)) != 0 || static_cast<std::uintmax_t>(status.st_size) > CacheLimitBytes()) {
    return std::nullopt;
  }
  std::string bytes(status.st_size, '\0');
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  futimens(fileno(file.get()), nullptr);  // Marks it as used.
  return bytes;
}

void KeepWithinLimit() {
  std::vector<CachedFile> files = CachedFiles();
  std::sort(files.begin(), files.end(), [](const CachedFile& a, const CachedFile& b) { return a.used > b.used; });
  const std::uintmax_t limit = CacheLimitBytes();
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
  std::vector<CachedFile> files;
  std::error_code error;
  for (fs::directory_iterator entry(CacheFolder(), error); entry != fs::directory_iterator(); entry.increment(error)) {
    struct stat status = {};
    if (IsCacheFile(entry->path().filename()) && stat(entry->path().c_str(), &status) == 0) {
      files.push_back({entry->path(),
                       static_cast<std::uintmax_t>(status.st_size),
                       {status.st_mtim.tv_sec, status.st_mtim.tv_nsec}});
    }
  }
  return files;
}

std::string Digest(std::string_view text) {
  const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
  std::array<char, kDigestLength + 1> digits{};
  std::snprintf(digits.data(), digits.size(), "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
  return digits.data();
}

std::optional<std::string> ReadCachedFile(const std::string& name) {
  const fs::path folder = CacheFolder();
  if (folder.empty()) return std::nullopt;
  const std::string file = ReadPrivateFile(folder / name).value_or("");
  if (file.size() < kDigestLength) return std::nullopt;
  std::string contents = file.substr(kDigestLength);
  if (file.compare(0, kDigestLength, Digest(contents)) != 0) return std::nullopt;
  return contents;
}

void WriteCachedFile(const std::string& name, std::string_view contents) {
  const fs::path folder = CacheFolder();
  if (folder.empty()) return;
  std::error_code error;
  // The files are code, so the folder that we make is the user's alone, as mkostemp makes each file.
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);

  std::string temporary = folder / (name + ".XXXXXX");
  const int descriptor = mkostemp(temporary.data(), O_CLOEXEC);
  if (descriptor < 0) return Log("cannot write to the cache in %s", folder.c_str());
  const std::string file = Digest(contents).append(contents);
  const bool written = write(descriptor, file.data(), file.size()) == static_cast<ssize_t>(file.size());
  if (close(descriptor) != 0 || !written || std::rename(temporary.c_str(), (folder / name).c_str()) != 0) {
    Log("cannot write to the cache in %s", folder.c_str());
    fs::remove(temporary, error);
  }
  KeepWithinLimit();
}

}  // namespace twinblast
