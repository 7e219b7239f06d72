// A value that every call reads and that seldom changes.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "core/index.hpp"
#include "core/system/per_thread.hpp"

namespace twinblast {

// The process's one T. A thread takes a lock only for its first read after a change.
template <typename T>
class Published {
 public:
  // It lasts until this thread's next Read.
  static const T& Read() {
    auto& seen = PerThread<Snapshot>();
    if (seen.edition != Store().edition) {
      const std::lock_guard lock(Store().mutex);
      seen = {Store().value, Store().edition};
    }
    return *seen.value;
  }

  // Publishes a copy that change(T&) has edited.
  template <typename Change>
  static void Update(const Change& change) {
    const std::lock_guard lock(Store().mutex);
    auto changed = std::make_shared<T>(*Store().value);
    change(*changed);
    Store().value = std::move(changed);
    ++Store().edition;
  }

 private:
  struct Snapshot {
    std::shared_ptr<const T> value;
    Index edition = 0;
  };
  struct Shared {
    std::mutex mutex;
    std::shared_ptr<const T> value = std::make_shared<T>();
    std::atomic<Index> edition = 1;
  };

  // Never destroyed, since a call may come during exit.
  static Shared& Store() {
    static auto* shared = new Shared;
    return *shared;
  }
};

}  // namespace twinblast
