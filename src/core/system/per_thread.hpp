#pragma once

#include <utility>

namespace twinblast {

#ifdef _WIN32
// MinGW frees a thread's thread_local variables before it runs their destructors, so there the system keeps the object.
class ThreadSlot {
 public:
  explicit ThreadSlot(void (*destroy)(void*));
  void* Get() const;
  void Set(void* object) const;

 private:
  unsigned long index_;
};
#endif

// This thread's T. Unlike a thread_local T it takes nothing from a small stack, and it still serves a call from an
// atexit handler or a static destructor, which run after the main thread's own objects have been destroyed.
template <typename T>
T& PerThread() {
#ifdef _WIN32
  static const ThreadSlot kSlot([](void* kept) { delete static_cast<T*>(kept); });
  auto* object = static_cast<T*>(kSlot.Get());
  if (object == nullptr) kSlot.Set(object = new T());
#else
  thread_local T* object = nullptr;
  if (object == nullptr) {
    struct Owner {
      ~Owner() { delete std::exchange(object, nullptr); }
    };
    thread_local const Owner kOwner;
    object = new T();
  }
#endif
  return *object;
}

}  // namespace twinblast
