// What the standard library lacks for files that hold code or settings, and that several processes share.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace twinblast {

// Up to `most` bytes of a regular file that is no link. Empty for anything else, without waiting for a pipe.
std::string ReadStart(const std::filesystem::path& path, std::size_t most);

// The same for all of one with at most `most` bytes, if it belongs to this user, to the administrator or to the owner
// of the file `peer`. On Linux nobody else may be able to write to it either.
std::optional<std::string> ReadTrusted(const std::filesystem::path& path, std::size_t most,
                                       const std::filesystem::path& peer);

struct OwnFile {
  std::filesystem::path path;
  std::uintmax_t bytes;
  // Only its order means anything.
  std::int64_t used;
};

// Nothing unless it is a regular file of this user's, and no link.
std::optional<OwnFile> AsOwnFile(const std::filesystem::path& path);
void MarkUsed(const std::filesystem::path& path);

// Whether this is Linux's root, whose files other users may be meant to read.
bool IsRoot();
// The reason why this process may not write to a file or folder, if there is one.
std::error_code WriteDenial(const std::filesystem::path& path);

// On Windows a new file has the permissions that its folder hands down, whichever of these is asked for.
enum class Keeping {
  kPrivate,
  kForAllUsers,
  // With the owner and permissions of the file that it is to replace, else for all users; and on the disk on return.
  kSuccessor,
};

// How many characters WriteBeside adds after the infix.
inline constexpr std::size_t kUniqueCharacters = 6;

// Writes a new file, named as `target` and `infix` and some characters, and returns its path. A rename then lets other
// processes see all of it or none. Throws std::system_error, and then leaves no file.
std::filesystem::path WriteBeside(const std::filesystem::path& target, std::string_view infix, std::string_view bytes,
                                  Keeping keeping);

// Processes that hold one for the same folder take turns. It does nothing where the file system has no locks.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  std::intptr_t handle_;
};

}  // namespace twinblast
