// One compiled program as a file, in the cache or in a pack. Its name is a digest of all that decides the program.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace twinblast {

// 32 hexadecimal digits that identify `text`.
std::string Digest(std::string_view text);

inline std::string KernelFileName(std::string_view key) { return Digest(key) + ".bin"; }

// Whether the name is that of a kernel file, or of one that was being written when its process died.
bool HasKernelFileName(const std::filesystem::path& path);
// Other programs name files by digests too, so only this makes one ours.
bool HasKernelFileHeader(const std::filesystem::path& path);

// The files are code, so one counts only if ReadTrusted takes it. Nothing is returned for one that is missing or
// damaged either.
std::optional<std::string> ReadKernelFile(const std::filesystem::path& path, const std::filesystem::path& peer = {});

// By rename, so that other processes see all of the file or none. Throws std::system_error.
void WriteKernelFile(const std::filesystem::path& path, std::string_view contents, bool for_all_users);

}  // namespace twinblast
