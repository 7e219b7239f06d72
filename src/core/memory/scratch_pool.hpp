// The idle scratch memory of one context. It takes no lock.
//
// A block belongs to a lane: the queue or stream that used it. Work on one lane is ordered, so a block can be lent
// again as soon as its last user has been enqueued, and any number of calls in flight share a few blocks. Work on
// different lanes may overlap, so a block never changes lanes.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <memory>
#include <optional>
#include <utility>

#include "core/index.hpp"

namespace twinblast {

// Block is the shim's allocation, with bytes() and lane(). Destroying one must be safe while the device still uses it.
template <typename Block>
class ScratchPool {
 public:
  // What to allocate for a request. Steps of an eighth keep slowly growing requests from allocating each time.
  static Index AllocationSize(Index bytes) {
    Index step = 256;
    while (step * 16 <= bytes) step *= 2;
    return RoundUp(bytes, step);
  }

  // The lane's smallest block that holds `bytes`. If there is none, returns null and makes room for the caller's new
  // one: that replaces the lane's largest, and since lanes come and go unannounced, the oldest blocks of others.
  std::unique_ptr<Block> Take(const void* lane, Index bytes) {
    constexpr Index kOtherLanesBytes = Index{128} << 20;
    std::unique_ptr<Block> block = Remove([&](const Slot& slot) {
      const Index size = slot.bytes;
      return slot.lane == lane ? std::optional(std::pair(size < bytes, std::abs(size - bytes))) : std::nullopt;
    });
    if (block && block->bytes() >= bytes) return block;
    Trim(std::max(kOtherLanesBytes, 2 * bytes), lane);
    return nullptr;
  }

  void Give(std::unique_ptr<Block> block) {
    while (true) {
      for (std::size_t i = 0; i < kSlots; ++i) {
        Slot& slot = slots_[i];
        if (!slot.Claim(State::kEmpty)) continue;
        for (std::size_t used = used_; used <= i && !used_.compare_exchange_weak(used, i + 1);) continue;
        slot.lane.store(block->lane(), std::memory_order_relaxed);
        slot.bytes.store(block->bytes(), std::memory_order_relaxed);
        slot.age.store(++clock_, std::memory_order_relaxed);
        slot.block = std::move(block);
        return slot.state.store(State::kFull, std::memory_order_release);
      }
      RemoveOldest(nullptr);
    }
  }

  // Frees the oldest blocks, other than those of the lane `spared`, until they have at most `bytes`. Returns the rest.
  Index Trim(Index bytes, const void* spared = nullptr) {
    Index held = 0;
    for (const Slot& slot : slots_) held += slot.state == State::kFull && slot.lane != spared ? slot.bytes.load() : 0;
    while (held > bytes) {
      const std::unique_ptr<Block> oldest = RemoveOldest(spared);
      held = oldest ? std::max<Index>(held - oldest->bytes(), 0) : 0;
    }
    return held;
  }

 private:
  static constexpr std::size_t kSlots = 64;

  enum class State { kEmpty, kClaimed, kFull };

  // Any thread may read the atomics. Only one that has claimed the slot writes them, or touches the block.
  struct Slot {
    bool Claim(State from) { return state == from && state.compare_exchange_strong(from, State::kClaimed); }

    std::atomic<State> state = State::kEmpty;
    std::atomic<const void*> lane = nullptr;
    std::atomic<Index> bytes = 0;
    std::atomic<Index> age = 0;
    std::unique_ptr<Block> block;
  };

  // The block with the least rank(slot), which is an optional, or null if none has a rank.
  template <typename Rank>
  std::unique_ptr<Block> Remove(const Rank& rank) {
    while (true) {
      Slot* best = nullptr;
      decltype(rank(slots_[0])) least;
      for (std::size_t i = 0; i < used_; ++i) {
        const auto own = slots_[i].state == State::kFull ? rank(slots_[i]) : std::nullopt;
        if (!own || (least && *least <= *own)) continue;
        least = own;
        best = &slots_[i];
      }
      if (best == nullptr) return nullptr;
      if (!best->Claim(State::kFull)) continue;
      // Another thread may have put a different block there meanwhile.
      std::unique_ptr<Block> block = rank(*best) == least ? std::move(best->block) : nullptr;
      best->state.store(block ? State::kEmpty : State::kFull, std::memory_order_release);
      if (block) return block;
    }
  }

  std::unique_ptr<Block> RemoveOldest(const void* spared) {
    return Remove(
        [&](const Slot& slot) { return slot.lane != spared ? std::optional(slot.age.load()) : std::nullopt; });
  }

  std::array<Slot, kSlots> slots_;
  std::atomic<std::size_t> used_ = 0;  // The slots that have ever been filled.
  std::atomic<Index> clock_ = 0;
};

}  // namespace twinblast
