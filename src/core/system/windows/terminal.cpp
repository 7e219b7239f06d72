#include "core/system/terminal.hpp"

#include "core/system/windows/api.hpp"
// It needs windows.h first.
#include <shellapi.h>

#include <atomic>
#include <cstdlib>

namespace twinblast {
namespace {

std::atomic<bool> is_interrupted = false;

// False leaves the event to the handler that ends the process.
BOOL WINAPI OnControl(DWORD event) {
  return event <= CTRL_BREAK_EVENT && !is_interrupted.exchange(true) ? TRUE : FALSE;
}

}  // namespace

std::vector<std::string> ArgumentsOf(int /*argc*/, char** /*argv*/) {
  // The console outlives the process.
  static const UINT kCodePage = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8) != 0) std::atexit([] { SetConsoleOutputCP(kCodePage); });
  int count = 0;
  wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(windows::Utf8(words[i]));
  LocalFree(words);
  return arguments;
}

bool IsErrorStreamATerminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

void CatchInterruptions() { SetConsoleCtrlHandler(OnControl, TRUE); }

bool IsInterrupted() { return is_interrupted; }

}  // namespace twinblast
