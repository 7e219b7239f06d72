// Windows's own functions, and what they have in common.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <filesystem>
#include <string>
#include <system_error>

namespace twinblast::windows {

inline std::wstring Wide(const std::string& utf8) { return std::filesystem::u8path(utf8).native(); }
inline std::string Utf8(const std::wstring& wide) { return std::filesystem::path(wide).u8string(); }

inline std::error_code LastFailure() { return {static_cast<int>(GetLastError()), std::system_category()}; }

// The longest path or variable.
inline constexpr DWORD kMostCharacters = 32768;

inline std::filesystem::path FileOf(HMODULE module) {
  std::wstring name(kMostCharacters, L'\0');
  name.resize(GetModuleFileNameW(module, name.data(), kMostCharacters));
  return name;
}

}  // namespace twinblast::windows
