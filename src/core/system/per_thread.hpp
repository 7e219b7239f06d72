#pragma once

#include <utility>

namespace twinblast {

// This thread's T. Unlike a thread_local T it takes nothing from a small stack, and it still serves a call from an
// atexit handler or a static destructor, which run after the main thread's own objects have been destroyed.
template <typename T>
T& PerThread() {
  thread_local T* object = nullptr;
  if (object == nullptr) {
    struct Owner {
      ~Owner() { delete std::exchange(object, nullptr); }
    };
    thread_local const Owner kOwner;
    object = new T();
  }
  return *object;
}

}  // namespace twinblast
