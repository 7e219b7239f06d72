// One call's way to an OpenCL queue. backend_cuda/channel.hpp has the same members.
#pragma once

#include <memory>
#include <optional>

#include "backend_opencl/stream.hpp"
#include "core/launch/tensor_map.hpp"
#include "core/launch/transfer.hpp"

namespace twinblast::opencl_backend {

class Channel {
 public:
  using Buffer = opencl_backend::Buffer;
  using Block = opencl_backend::Block;
  using Kernel = opencl_backend::Kernel;

  // The caller's queue. Finish gives `event`, if it is not null, an event for all that was enqueued.
  Channel(const cl_command_queue* queue, cl_event* event);
  // A handle's.
  explicit Channel(Stream& stream);
  // A private one, which may be waited for.
  explicit Channel(std::shared_ptr<Context> context);
  ~Channel();
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;

  Context& context() const { return *context_; }
  const std::shared_ptr<Context>& shared_context() const { return context_; }

  std::optional<Index> Capacity(Buffer buffer, Index wanted) const;

  // A block that work enqueued from now on may use. Every block is given back once that work has been enqueued.
  std::unique_ptr<Block> Take(Index bytes);
  // One that starts as a copy of host memory. A shim that cannot make such has Upload instead, which enqueues the copy.
  static constexpr bool kFillsNewBlocks = true;
  std::unique_ptr<Block> NewFilled(const void* contents, Index bytes) const;
  void Give(std::unique_ptr<Block> block);

  // Some bytes of the caller's buffer, as a buffer. If that takes a Block, `hold` keeps it and returns its buffer.
  template <typename Hold>
  static Buffer PartOf(Buffer whole, Index start, Index bytes, const Hold& hold) {
    return hold(std::make_unique<Block>(whole, start, bytes));
  }

  // These enqueue, each after the one before.
  void Launch(Kernel& kernel, Grid grid, KernelArguments arguments);
  // Throws, since a cl_mem has no address on the host.
  static TensorMap Encode(Buffer buffer, const Tensor& tensor);
  void Copy(cl_mem memory, const Transfer& transfer);

  void Finish();

 private:
  // Calls enqueue(the number of events to wait for, their list, where to put the new event).
  template <typename Enqueue>
  void InOrder(const Enqueue& enqueue);

  ScratchPool<Block>& pool() { return stream_ != nullptr ? stream_->scratch_ : context_->scratch(); }
  // Makes all further work wait for `event` too.
  void WaitFor(Owned<cl_event> event);

  std::shared_ptr<Context> context_;
  Stream* stream_ = nullptr;
  Owned<cl_command_queue> own_;
  cl_command_queue queue_ = nullptr;
  cl_event* event_ = nullptr;
  bool out_of_order_ = false;
  // The event of the latest work, kept only where the queue is out of order or the caller wants one.
  Owned<cl_event> last_;
};

}  // namespace twinblast::opencl_backend
