#pragma once

#include <algorithm>
#include <array>
#include <memory>

#include "core/system/per_thread.hpp"

namespace twinblast {

// The object for which `matches` holds among those that this thread has had last, or else find(). That spares a warm
// call the lock of a registry, and keeps nothing alive.
template <typename T, typename Matches, typename Find>
std::shared_ptr<T> RecentlyUsed(const Matches& matches, const Find& find) {
  auto& recent = PerThread<std::array<std::weak_ptr<T>, 8>>();
  for (const std::weak_ptr<T>& known : recent) {
    if (std::shared_ptr<T> object = known.lock(); object && matches(*object)) return object;
  }
  std::shared_ptr<T> found = find();
  std::rotate(recent.begin(), recent.end() - 1, recent.end());
  recent.front() = found;
  return found;
}

}  // namespace twinblast
