#include "core/compile/kernel_file.hpp"

#include <array>
#include <cinttypes>
#include <cstdio>

#include "core/system/files.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace twinblast {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kDigestLength = 32;
constexpr std::string_view kExtension = ".bin";
// Follows the name of a file that is being written.
constexpr std::string_view kPartial = ".partial-";
constexpr std::size_t kMostBytes = std::size_t{256} << 20;

// A file is this line, the digest of its contents, and the contents. Since the line holds the name, a copy that someone
// has made under another is not ours.
std::string Header(const fs::path& path) {
  return "Twinblast kernel " + path.filename().u8string().substr(0, kDigestLength + kExtension.size()) + '\n';
}

}  // namespace

std::string Digest(std::string_view text) {
  const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
  std::array<char, kDigestLength + 1> digits{};
  std::snprintf(digits.data(), digits.size(), "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
  return digits.data();
}

bool HasKernelFileName(const fs::path& path) {
  // Not every name is text, so it stays in the system's own characters.
  const fs::path::string_type name = path.filename().native();
  const auto ending_starts = [&](const fs::path& text) {
    return name.compare(kDigestLength, text.native().size(), text.native()) == 0;
  };
  const std::string partial = std::string(kExtension).append(kPartial);
  if (name.find_first_not_of(fs::path("0123456789abcdef").native()) != kDigestLength) return false;
  const std::size_t ending = name.size() - kDigestLength;
  return (ending == kExtension.size() && ending_starts(kExtension)) ||
         (ending == partial.size() + kUniqueCharacters && ending_starts(partial));
}

bool HasKernelFileHeader(const fs::path& path) { return ReadStart(path, Header(path).size()) == Header(path); }

std::optional<std::string> ReadKernelFile(const fs::path& path, const fs::path& peer) {
  const std::optional<std::string> bytes = ReadTrusted(path, kMostBytes, peer);
  const std::size_t start = Header(path).size() + kDigestLength;
  if (!bytes || bytes->size() < start) return std::nullopt;
  std::string contents = bytes->substr(start);
  return bytes->compare(0, start, Header(path) + Digest(contents)) == 0 ? std::optional(std::move(contents))
                                                                        : std::nullopt;
}

void WriteKernelFile(const fs::path& path, std::string_view contents, bool for_all_users) {
  const fs::path written = WriteBeside(path, kPartial, Header(path).append(Digest(contents)).append(contents),
                                       for_all_users ? Keeping::kForAllUsers : Keeping::kPrivate);
  std::error_code error;
  fs::rename(written, path, error);
  if (!error) return;
  fs::remove(written);
  throw std::system_error(error, "cannot write " + path.u8string());
}

}  // namespace twinblast
