#include "backend_opencl/channel.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace twinblast::opencl_backend {

Channel::Channel(const cl_command_queue* queue, cl_event* event) : event_(event) {
  if (queue == nullptr) Fail(StatusCode::kInvalidCommandQueue, "queue is null; it must point to a command queue");
  queue_ = *queue;
  QueueFacts facts(queue_);
  out_of_order_ = facts.out_of_order;
  context_ = std::move(facts.context);
}

Channel::Channel(Stream& stream)
    : context_(stream.facts_.context),
      stream_(&stream),
      queue_(stream.handle()),
      out_of_order_(stream.facts_.out_of_order),
      last_(std::move(stream.last_)) {}

Channel::Channel(std::shared_ptr<Context> context)
    : context_(std::move(context)), own_(NewQueue(*context_)), queue_(own_.get()) {}

Channel::~Channel() {
  if (stream_ != nullptr) stream_->last_ = std::move(last_);
}

std::optional<Index> Channel::Capacity(Buffer buffer, Index /*wanted*/) const {
  size_t bytes = 0;
  cl_context context = nullptr;
  const auto getter = Driver().clGetMemObjectInfo;
  if (!ReadInfo(getter, buffer.handle(), CL_MEM_SIZE, bytes) ||
      !ReadInfo(getter, buffer.handle(), CL_MEM_CONTEXT, context) || context != context_->handle()) {
    return std::nullopt;
  }
  return static_cast<Index>(bytes);
}

template <typename Enqueue>
void Channel::InOrder(const Enqueue& enqueue) {
  cl_event after = out_of_order_ ? last_.get() : nullptr;
  cl_event event = nullptr;
  enqueue(after != nullptr ? 1 : 0, after != nullptr ? &after : nullptr,
          out_of_order_ || event_ != nullptr ? &event : nullptr);
  last_.reset(event);
}

TensorMap Channel::Encode(Buffer /*buffer*/, const Tensor& /*tensor*/) {
  Fail(StatusCode::kUnexpectedError, "OpenCL has no tensor maps on the host");
}

void Channel::Launch(Kernel& kernel, Grid grid, KernelArguments arguments) {
  InOrder([&](auto... events) { kernel.Enqueue(queue_, grid.groups, arguments, events...); });
}

void Channel::Copy(cl_mem memory, const Transfer& transfer) {
  using Sizes = std::array<size_t, 3>;
  const size_t start = transfer.start;
  const size_t pitch = transfer.pitch;
  // NVIDIA's driver wants a whole pitch after a rectangle's last line, so that line is copied on its own.
  const size_t lines = transfer.IsOneRun() ? 0 : transfer.lines - 1;
  const auto copy = [&](auto run, auto rectangle) {
    const Sizes region = {static_cast<size_t>(transfer.width), lines, 1};
    if (lines > 0) {
      InOrder([&](auto... events) {
        Check(rectangle(queue_, memory, CL_FALSE, Sizes{start % pitch, start / pitch}.data(), Sizes{}.data(),
                        region.data(), pitch, 0, transfer.host_pitch, 0, transfer.host, events...),
              "copying");
      });
    }
    InOrder([&](auto... events) {
      Check(run(queue_, memory, CL_FALSE, start + lines * pitch, transfer.width * (transfer.lines - lines),
                static_cast<char*>(transfer.host) + lines * transfer.host_pitch, events...),
            "copying");
    });
  };
  if (transfer.to_host) return copy(Driver().clEnqueueReadBuffer, Driver().clEnqueueReadBufferRect);
  copy(Driver().clEnqueueWriteBuffer, Driver().clEnqueueWriteBufferRect);
}

std::unique_ptr<Block> Channel::Take(Index bytes) {
  // The lane is the queue's address. A queue is deleted only once its commands have finished, so a later queue at the
  // same address may safely inherit the blocks.
  std::unique_ptr<Block> block = own_ ? nullptr : pool().Take(queue_, bytes);
  if (!block) {
    context_->TrimOthers();
    const Index size =
        std::max(std::min(context_->device().max_allocation_bytes, ScratchPool<Block>::AllocationSize(bytes)), bytes);
    block = std::make_unique<Block>(context_->handle(), size, nullptr, own_ ? nullptr : queue_);
  }
  if (block->last_use() && out_of_order_) WaitFor(std::move(block->last_use()));
  return block;
}

std::unique_ptr<Block> Channel::NewFilled(const void* contents, Index bytes) const {
  return std::make_unique<Block>(context_->handle(), bytes, contents, nullptr);
}

void Channel::Give(std::unique_ptr<Block> block) {
  if (block->lane() == nullptr) return;
  if (out_of_order_ && last_) Driver().clRetainEvent(last_.get());
  block->last_use().reset(out_of_order_ ? last_.get() : nullptr);
  pool().Give(std::move(block));
}

void Channel::WaitFor(Owned<cl_event> event) {
  if (last_ && last_ != event) {
    const std::array<cl_event, 2> both = {last_.get(), event.get()};
    cl_event joined = nullptr;
    Check(Driver().clEnqueueMarkerWithWaitList(queue_, both.size(), both.data(), &joined), "ordering the launches");
    event.reset(joined);
  }
  last_ = std::move(event);
}

void Channel::Finish() {
  if (own_) Check(Driver().clFinish(queue_), "running the kernels");
  if (event_ == nullptr) return;
  if (last_) {
    *event_ = last_.release();
  } else {
    Check(Driver().clEnqueueMarkerWithWaitList(queue_, 0, nullptr, event_), "enqueueing a marker");
  }
}

}  // namespace twinblast::opencl_backend
