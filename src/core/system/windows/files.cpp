#include "core/system/files.hpp"

#include "core/system/windows/api.hpp"
// It needs windows.h first.
#include <aclapi.h>

#include <algorithm>
#include <array>
#include <memory>
#include <random>

namespace twinblast {
namespace {

namespace fs = std::filesystem;

struct Close {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, Close>;

// Others may replace or remove the file while it is open.
Handle Open(const fs::path& path, DWORD access, DWORD creation = OPEN_EXISTING,
            DWORD flags = FILE_FLAG_OPEN_REPARSE_POINT) {
  HANDLE handle = CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                              creation, flags, nullptr);
  return Handle(handle != INVALID_HANDLE_VALUE ? handle : nullptr);
}

// Its path is left empty.
std::optional<OwnFile> IfRegular(const Handle& file) {
  BY_HANDLE_FILE_INFORMATION facts{};
  if (!file || GetFileType(file.get()) != FILE_TYPE_DISK || GetFileInformationByHandle(file.get(), &facts) == 0 ||
      (facts.dwFileAttributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT)) != 0) {
    return std::nullopt;
  }
  const auto joined = [](DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; };
  return OwnFile{
      {},
      joined(facts.nFileSizeHigh, facts.nFileSizeLow),
      static_cast<std::int64_t>(joined(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime))};
}

std::string Read(const Handle& file, std::size_t most) {
  std::string bytes(most, '\0');
  DWORD count = 0;
  ReadFile(file.get(), bytes.data(), static_cast<DWORD>(most), &count, nullptr);
  bytes.resize(count);
  return bytes;
}

// All zeros is nobody.
using Sid = std::array<BYTE, SECURITY_MAX_SID_SIZE>;

Sid CopyOf(PSID sid) {
  Sid copy{};
  if (sid != nullptr) CopySid(SECURITY_MAX_SID_SIZE, copy.data(), sid);
  return copy;
}

Sid OwnerOf(const Handle& file) {
  PSID owner = nullptr;
  PSECURITY_DESCRIPTOR descriptor = nullptr;
  GetSecurityInfo(file.get(), SE_FILE_OBJECT, OWNER_SECURITY_INFORMATION, &owner, nullptr, nullptr, nullptr,
                  &descriptor);
  const Sid copy = CopyOf(owner);
  LocalFree(descriptor);
  return copy;
}

// What an elevated process makes belongs to the administrators, who are then its token's owner.
bool IsThisUser(const Sid& sid) {
  HANDLE opened = nullptr;
  if (OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &opened) == 0) return false;
  const Handle token(opened);
  const auto is = [&](TOKEN_INFORMATION_CLASS which) {
    // Both structs begin with a pointer to a SID, which follows them.
    std::array<PSID, (sizeof(TOKEN_USER) + sizeof(Sid)) / sizeof(PSID) + 1> room{};
    DWORD size = 0;
    return GetTokenInformation(token.get(), which, room.data(), sizeof room, &size) != 0 && CopyOf(room[0]) == sid;
  };
  return is(TokenUser) || is(TokenOwner);
}

bool IsAdministrator(Sid sid) {
  return IsWellKnownSid(sid.data(), WinBuiltinAdministratorsSid) != 0 ||
         IsWellKnownSid(sid.data(), WinLocalSystemSid) != 0;
}

std::string UniqueCharacters() {
  std::random_device random;
  std::string characters(kUniqueCharacters, ' ');
  std::generate(characters.begin(), characters.end(), [&] { return static_cast<char>('a' + random() % 26); });
  return characters;
}

}  // namespace

std::string ReadStart(const fs::path& path, std::size_t most) {
  const Handle file = Open(path, GENERIC_READ);
  return IfRegular(file) ? Read(file, most) : "";
}

std::optional<std::string> ReadTrusted(const fs::path& path, std::size_t most, const fs::path& peer) {
  const Handle file = Open(path, GENERIC_READ);
  const std::optional<OwnFile> facts = IfRegular(file);
  if (!facts || facts->bytes > most) return std::nullopt;
  const Sid owner = OwnerOf(file);
  if (owner == Sid() || !(IsThisUser(owner) || IsAdministrator(owner) || owner == OwnerOf(Open(peer, READ_CONTROL)))) {
    return std::nullopt;
  }
  return Read(file, facts->bytes);
}

std::optional<OwnFile> AsOwnFile(const fs::path& path) {
  const Handle file = Open(path, READ_CONTROL | FILE_READ_ATTRIBUTES);
  const std::optional<OwnFile> facts = IfRegular(file);
  if (!facts || !IsThisUser(OwnerOf(file))) return std::nullopt;
  return OwnFile{path, facts->bytes, facts->used};
}

void MarkUsed(const fs::path& path) {
  FILETIME now{};
  GetSystemTimePreciseAsFileTime(&now);
  if (const Handle file = Open(path, FILE_WRITE_ATTRIBUTES)) SetFileTime(file.get(), nullptr, nullptr, &now);
}

bool IsRoot() { return false; }

// For a folder, that right is the one to add a file.
std::error_code WriteDenial(const fs::path& path) {
  return Open(path, FILE_WRITE_DATA, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS) ? std::error_code()
                                                                                : windows::LastFailure();
}

fs::path WriteBeside(const fs::path& target, std::string_view infix, std::string_view bytes, Keeping keeping) {
  fs::path name = target;
  name += std::string(infix) + UniqueCharacters();
  Handle file = Open(name, GENERIC_WRITE, CREATE_NEW, FILE_ATTRIBUTE_NORMAL);
  DWORD count = 0;
  if (file && WriteFile(file.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) != 0 &&
      count == bytes.size() && (keeping != Keeping::kSuccessor || FlushFileBuffers(file.get()) != 0)) {
    return name;
  }
  const std::error_code error = windows::LastFailure();
  if (file) DeleteFileW(name.c_str());
  throw std::system_error(error, "cannot write " + target.u8string());
}

// A folder cannot be locked, so this holds a file in it, which goes when the last process closes it.
FolderLock::FolderLock(const fs::path& folder) {
  HANDLE handle = INVALID_HANDLE_VALUE;
  // While a file is being deleted, access to it is denied for a moment.
  for (int denials = 0; denials < 20; Sleep(10)) {
    handle = CreateFileW((folder / ".twinblast-lock").c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                         FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    if (handle != INVALID_HANDLE_VALUE) break;
    denials = GetLastError() == ERROR_SHARING_VIOLATION ? 0 : denials + 1;
  }
  handle_ = reinterpret_cast<std::intptr_t>(handle);
}

FolderLock::~FolderLock() { CloseHandle(reinterpret_cast<HANDLE>(handle_)); }

}  // namespace twinblast
