#include "core/compile/refusals.hpp"

#include <algorithm>
#include <atomic>

namespace twinblast {

bool Refusals::Add(const Refusal& refusal) {
  static std::atomic<Index> editions = 0;
  if (Find(refusal.spec) != nullptr) return false;
  all_.push_back(refusal);
  edition_ = ++editions;
  return true;
}

const Refusal* Refusals::Find(const KernelSpec& spec) const {
  const auto found = std::find_if(all_.begin(), all_.end(), [&](const Refusal& known) { return known.spec == spec; });
  return found != all_.end() ? &*found : nullptr;
}

bool Refusals::Bars(const KernelSpec& spec) const {
  return std::any_of(all_.begin(), all_.end(), [&](const Refusal& known) { return known.spec.Extends(spec); });
}

bool Refusals::Distrusts(const KernelSpec& spec) const {
  // More than the variants of any one tile that a program is likely to meet.
  constexpr int kMostFailures = 8;
  int failures = 0;
  for (const Refusal& known : all_) {
    if (!known.spec.IsSameKernel(spec)) continue;
    if (known.cause == Refusal::Cause::kWrongResult || ++failures == kMostFailures) return true;
  }
  return false;
}

}  // namespace twinblast
