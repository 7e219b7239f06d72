// The plan of one call: its launches and copies in order, each with a copy of its arguments.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <vector>

#include "core/index.hpp"
#include "core/launch/kernel_argument.hpp"
#include "core/launch/transfer.hpp"

namespace twinblast {

template <typename Variant>
class LaunchList {
 public:
  struct Step {
    // A kernel, or else a transfer whose first argument is the buffer. A second one takes the place of the host's
    // memory.
    Variant* variant;
    Grid grid;
    Transfer transfer;
    // If it writes nothing of the caller's, the call can still be planned again after it.
    bool writes_only_scratch;
    std::size_t argument_count = 0;
  };

  void Add(Variant* variant, Grid grid, const Transfer& transfer, bool writes_only_scratch, KernelArguments arguments) {
    for (const KernelArgument& argument : arguments) {
      const std::size_t start = std::exchange(words_used_, words_used_ + WordsOf(argument));
      if (words_used_ > words_.size()) words_.resize(std::max(words_used_, 2 * words_.size()));
      std::memcpy(&words_[start], argument.data, argument.size);
      arguments_.emplace_back().size = argument.size;
    }
    steps_.emplace_back() = {variant, grid, transfer, writes_only_scratch, arguments.count};
  }

  // Calls visit(step, its arguments) for each in order.
  template <typename Visit>
  void ForEach(const Visit& visit) {
    const Index* next = words_.data();
    for (KernelArgument& argument : arguments_) argument.data = std::exchange(next, next + WordsOf(argument));
    const KernelArgument* first = arguments_.data();
    for (const Step& step : steps_) {
      visit(step, KernelArguments{std::exchange(first, first + step.argument_count), step.argument_count});
    }
  }

  // The distinct kernels, in the order of their first launches.
  std::vector<Variant*> Variants() const {
    std::vector<Variant*> variants;
    for (const Step& step : steps_) {
      const bool is_new = std::find(variants.begin(), variants.end(), step.variant) == variants.end();
      if (step.variant != nullptr && is_new) variants.push_back(step.variant);
    }
    return variants;
  }

  // Keeps the memory of all but a very long list, so that a warm call allocates nothing.
  void Clear() {
    constexpr std::size_t kMostKeptWords = 1 << 17;
    if (words_.size() > kMostKeptWords) *this = {};
    steps_.clear();
    arguments_.clear();
    words_used_ = 0;
  }

 private:
  static std::size_t WordsOf(const KernelArgument& argument) { return (argument.size + 7) / sizeof(Index); }

  std::vector<Step> steps_;
  std::vector<KernelArgument> arguments_;
  std::vector<Index> words_;
  std::size_t words_used_ = 0;
};

}  // namespace twinblast
