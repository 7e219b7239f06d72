#include "core/compile/kernel_file.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cinttypes>
#include <cstdio>
#include <memory>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace twinblast {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kDigestLength = 32;
constexpr std::string_view kExtension = ".bin";
// Follows the name of a file that is being written.
constexpr std::string_view kPartial = ".partial-XXXXXX";
constexpr off_t kMostBytes = off_t{256} << 20;

// A file is this line, the digest of its contents, and the contents. Since the line holds the name, a copy that someone
// has made under another is not ours.
std::string Header(const fs::path& path) {
  return "Twinblast kernel " + path.filename().string().substr(0, kDigestLength + kExtension.size()) + '\n';
}

using File = std::unique_ptr<FILE, int (*)(FILE*)>;

File Open(const fs::path& path) {
  return {fdopen(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW), "rb"), std::fclose};
}

std::string Read(const File& file, std::size_t most) {
  std::string bytes(most, '\0');
  bytes.resize(file ? std::fread(bytes.data(), 1, most, file.get()) : 0);
  return bytes;
}

}  // namespace

std::string Digest(std::string_view text) {
  const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
  std::array<char, kDigestLength + 1> digits{};
  std::snprintf(digits.data(), digits.size(), "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
  return digits.data();
}

bool HasKernelFileName(std::string_view name) {
  if (name.find_first_not_of("0123456789abcdef") != kDigestLength) return false;
  const std::string_view ending = name.substr(kDigestLength);
  const std::string partial = std::string(kExtension).append(kPartial);
  const std::size_t fixed = partial.find('X');
  return ending == kExtension || (ending.size() == partial.size() && ending.compare(0, fixed, partial, 0, fixed) == 0);
}

bool HasKernelFileHeader(const fs::path& path) { return Read(Open(path), Header(path).size()) == Header(path); }

std::optional<std::string> ReadKernelFile(const fs::path& path, uid_t trusted) {
  const File file = Open(path);
  struct stat status = {};
  if (!file || fstat(fileno(file.get()), &status) != 0 || status.st_size > kMostBytes) return std::nullopt;
  const bool has_good_owner = status.st_uid == geteuid() || status.st_uid == 0 || status.st_uid == trusted;
  if (!has_good_owner || (status.st_mode & (S_IWGRP | S_IWOTH)) != 0) return std::nullopt;
  const std::string start = Read(file, Header(path).size() + kDigestLength);
  std::string contents = Read(file, status.st_size);
  return start == Header(path) + Digest(contents) ? std::optional(std::move(contents)) : std::nullopt;
}

bool WriteKernelFile(const fs::path& path, std::string_view contents, bool for_all_users) {
  const std::string bytes = Header(path).append(Digest(contents)).append(contents);
  // A write that meets this limit may raise SIGXFSZ, which ends the process.
  rlimit largest = {};
  if (getrlimit(RLIMIT_FSIZE, &largest) != 0 || bytes.size() > largest.rlim_cur) return false;
  std::string temporary = path.string().append(kPartial);
  const int descriptor = mkostemp(temporary.data(), O_CLOEXEC);
  if (descriptor < 0) return false;
  const bool is_written = write(descriptor, bytes.data(), bytes.size()) == static_cast<ssize_t>(bytes.size()) &&
                          (!for_all_users || fchmod(descriptor, 0644) == 0);
  if (close(descriptor) == 0 && is_written && std::rename(temporary.c_str(), path.c_str()) == 0) return true;
  unlink(temporary.c_str());
  return false;
}

}  // namespace twinblast
