// The loaded kernels of one context.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>

#include "core/compile/kernel_spec.hpp"

namespace twinblast {

template <typename Kernel>
class KernelCache {
 public:
  // The kernel for `spec`. `make` runs once a spec, while only callers who want that same spec wait. If it throws, the
  // next caller tries again.
  template <typename Make>
  Kernel& Get(const KernelSpec& spec, const Make& make) {
    Entry& entry = Find(spec);
    const std::lock_guard lock(entry.mutex);
    if (!entry.kernel) entry.kernel = make();
    entry.ready = entry.kernel.get();
    return *entry.kernel;
  }

  // The kernel if it has been made, or else null. It waits for no compiler.
  Kernel* Loaded(const KernelSpec& spec) { return Find(spec).ready; }

  // Calls `visit` on each kernel. No other thread may be using the cache.
  template <typename Visit>
  void ForEach(const Visit& visit) {
    for (auto& [spec, entry] : entries_) {
      if (entry.kernel) visit(*entry.kernel);
    }
  }

 private:
  struct Entry {
    std::mutex mutex;
    std::unique_ptr<Kernel> kernel;
    std::atomic<Kernel*> ready = nullptr;
  };

  Entry& Find(const KernelSpec& spec) {
    const std::lock_guard lock(mutex_);
    return entries_[spec];
  }

  std::mutex mutex_;
  std::map<KernelSpec, Entry> entries_;
};

}  // namespace twinblast
