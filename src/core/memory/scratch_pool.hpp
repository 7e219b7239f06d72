// The idle scratch memory of one context.
//
// A block belongs to a lane: the queue or stream that used it. Work on one lane is ordered, so a block can be lent
// again as soon as its last user has been enqueued, and any number of calls in flight share a few blocks. Work on
// different lanes may overlap, so a block never changes lanes.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <tuple>
#include <vector>

#include "core/index.hpp"

namespace twinblast {

// Block is the shim's allocation, with bytes() and lane(). Destroying one must be safe while the device still uses it.
template <typename Block>
class ScratchPool {
 public:
  ScratchPool() { idle_.reserve(kMaxBlocks + 1); }

  // What to allocate for a request. Steps of an eighth keep slowly growing requests from allocating each time.
  static Index AllocationSize(Index bytes) {
    Index step = 256;
    while (step * 16 <= bytes) step *= 2;
    return RoundUp(bytes, step);
  }

  // The lane's smallest block that holds `bytes`. If there is none, returns null, and frees the lane's largest block,
  // which the caller's new one replaces.
  std::unique_ptr<Block> Take(const void* lane, Index bytes) {
    const std::lock_guard lock(mutex_);
    const auto misfit = [&](const std::unique_ptr<Block>& block) {
      return std::tuple(block->lane() != lane, block->bytes() < bytes, std::abs(block->bytes() - bytes));
    };
    const auto best = std::min_element(
        idle_.begin(), idle_.end(), [&](const auto& left, const auto& right) { return misfit(left) < misfit(right); });
    if (best == idle_.end() || (*best)->lane() != lane) return nullptr;
    std::unique_ptr<Block> block = std::move(*best);
    idle_.erase(best);
    if (block->bytes() < bytes) block.reset();
    return block;
  }

  // Takes a block back. Lanes come and go unannounced, so the oldest blocks of other lanes are freed beyond a limit.
  void Give(std::unique_ptr<Block> block) {
    const std::lock_guard lock(mutex_);
    const void* lane = block->lane();
    if (idle_.size() == kMaxBlocks) idle_.erase(idle_.begin());
    Index others = 0;
    for (const auto& idle : idle_) others += idle->lane() != lane ? idle->bytes() : 0;
    while (others > std::max(kOtherLanesBytes, 4 * block->bytes())) {
      const auto oldest = std::find_if(idle_.begin(), idle_.end(), [&](auto& idle) { return idle->lane() != lane; });
      others -= (*oldest)->bytes();
      idle_.erase(oldest);
    }
    idle_.push_back(std::move(block));
  }

 private:
  static constexpr std::size_t kMaxBlocks = 64;
  static constexpr Index kOtherLanesBytes = Index{512} << 20;

  std::mutex mutex_;
  std::vector<std::unique_ptr<Block>> idle_;  // Oldest first.
};

}  // namespace twinblast
