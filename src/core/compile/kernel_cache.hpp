// The kernel variants of one context. Finding one takes no lock.
#pragma once

#include <array>
#include <atomic>
#include <list>
#include <memory>
#include <mutex>
#include <utility>

#include "core/compile/kernel_spec.hpp"
#include "core/compile/refusals.hpp"

namespace twinblast {

template <typename Kernel>
struct KernelVariant {
  explicit KernelVariant(const KernelSpec& key) : spec(key) {}

  const KernelSpec spec;
  // Set once the kernel has been built and has passed its self-check.
  std::atomic<bool> is_ready = false;
  // Held while the kernel is made, so that only threads which want this variant wait for its compiler.
  std::mutex mutex;
  std::unique_ptr<Kernel> kernel;
  KernelVariant* next = nullptr;
};

template <typename Kernel>
class KernelCache {
 public:
  using Variant = KernelVariant<Kernel>;

  KernelCache() = default;
  KernelCache(const KernelCache&) = delete;
  KernelCache& operator=(const KernelCache&) = delete;
  ~KernelCache() {
    ForEach([](Variant& variant) { delete &variant; });
  }

  // A variant that was not known is added, without a kernel. It lasts as long as the cache.
  Variant& Find(const KernelSpec& spec) {
    std::atomic<Variant*>& bucket = buckets_[spec.Hash() % kBuckets];
    std::unique_ptr<Variant> added;
    Variant* head = bucket;
    do {
      for (Variant* known = head; known != nullptr; known = known->next) {
        if (known->spec == spec) return *known;
      }
      if (!added) added = std::make_unique<Variant>(spec);
      added->next = head;
    } while (!bucket.compare_exchange_strong(head, added.get()));
    return *added.release();
  }

  // No other thread may be using the cache.
  template <typename Visit>
  void ForEach(const Visit& visit) {
    for (Variant* next : buckets_) {
      while (next != nullptr) visit(*std::exchange(next, next->next));
    }
  }

  // Null while there are none. A list never changes, and lasts as long as the cache.
  const Refusals* refusals() const { return refusals_; }

  void Refuse(const Refusals& more) {
    const std::lock_guard lock(mutex_);
    Refusals merged = editions_.empty() ? Refusals() : editions_.back();
    bool is_news = false;
    for (const Refusal& refusal : more.all()) is_news = merged.Add(refusal) || is_news;
    if (is_news) refusals_ = &editions_.emplace_back(std::move(merged));
  }

 private:
  static constexpr std::size_t kBuckets = 509;

  std::array<std::atomic<Variant*>, kBuckets> buckets_{};
  std::atomic<const Refusals*> refusals_ = nullptr;
  std::mutex mutex_;
  std::list<Refusals> editions_;
};

}  // namespace twinblast
