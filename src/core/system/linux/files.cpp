#include "core/system/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <tuple>

namespace twinblast {
namespace {

namespace fs = std::filesystem;

using File = std::unique_ptr<FILE, int (*)(FILE*)>;

// Null unless it is regular.
File Open(const fs::path& path, struct stat& status) {
  File file = {fdopen(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW), "rb"), std::fclose};
  if (file && (fstat(fileno(file.get()), &status) != 0 || !S_ISREG(status.st_mode))) file.reset();
  return file;
}

std::string Read(const File& file, std::size_t most) {
  std::string bytes(most, '\0');
  bytes.resize(file ? std::fread(bytes.data(), 1, most, file.get()) : 0);
  return bytes;
}

bool IsOwnerOf(const fs::path& path, uid_t user) {
  struct stat status = {};
  return stat(path.c_str(), &status) == 0 && status.st_uid == user;
}

// Returns false, with errno set, if it fails.
bool Fill(int file, const fs::path& target, std::string_view bytes, Keeping keeping) {
  struct stat old = {};
  const bool inherits = keeping == Keeping::kSuccessor && stat(target.c_str(), &old) == 0;
  // Only root may give a file away, and some file systems have no permissions.
  if (inherits) std::ignore = fchown(file, old.st_uid, old.st_gid);
  if (keeping != Keeping::kPrivate) fchmod(file, inherits ? old.st_mode : 0644);
  errno = ENOSPC;  // A short write sets none.
  return write(file, bytes.data(), bytes.size()) == static_cast<ssize_t>(bytes.size()) &&
         (keeping != Keeping::kSuccessor || fsync(file) == 0);
}

}  // namespace

std::string ReadStart(const fs::path& path, std::size_t most) {
  struct stat status = {};
  return Read(Open(path, status), most);
}

std::optional<std::string> ReadTrusted(const fs::path& path, std::size_t most, const fs::path& peer) {
  struct stat status = {};
  const File file = Open(path, status);
  if (!file || static_cast<std::uintmax_t>(status.st_size) > most) return std::nullopt;
  const bool has_good_owner = status.st_uid == geteuid() || status.st_uid == 0 || IsOwnerOf(peer, status.st_uid);
  if (!has_good_owner || (status.st_mode & (S_IWGRP | S_IWOTH)) != 0) return std::nullopt;
  return Read(file, status.st_size);
}

std::optional<OwnFile> AsOwnFile(const fs::path& path) {
  struct stat status = {};
  if (lstat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_uid != geteuid()) return std::nullopt;
  return OwnFile{path, static_cast<std::uintmax_t>(status.st_size),
                 status.st_mtim.tv_sec * 1'000'000 + status.st_mtim.tv_nsec / 1000};
}

void MarkUsed(const fs::path& path) { utimensat(AT_FDCWD, path.c_str(), nullptr, AT_SYMLINK_NOFOLLOW); }

bool IsRoot() { return geteuid() == 0; }

std::error_code WriteDenial(const fs::path& path) {
  return {access(path.c_str(), W_OK) == 0 ? 0 : errno, std::generic_category()};
}

fs::path WriteBeside(const fs::path& target, std::string_view infix, std::string_view bytes, Keeping keeping) {
  const auto failure = [&](int error) {
    return std::system_error(error, std::generic_category(), "cannot write " + target.string());
  };
  // A write that meets this limit may raise SIGXFSZ, which ends the process.
  rlimit largest = {};
  if (getrlimit(RLIMIT_FSIZE, &largest) != 0 || bytes.size() > largest.rlim_cur) throw failure(EFBIG);
  std::string name = target.string().append(infix).append(kUniqueCharacters, 'X');
  const int file = mkostemp(name.data(), O_CLOEXEC);
  if (file < 0) throw failure(errno);
  const bool is_filled = Fill(file, target, bytes, keeping);
  if (close(file) == 0 && is_filled) return name;
  const int error = errno;
  unlink(name.c_str());
  throw failure(error);
}

FolderLock::FolderLock(const fs::path& folder) : handle_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  flock(static_cast<int>(handle_), LOCK_EX);
}

FolderLock::~FolderLock() { close(static_cast<int>(handle_)); }

}  // namespace twinblast
