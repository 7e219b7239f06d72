// BasicQueue's members. Each shim instantiates them once.
#pragma once

#include <algorithm>
#include <cstring>

#include "core/compile/compiler_threads.hpp"
#include "core/launch/queue.hpp"
#include "core/log.hpp"
#include "core/statistics.hpp"
#include "core/system/per_thread.hpp"

namespace twinblast {

template <typename Channel>
BasicQueue<Channel>::BasicQueue(const DeviceInfo& device) {
  Rarely().device = device;
  Begin();
}

template <typename Channel>
void BasicQueue<Channel>::Begin() {
  kernels_ = channel_ ? &channel_->context().kernels() : &rare_->unloaded;
  lists_ = std::move(PerThread<std::unique_ptr<Lists>>());
  if (!lists_) lists_ = std::make_unique<Lists>();
}

template <typename Channel>
void BasicQueue<Channel>::GiveBlocksBack() {
  for (auto& blocks = lists_->blocks; !blocks.empty(); blocks.pop_back())
    channel_->Give(std::move(blocks.back().block));
}

template <typename Channel>
void BasicQueue<Channel>::Finish() {
  GiveBlocksBack();
  channel_->Finish();
}

template <typename Channel>
BasicQueue<Channel>::~BasicQueue() {
  GiveBlocksBack();
  lists_->launches.Clear();
  PerThread<std::unique_ptr<Lists>>() = std::move(lists_);
}

template <typename Channel>
typename BasicQueue<Channel>::Rare& BasicQueue<Channel>::Rarely() {
  if (!rare_) rare_ = std::make_unique<Rare>();
  return *rare_;
}

template <typename Channel>
typename BasicQueue<Channel>::Variant& BasicQueue<Channel>::Launch(const KernelSpec& spec, Grid grid,
                                                                   std::initializer_list<KernelArgument> arguments) {
  CheckGroupCount(grid.groups);
  Variant* variant = nullptr;
  WithScalarsPlaced<Buffer>(spec, arguments, [&](const KernelSpec& final_spec, KernelArguments placed) {
    variant = &kernels_->Find(final_spec);
    lists_->launches.Add(variant, grid, {}, into_scratch_, placed);
  });
  all_ready_ = all_ready_ && variant->is_ready;
  return *variant;
}

template <typename Channel>
typename BasicQueue<Channel>::Buffer BasicQueue<Channel>::Hold(std::unique_ptr<Block> block) {
  return lists_->blocks.emplace_back(HeldBlock<Block>{std::move(block), true}).block->buffer();
}

template <typename Channel>
typename BasicQueue<Channel>::Scratch BasicQueue<Channel>::Borrow(Index bytes) {
  if (bytes == 0) return {};
  if (ledger_ != nullptr) {
    Ledger::Loan loan = ledger_->Lend(bytes);
    const auto hold = [this](std::unique_ptr<Block> block) { return Hold(std::move(block)); };
    const Buffer part = workspace_.IsNull() ? Buffer() : Channel::PartOf(workspace_, loan.start(), bytes, hold);
    return Scratch(part, std::move(loan));
  }
  if (!channel_) return {};
  auto& blocks = lists_->blocks;
  const auto misfit = [&](const HeldBlock<Block>& held) {
    return std::pair(held.is_lent || held.block->bytes() < bytes, held.block->bytes());
  };
  const auto best =
      std::min_element(blocks.begin(), blocks.end(), [&](auto& a, auto& b) { return misfit(a) < misfit(b); });
  if (best != blocks.end() && !misfit(*best).first) return {blocks, static_cast<std::size_t>(best - blocks.begin())};
  Hold(channel_->Take(bytes));
  return {blocks, blocks.size() - 1};
}

template <typename Channel>
typename BasicQueue<Channel>::Scratch BasicQueue<Channel>::Upload(const void* contents, Index bytes) {
  if (!channel_) return {};
  if constexpr (Channel::kFillsNewBlocks) {
    return Scratch(Hold(channel_->NewFilled(contents, bytes)));
  } else {
    Scratch scratch = Borrow(bytes);
    const Buffer buffer = scratch.buffer();
    std::array<KernelArgument, 2> arguments = {buffer};
    arguments[1].data = contents;
    arguments[1].size = bytes;
    lists_->launches.Add(nullptr, 0, {}, true, {arguments.data(), arguments.size()});
    return scratch;
  }
}

template <typename Channel>
void BasicQueue<Channel>::Copy(Buffer buffer, const Transfer& transfer) {
  const KernelArgument argument = buffer;
  lists_->launches.Add(nullptr, 0, transfer, false, {&argument, 1});
}

template <typename Channel>
std::vector<KernelSpec> BasicQueue<Channel>::Kernels() const {
  std::vector<KernelSpec> specs;
  for (const Variant* variant : lists_->launches.Variants()) specs.push_back(variant->spec);
  return specs;
}

template <typename Channel>
void BasicQueue<Channel>::Move(const typename LaunchList<Variant>::Step& step, KernelArguments arguments) {
  decltype(Buffer().handle()) memory{};
  std::memcpy(&memory, arguments.first[0].data, arguments.first[0].size);
  if constexpr (!Channel::kFillsNewBlocks) {
    if (arguments.count == 2) return channel_->Upload(memory, arguments.first[1].data, arguments.first[1].size);
  }
  channel_->Copy(memory, step.transfer);
}

template <typename Channel>
bool BasicQueue<Channel>::Submit() {
  if (const std::vector<Refusal> failures = all_ready_ ? std::vector<Refusal>() : Prepare(); !failures.empty()) {
    Retreat(failures);
    return false;
  }
  bool has_written = false;
  Variant* launching = nullptr;
  try {
    lists_->launches.ForEach([&](const auto& step, KernelArguments arguments) {
      launching = step.variant;
      launching != nullptr ? channel_->Launch(*launching->kernel, step.grid, arguments) : Move(step, arguments);
      has_written = has_written || !step.writes_only_scratch;
    });
  } catch (const LaunchRefused&) {
    launching->is_ready = false;
    const Refusal refusal = {launching->spec, Refusal::Cause::kLaunch, std::current_exception()};
    if (!has_written) {
      Retreat({refusal});
      return false;
    }
    // A routine that works in place cannot start again, but later calls can avoid the kernel.
    Note(refusal);
    kernels_->Refuse(*rare_->refusals);
    throw;
  }
  if (rare_ && rare_->refusals) kernels_->Refuse(*rare_->refusals);
  return true;
}

// Builds and checks the listed kernels that are not ready, and returns those that cannot be used.
template <typename Channel>
std::vector<Refusal> BasicQueue<Channel>::Prepare() {
  std::vector<Refusal> failures;
  std::vector<Variant*> cold;
  for (Variant* variant : lists_->launches.Variants()) {
    if (variant->is_ready || variant == Rarely().on_trial) continue;
    if (rare_->on_trial != nullptr) {
      Fail(StatusCode::kUnexpectedError, "the self-check would run %s instead", variant->spec.Describe().c_str());
    }
    const Refusal* known = refusals() != nullptr ? refusals()->Find(variant->spec) : nullptr;
    if (known != nullptr && (known->cause != Refusal::Cause::kSize || Lowered(device()))) failures.push_back(*known);
    cold.push_back(variant);
  }
  if (!failures.empty()) return failures;

  const std::vector<std::exception_ptr> errors = RunCompilerJobs(device(), cold.size(), [&](std::size_t i) {
    const std::lock_guard lock(cold[i]->mutex);
    if (!cold[i]->kernel) cold[i]->kernel = channel_->context().MakeKernel(cold[i]->spec);
  });
  for (std::size_t i = 0; i < cold.size(); ++i) {
    const std::optional<Refusal> refusal =
        errors[i] ? Refusal{cold[i]->spec, Refusal::Cause::kBuild, errors[i]} : Vet(*cold[i]);
    if (refusal) failures.push_back(*refusal);
  }
  return failures;
}

// Makes a variant that has been built ready, or says why not.
template <typename Channel>
std::optional<Refusal> BasicQueue<Channel>::Vet(Variant& variant) {
  const auto refusal = [&](Refusal::Cause cause, StatusCode status, const char* what) {
    return Refusal{variant.spec, cause, std::make_exception_ptr(Error(status, variant.spec.Describe() + what))};
  };
  const std::lock_guard lock(variant.mutex);
  if (variant.kernel->IsTooLarge() && Lowered(device())) {
    return refusal(Refusal::Cause::kSize, StatusCode::kOpenCLOutOfResources, " is too large for the device");
  }
  const auto check =
      std::find_if(rare_->checks.begin(), rare_->checks.end(), [&](auto& entry) { return entry.first == &variant; });
  if (check != rare_->checks.end() && !variant.is_ready) {
    try {
      BasicQueue own(channel_->shared_context());
      own.Rarely().on_trial = &variant;
      if (!check->second(own)) {
        return refusal(Refusal::Cause::kWrongResult, StatusCode::kInvalidKernel, " failed its self-check");
      }
    } catch (const Error&) {
      return Refusal{variant.spec, Refusal::Cause::kLaunch, std::current_exception()};
    }
  }
  variant.is_ready = true;
  return std::nullopt;
}

// Returns whether it is news.
template <typename Channel>
bool BasicQueue<Channel>::Note(const Refusal& refusal) {
  if (!Rarely().refusals) rare_->refusals = refusals() != nullptr ? Refusals(*refusals()) : Refusals();
  if (!rare_->refusals->Add(refusal)) return false;
  ++kernels_refused;
  Log("a kernel gives way to another plan: %s", MessageOf(refusal.error).c_str());
  return true;
}

// Empties the list for another plan, or throws the first failure if there can be none. A planner that has a choice
// avoids a kernel once it is known to fail. If it lists one nevertheless, the device's limits are lowered.
template <typename Channel>
void BasicQueue<Channel>::Retreat(const std::vector<Refusal>& failures) {
  constexpr int kMostAttempts = 40;
  Rare& rare = Rarely();
  if (!rare.first_failure) rare.first_failure = failures.front().error;
  if (rare.on_trial != nullptr || ++rare.attempts == kMostAttempts) std::rethrow_exception(rare.first_failure);
  bool is_news = false;
  for (const Refusal& failure : failures) is_news = Note(failure) || is_news;
  if (!is_news) {
    std::optional<DeviceInfo> lowered = Lowered(device());
    if (!lowered) std::rethrow_exception(rare.first_failure);
    rare.device = std::move(lowered);
  }
  lists_->launches.Clear();
  rare.checks.clear();
  all_ready_ = true;
}

}  // namespace twinblast
