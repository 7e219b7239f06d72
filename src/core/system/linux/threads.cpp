#include "core/system/threads.hpp"

#include <pthread.h>

#include <csignal>
#include <vector>

namespace twinblast {

void RunOnNewThreads(std::size_t count, std::size_t stack_bytes, const std::function<void()>& work) {
  std::vector<pthread_t> threads;
  threads.reserve(count);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  // They inherit this mask.
  sigset_t all;
  sigset_t callers;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &callers);
  const auto run = [](void* shared) -> void* {
    (*static_cast<std::function<void()>*>(shared))();
    return nullptr;
  };
  void* shared = const_cast<std::function<void()>*>(&work);
  pthread_t thread{};
  while (threads.size() < count && pthread_create(&thread, &attributes, run, shared) == 0) threads.push_back(thread);
  pthread_sigmask(SIG_SETMASK, &callers, nullptr);
  pthread_attr_destroy(&attributes);
  for (const pthread_t started : threads) pthread_join(started, nullptr);
}

std::size_t OwnStackBytes() {
  pthread_attr_t attributes;
  std::size_t bytes = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return 0;
  pthread_attr_getstacksize(&attributes, &bytes);
  pthread_attr_destroy(&attributes);
  return bytes;
}

}  // namespace twinblast
