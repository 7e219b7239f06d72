#include "core/system/threads.hpp"

#include <process.h>

#include <vector>

#include "core/system/windows/api.hpp"

namespace twinblast {
namespace {

unsigned __stdcall Run(void* shared) {
  (*static_cast<std::function<void()>*>(shared))();
  return 0;
}

}  // namespace

void RunOnNewThreads(std::size_t count, std::size_t stack_bytes, const std::function<void()>& work) {
  std::vector<HANDLE> threads;
  threads.reserve(count);
  while (threads.size() < count) {
    const std::uintptr_t thread =
        _beginthreadex(nullptr, static_cast<unsigned>(stack_bytes), Run, const_cast<std::function<void()>*>(&work),
                       STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr);
    if (thread == 0) break;
    threads.push_back(reinterpret_cast<HANDLE>(thread));
  }
  for (HANDLE thread : threads) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
  }
}

std::size_t OwnStackBytes() {
  ULONG_PTR low = 0;
  ULONG_PTR high = 0;
  GetCurrentThreadStackLimits(&low, &high);
  return high - low;
}

}  // namespace twinblast
