#include "core/system/per_thread.hpp"

#include <new>

#include "core/system/windows/api.hpp"

namespace twinblast {

ThreadSlot::ThreadSlot(void (*destroy)(void*)) : index_(FlsAlloc(destroy)) {
  if (index_ == FLS_OUT_OF_INDEXES) throw std::bad_alloc();
  // A thread may end after the program's FreeLibrary, and will call our code then.
  static const wchar_t kInLibrary = 0;
  HMODULE module = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN, &kInLibrary, &module);
}

void* ThreadSlot::Get() const { return FlsGetValue(index_); }

void ThreadSlot::Set(void* object) const {
  if (FlsSetValue(index_, object) == 0) throw std::bad_alloc();
}

}  // namespace twinblast
