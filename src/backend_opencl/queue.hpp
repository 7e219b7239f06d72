// The work of one call on an OpenCL queue. docs/architecture.md gives the interface that both shims keep.
#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>

#include "backend_opencl/stream.hpp"
#include "core/launch/rehearsal.hpp"
#include "core/launch/transfer.hpp"
#include "core/memory/scratch.hpp"

namespace twinblast::opencl_backend {

class Queue;
using Scratch = BasicScratch<Queue, Block, Buffer>;

class Queue {
 public:
  // The caller's queue. Finish gives `event`, if it is not null, an event for all that was launched.
  Queue(const cl_command_queue* queue, cl_event* event);
  explicit Queue(const Rehearsal& rehearsal) : rehearsal_(&rehearsal) {}
  // A handle's call. Given a rehearsal, it launches nothing.
  Queue(Stream& stream, const Rehearsal* rehearsal);
  ~Queue();
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;

  // A queue of the library's own in the same context, which may be waited for.
  Queue Private() const;

  const DeviceInfo& device() const {
    if (smaller_) return *smaller_;
    return context_ ? context_->device() : rehearsal_->device;
  }
  TierHealth& health() { return context_->health(); }
  bool IsRehearsal() const { return rehearsal_ != nullptr; }

  // The bytes from the start of the caller's buffer to its end, or nothing if it is no buffer of this context. The
  // count may stop once it has reached `wanted`.
  std::optional<Index> Capacity(Buffer buffer, Index wanted) const;

  // Runs the body of a call. A device may refuse a kernel that is within its stated limits, and a routine that works in
  // place cannot start again. So the body is rehearsed first, with ever smaller limits until no kernel is refused.
  void Perform(const std::function<void()>& body);

  // Compiles all kernels of the call that is being performed: see core/compile/compile_ahead.hpp. Launch does so when
  // needed.
  void CompileAhead();

  // Runs `groups` groups of the kernel, after all that this object has launched before.
  void Launch(const KernelSpec& spec, Index groups, std::initializer_list<KernelArgument> arguments);

  // Marks the launches that `launch` makes as writing only scratch, so that the call may still start again after them.
  template <typename Launches>
  void IntoScratch(const Launches& launch) {
    const bool before = has_written_;
    launch();
    has_written_ = before;
  }

  // Borrow then takes its memory from `workspace`, by way of `ledger`.
  void UseWorkspace(Buffer workspace, Ledger& ledger) {
    workspace_ = workspace;
    ledger_ = &ledger;
  }
  Buffer workspace() const { return workspace_; }
  Index workspace_bytes() const { return ledger_ != nullptr ? ledger_->memory_bytes() : 0; }

  // Whether an OverlapGuard watches the call, so that the routines which it calls in turn need none.
  bool& is_guarded() { return is_guarded_; }

  // Uninitialised memory, for launches made while the result lives.
  Scratch Borrow(Index bytes);

  // The same, holding a copy of host memory, which may be freed on return.
  Scratch Upload(const void* contents, Index bytes);

  // Only enqueues, so the host's memory must last until the copy is done.
  void Copy(Buffer buffer, const Transfer& transfer);

  // Waits, so it is for private queues only.
  void Download(Buffer buffer, void* destination, Index bytes);

  // Ends the call.
  void Finish();

 private:
  friend Scratch;
  Queue(std::shared_ptr<Context> context, Owned<cl_command_queue> own);

  // Calls enqueue(the number of events to wait for, their list, where to put the new event).
  template <typename Enqueue>
  void InOrder(const Enqueue& enqueue);

  bool CanShrink() const;

  ScratchPool<Block>& pool() { return stream_ != nullptr ? stream_->scratch_ : context_->scratch(); }
  void Return(std::unique_ptr<Block> block);
  // Makes all further launches wait for `event` too.
  void WaitFor(Owned<cl_event> event);

  const Rehearsal* rehearsal_ = nullptr;
  const std::function<void()>* unforeseen_ = nullptr;  // The body being performed, until CompileAhead has run.
  std::shared_ptr<Context> context_;
  std::optional<DeviceInfo> smaller_;
  bool has_written_ = false;
  Stream* stream_ = nullptr;
  Buffer workspace_;
  Ledger* ledger_ = nullptr;
  bool is_guarded_ = false;
  Owned<cl_command_queue> own_;
  cl_command_queue queue_ = nullptr;
  cl_event* event_ = nullptr;
  bool out_of_order_ = false;
  // The event of the latest launch, kept only where the queue is out of order or the caller wants one.
  Owned<cl_event> last_;
};

// A rehearsal that compiles each kernel into the binary cache.
Rehearsal CompilingFor(DeviceId device);

}  // namespace twinblast::opencl_backend
