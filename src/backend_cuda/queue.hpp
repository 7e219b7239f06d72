// The work of one call on a CUDA stream. backend_opencl/queue.hpp documents the interface that both shims keep.
#pragma once

#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>

#include "backend_cuda/stream.hpp"
#include "core/launch/rehearsal.hpp"
#include "core/launch/transfer.hpp"
#include "core/memory/scratch.hpp"

namespace twinblast::cuda_backend {

class Queue;
using Scratch = BasicScratch<Queue, Block, Buffer>;

// Its context is current while it lives.
class Queue {
 public:
  // On the context's default stream.
  Queue(CUcontext context, CUdevice device);
  Queue(Stream& stream, const Rehearsal* rehearsal);
  explicit Queue(const Rehearsal& rehearsal) : rehearsal_(&rehearsal) {}

  Queue Private() const { return Queue(context_); }

  const DeviceInfo& device() const { return context_ ? context_->device() : rehearsal_->device; }
  TierHealth& health() { return context_->health(); }
  void Perform(const std::function<void()>& body);
  void CompileAhead();
  template <typename Launches>
  void IntoScratch(const Launches& launch) {
    launch();
  }
  bool IsRehearsal() const { return rehearsal_ != nullptr; }

  std::optional<Index> Capacity(Buffer buffer, Index wanted) const;
  void Launch(const KernelSpec& spec, Index groups, std::initializer_list<KernelArgument> arguments);
  void UseWorkspace(Buffer workspace, Ledger& ledger) {
    workspace_ = workspace;
    ledger_ = &ledger;
  }
  Buffer workspace() const { return workspace_; }
  Index workspace_bytes() const { return ledger_ != nullptr ? ledger_->memory_bytes() : 0; }
  bool& is_guarded() { return is_guarded_; }
  Scratch Borrow(Index bytes);
  Scratch Upload(const void* contents, Index bytes);
  void Copy(Buffer buffer, const Transfer& transfer);
  void Download(Buffer buffer, void* destination, Index bytes);

  // Waits for the work.
  void Finish();

 private:
  friend Scratch;
  explicit Queue(const std::shared_ptr<Context>& context);

  void Return(std::unique_ptr<Block> block);

  const Rehearsal* rehearsal_ = nullptr;
  const std::function<void()>* unforeseen_ = nullptr;  // The body being performed, until CompileAhead has run.
  std::optional<CurrentContext> current_;
  std::shared_ptr<Context> context_;
  Stream* handle_ = nullptr;
  std::optional<Stream> private_;
  CUstream stream_ = CU_STREAM_LEGACY;
  bool capturing_ = false;
  Buffer workspace_;
  Ledger* ledger_ = nullptr;
  bool is_guarded_ = false;
};

// A rehearsal that compiles each kernel into the binary cache.
Rehearsal CompilingFor(DeviceId device);

}  // namespace twinblast::cuda_backend
