// One compiled program as a file, in the cache or in a pack. Its name is a digest of all that decides the program.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace twinblast {

// 32 hexadecimal digits that identify `text`.
std::string Digest(std::string_view text);

inline std::string KernelFileName(std::string_view key) { return Digest(key) + ".bin"; }

// Whether the name is that of a kernel file, or of one that was being written when its process died.
bool HasKernelFileName(std::string_view name);
// Other programs name files by digests too, so only this makes one ours.
bool HasKernelFileHeader(const std::filesystem::path& path);

// The files are code, so one counts only if nobody but this user, root or `trusted` can have written it. Nothing is
// returned for one that is missing or damaged either.
std::optional<std::string> ReadKernelFile(const std::filesystem::path& path, uid_t trusted = 0);

// By rename, so that other processes see all of the file or none. Returns whether it was written.
bool WriteKernelFile(const std::filesystem::path& path, std::string_view contents, bool for_all_users);

}  // namespace twinblast
