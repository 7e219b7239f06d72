#include "core/compile/disk_cache.hpp"

#include <fcntl.h>
#include <sys/resource.h>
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

constexpr std::size_t kDigestLength = 32;
constexpr std::string_view kExtension = ".bin";
// Follows the name of a file that is being written. A process may have died meanwhile, so such files count too.
constexpr std::string_view kPartial = ".partial-XXXXXX";

// A file is this line, the digest of its contents, and the contents. Other programs name files by digests too, so only
// this line makes one ours; and since it holds the name, a copy that someone has made under another is not.
std::string Header(const std::string& name) { return "Twinblast kernel " + name + '\n'; }

using File = std::unique_ptr<FILE, int (*)(FILE*)>;

File Open(const fs::path& path) {
  return {fdopen(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW), "rb"), std::fclose};
}

std::string Read(const File& file, std::size_t most) {
  std::string bytes(most, '\0');
  bytes.resize(file ? std::fread(bytes.data(), 1, most, file.get()) : 0);
  return bytes;
}

bool HasOurName(std::string_view name) {
  if (name.find_first_not_of("0123456789abcdef") != kDigestLength) return false;
  const std::string_view ending = name.substr(kDigestLength);
  const std::string partial = std::string(kExtension).append(kPartial);
  const std::size_t fixed = partial.find('X');
  return ending == kExtension || (ending.size() == partial.size() && ending.compare(0, fixed, partial, 0, fixed) == 0);
}

bool HasOurHeader(const fs::path& path) {
  const std::string header = Header(path.filename().string().substr(0, kDigestLength + kExtension.size()));
  return Read(Open(path), header.size()) == header;
}

// This user's files with names like ours, none of which has been opened.
std::vector<CachedFile> Candidates() {
  std::vector<CachedFile> files;
  std::error_code error;
  for (fs::directory_iterator entry(CacheFolder(), error); entry != fs::directory_iterator(); entry.increment(error)) {
    struct stat status = {};
    if (HasOurName(entry->path().filename().native()) && lstat(entry->path().c_str(), &status) == 0 &&
        S_ISREG(status.st_mode) && status.st_uid == geteuid()) {
      files.push_back({entry->path(),
                       static_cast<std::uintmax_t>(status.st_size),
                       {status.st_mtim.tv_sec, status.st_mtim.tv_nsec}});
    }
  }
  return files;
}

// The files are code, so only those count that nobody else can have written.
std::optional<std::string> ReadPrivateFile(const fs::path& path) {
  const File file = Open(path);
  struct stat status = {};
  if (!file || fstat(fileno(file.get()), &status) != 0 || status.st_uid != geteuid() ||
      (status.st_mode & (S_IWGRP | S_IWOTH)) != 0 || static_cast<std::uintmax_t>(status.st_size) > CacheLimitBytes()) {
    return std::nullopt;
  }
  futimens(fileno(file.get()), nullptr);  // Marks it as used.
  return Read(file, status.st_size);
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

// By rename, so that other processes see all of the file or none.
bool Publish(const fs::path& path, const std::string& bytes) {
  // A write that meets this limit may raise SIGXFSZ, which ends the process.
  rlimit largest = {};
  if (getrlimit(RLIMIT_FSIZE, &largest) != 0 || bytes.size() > largest.rlim_cur) return false;
  std::string temporary = path.string().append(kPartial);
  const int descriptor = mkostemp(temporary.data(), O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool is_written = write(descriptor, bytes.data(), bytes.size()) == static_cast<ssize_t>(bytes.size());
  if (close(descriptor) == 0 && is_written && std::rename(temporary.c_str(), path.c_str()) == 0) return true;
  unlink(temporary.c_str());
  return false;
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
  const auto is_foreign = [](const CachedFile& file) { return !HasOurHeader(file.path); };
  files.erase(std::remove_if(files.begin(), files.end(), is_foreign), files.end());
  return files;
}

std::uintmax_t BytesIn(const std::vector<CachedFile>& files) {
  std::uintmax_t bytes = 0;
  for (const CachedFile& file : files) bytes += file.bytes;
  return bytes;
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
  const std::string header = Header(name);
  if (file.size() < header.size() + kDigestLength) return std::nullopt;
  std::string contents = file.substr(header.size() + kDigestLength);
  if (file.compare(0, header.size() + kDigestLength, header + Digest(contents)) != 0) return std::nullopt;
  return contents;
}

void WriteCachedFile(const std::string& name, std::string_view contents) {
  const fs::path folder = CacheFolder();
  if (folder.empty()) return;
  std::error_code error;
  // The files are code, so the folder that we make is the user's alone, as mkostemp makes each file.
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
  if (!Publish(folder / name, Header(name).append(Digest(contents)).append(contents))) {
    Log("cannot write to the cache in %s", folder.c_str());
  }
  KeepWithinLimit();
}

}  // namespace twinblast
