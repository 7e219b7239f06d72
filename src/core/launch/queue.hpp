// One call, as the routines see it. A routine does not launch: it lists its launches, copies and scratch. Running a
// call, sizing its workspace and compiling ahead of it all read that list.
#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "core/compile/kernel_cache.hpp"
#include "core/device_info.hpp"
#include "core/launch/launch_list.hpp"
#include "core/launch/tensor_map.hpp"
#include "core/memory/scratch.hpp"

namespace twinblast {

// Channel is a shim's way to one queue or stream: backend_opencl/channel.hpp documents it.
template <typename Channel>
class BasicQueue {
 public:
  using Buffer = typename Channel::Buffer;
  using Block = typename Channel::Block;
  using Variant = KernelVariant<typename Channel::Kernel>;
  using Scratch = BasicScratch<Block, Buffer>;
  // Runs a kernel on a small problem, on the private queue that it is given, and returns whether the result is right.
  using SelfCheck = std::function<bool(BasicQueue&)>;

  // With no device behind it. Its scratch is null, and its list cannot be submitted.
  explicit BasicQueue(const DeviceInfo& device);
  // With the channel that these arguments make.
  template <typename... Arguments, typename = std::enable_if_t<std::is_constructible_v<Channel, Arguments...>>>
  explicit BasicQueue(Arguments&&... arguments) : channel_(std::in_place, std::forward<Arguments>(arguments)...) {
    Begin();
  }
  ~BasicQueue();
  BasicQueue(const BasicQueue&) = delete;
  BasicQueue& operator=(const BasicQueue&) = delete;

  // What to plan for: the device, and the variants that it has refused, or null.
  const DeviceInfo& device() const { return rare_ && rare_->device ? *rare_->device : channel_->context().device(); }
  const Refusals* refusals() const { return rare_ && rare_->refusals ? &*rare_->refusals : kernels_->refusals(); }

  // The bytes from the start of the caller's buffer to its end, or nothing if it is no buffer of this context. The
  // count may stop once it has reached `wanted`.
  std::optional<Index> Capacity(Buffer buffer, Index wanted) const { return channel_->Capacity(buffer, wanted); }

  // Lists the kernel, to run after all that has been listed before.
  Variant& Launch(const KernelSpec& spec, Grid grid, std::initializer_list<KernelArgument> arguments);

  // Only where the device has_host_maps.
  TensorMap Encode(Buffer buffer, const Tensor& tensor) const {
    return channel_ && !buffer.IsNull() ? Channel::Encode(buffer, tensor) : TensorMap();
  }

  // The variant is not used in this context until it has passed the check.
  template <typename Check>
  void RequireSelfCheck(Variant& variant, const Check& check) {
    if (!variant.is_ready) Rarely().checks.emplace_back(&variant, check);
  }

  // Marks what `list` lists as writing only scratch.
  template <typename List>
  void IntoScratch(const List& list) {
    const bool before = std::exchange(into_scratch_, true);
    list();
    into_scratch_ = before;
  }

  // Borrow then takes its memory from `workspace`, by way of `ledger`. With a null workspace it only counts.
  void UseWorkspace(Buffer workspace, Ledger& ledger) {
    workspace_ = workspace;
    ledger_ = &ledger;
  }
  Buffer workspace() const { return workspace_; }
  Index workspace_bytes() const { return ledger_ != nullptr ? ledger_->memory_bytes() : 0; }
  // The most that Borrow could give, as far as that is known.
  Index room() const { return workspace_bytes() != 0 ? ledger_->room() : std::numeric_limits<Index>::max(); }

  // Whether an OverlapGuard watches the call, so that the routines which it calls in turn need none.
  bool& is_guarded() { return is_guarded_; }

  // Uninitialised memory.
  Scratch Borrow(Index bytes);
  // The same, holding a copy of host memory, which may be freed on return.
  Scratch Upload(const void* contents, Index bytes);
  // The host's memory must last until the copy is done.
  void Copy(Buffer buffer, const Transfer& transfer);

  // Has `plan` list the call, and enqueues the list. Nothing is enqueued until all of its kernels have been built and
  // checked. Only where one of them cannot be used is the call planned again, around that kernel.
  template <typename Plan>
  void Perform(const Plan& plan) {
    do {
      plan();
    } while (!Submit());
  }

  // The distinct kernels that have been listed.
  std::vector<KernelSpec> Kernels() const;

  // Ends the call, whose loans have ended: gives the caller's event (OpenCL), or waits (CUDA, and a private queue).
  void Finish();

 private:
  // Each thread keeps these between calls, for their capacity.
  struct Lists {
    LaunchList<Variant> launches;
    typename Scratch::Blocks blocks;
  };

  // What a warm call does without.
  struct Rare {
    std::optional<DeviceInfo> device;
    KernelCache<typename Channel::Kernel> unloaded;  // Names the variants of a queue with no device.
    std::vector<std::pair<Variant*, SelfCheck>> checks;
    // The context's and this call's. If the call fails, its own are forgotten, since their cause may pass.
    std::optional<Refusals> refusals;
    std::exception_ptr first_failure;
    int attempts = 0;
    // On a private queue, the one kernel that it may run.
    Variant* on_trial = nullptr;
  };

  void Begin();
  Rare& Rarely();
  Buffer Hold(std::unique_ptr<Block> block);
  void GiveBlocksBack();
  void Move(const typename LaunchList<Variant>::Step& step, KernelArguments arguments);

  // Returns false if the call must be planned again.
  bool Submit();
  std::vector<Refusal> Prepare();
  std::optional<Refusal> Vet(Variant& variant);
  bool Note(const Refusal& refusal);
  void Retreat(const std::vector<Refusal>& failures);

  std::optional<Channel> channel_;
  KernelCache<typename Channel::Kernel>* kernels_ = nullptr;
  std::unique_ptr<Lists> lists_;
  std::unique_ptr<Rare> rare_;
  Buffer workspace_;
  Ledger* ledger_ = nullptr;
  bool all_ready_ = true;
  bool into_scratch_ = false;
  bool is_guarded_ = false;
};

}  // namespace twinblast
