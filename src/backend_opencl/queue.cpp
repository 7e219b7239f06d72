#include "backend_opencl/queue.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/compile/compile_ahead.hpp"
#include "core/statistics.hpp"

namespace twinblast::opencl_backend {

Queue::Queue(const cl_command_queue* queue, cl_event* event) : event_(event) {
  if (queue == nullptr) Fail(StatusCode::kInvalidCommandQueue, "queue is null; it must point to a command queue");
  queue_ = *queue;
  QueueFacts facts(queue_);
  out_of_order_ = facts.out_of_order;
  context_ = std::move(facts.context);
}

Queue::Queue(Stream& stream, const Rehearsal* rehearsal)
    : rehearsal_(rehearsal),
      context_(stream.facts_.context),
      stream_(&stream),
      queue_(stream.handle()),
      out_of_order_(stream.facts_.out_of_order),
      last_(std::move(stream.last_)) {}

Queue::~Queue() {
  if (stream_ != nullptr) stream_->last_ = std::move(last_);
}

Queue::Queue(std::shared_ptr<Context> context, Owned<cl_command_queue> own)
    : context_(std::move(context)), own_(std::move(own)), queue_(own_.get()) {}

Queue Queue::Private() const { return {context_, NewQueue(*context_)}; }

std::optional<Index> Queue::Capacity(Buffer buffer, Index /*wanted*/) const {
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
void Queue::InOrder(const Enqueue& enqueue) {
  cl_event after = out_of_order_ ? last_.get() : nullptr;
  cl_event event = nullptr;
  enqueue(after != nullptr ? 1 : 0, after != nullptr ? &after : nullptr,
          out_of_order_ || event_ != nullptr ? &event : nullptr);
  last_.reset(event);
  has_written_ = true;
}

void Queue::Launch(const KernelSpec& spec, Index groups, std::initializer_list<KernelArgument> arguments) {
  WithScalarsPlaced<Buffer>(spec, arguments, [&](const KernelSpec& variant, KernelArguments placed) {
    if (IsRehearsal()) return rehearsal_->visit(variant);
    Kernel* const loaded = context_->LoadedKernel(variant);
    if (loaded == nullptr) CompileAhead();
    Kernel& kernel = loaded != nullptr ? *loaded : context_->KernelFor(variant);
    InOrder([&](auto... events) { kernel.Enqueue(queue_, groups, placed, events...); });
  });
}

void Queue::Perform(const std::function<void()>& body) {
  // NVIDIA's compiler is given the limits that the launch needs.
  if (IsRehearsal() || device().nvidia_sm != 0) {
    unforeseen_ = &body;
    body();
    unforeseen_ = nullptr;
    return;
  }
  const Rehearsal probe = {{}, [this](const KernelSpec& spec) {
                             const Kernel& kernel = context_->KernelFor(spec);
                             if (kernel.is_refused() && CanShrink())
                               throw Refusal(StatusCode::kOpenCLOutOfResources, "");
                           }};
  while (true) {
    try {
      rehearsal_ = &probe;
      body();
      rehearsal_ = nullptr;
      return body();
    } catch (const Refusal&) {
      if (has_written_ || !CanShrink()) throw;
      ++launches_refused;
      smaller_ = DeviceInfo(device());
      const auto halved = [](int limit, int least) { return std::max(limit / 2, std::min(limit, least)); };
      smaller_->max_group_size = halved(PlainGroupSize(*smaller_), kLeastGroupSize);
      smaller_->local_bytes = halved(smaller_->local_bytes, kLeastLocalBytes);
    }
  }
}

void Queue::CompileAhead() {
  if (unforeseen_ == nullptr) return;
  Ledger* const ledger = std::exchange(ledger_, nullptr);
  const std::vector<KernelSpec> kernels = ForeseeKernels(*std::exchange(unforeseen_, nullptr), rehearsal_);
  ledger_ = ledger;
  if (kernels.size() > 1) CompileTogether(kernels, [&](const KernelSpec& spec) { context_->KernelFor(spec); });
}

bool Queue::CanShrink() const {
  return device().max_group_size > kLeastGroupSize || device().local_bytes > kLeastLocalBytes;
}

void Queue::Copy(Buffer buffer, const Transfer& transfer) {
  if (IsRehearsal()) return;
  using Sizes = std::array<size_t, 3>;
  const size_t start = transfer.start;
  const size_t pitch = transfer.pitch;
  // NVIDIA's driver wants a whole pitch after a rectangle's last line, so that line is copied on its own.
  const size_t lines = transfer.IsOneRun() ? 0 : transfer.lines - 1;
  const auto copy = [&](auto run, auto rectangle) {
    const Sizes region = {static_cast<size_t>(transfer.width), lines, 1};
    if (lines > 0) {
      InOrder([&](auto... events) {
        Check(rectangle(queue_, buffer.handle(), CL_FALSE, Sizes{start % pitch, start / pitch}.data(), Sizes{}.data(),
                        region.data(), pitch, 0, transfer.host_pitch, 0, transfer.host, events...),
              "copying");
      });
    }
    InOrder([&](auto... events) {
      Check(run(queue_, buffer.handle(), CL_FALSE, start + lines * pitch, transfer.width * (transfer.lines - lines),
                static_cast<char*>(transfer.host) + lines * transfer.host_pitch, events...),
            "copying");
    });
  };
  if (transfer.to_host) return copy(Driver().clEnqueueReadBuffer, Driver().clEnqueueReadBufferRect);
  copy(Driver().clEnqueueWriteBuffer, Driver().clEnqueueWriteBufferRect);
}

Scratch Queue::Borrow(Index bytes) {
  if (bytes == 0) return {};
  if (ledger_ != nullptr) {
    Ledger::Loan loan = ledger_->Lend(bytes);
    if (IsRehearsal()) return {Buffer(), std::move(loan)};
    auto part = std::make_unique<Block>(workspace_, loan.start(), bytes);
    return {this, std::move(part), std::move(loan)};
  }
  if (IsRehearsal()) return {};
  // The lane is the queue's address. A queue is deleted only once its commands have finished, so a later queue at the
  // same address may safely inherit the blocks.
  std::unique_ptr<Block> block = pool().Take(queue_, bytes);
  if (!block) {
    const Index size = std::clamp(device().max_allocation_bytes, bytes, ScratchPool<Block>::AllocationSize(bytes));
    block = std::make_unique<Block>(context_->handle(), size, nullptr, own_ ? nullptr : queue_);
  }
  if (block->last_use() && out_of_order_) WaitFor(std::move(block->last_use()));
  return {this, std::move(block)};
}

Scratch Queue::Upload(const void* contents, Index bytes) {
  if (IsRehearsal()) return {};
  return {this, std::make_unique<Block>(context_->handle(), bytes, contents, nullptr)};
}

void Queue::Return(std::unique_ptr<Block> block) {
  if (block->lane() == nullptr) return;
  if (out_of_order_ && last_) Driver().clRetainEvent(last_.get());
  block->last_use().reset(out_of_order_ ? last_.get() : nullptr);
  pool().Give(std::move(block));
}

void Queue::WaitFor(Owned<cl_event> event) {
  if (last_ && last_ != event) {
    const std::array<cl_event, 2> both = {last_.get(), event.get()};
    cl_event joined = nullptr;
    Check(Driver().clEnqueueMarkerWithWaitList(queue_, both.size(), both.data(), &joined), "ordering the launches");
    event.reset(joined);
  }
  last_ = std::move(event);
}

void Queue::Download(Buffer buffer, void* destination, Index bytes) {
  Check(Driver().clEnqueueReadBuffer(queue_, buffer.handle(), CL_TRUE, 0, bytes, destination, 0, nullptr, nullptr),
        "reading a buffer");
}

void Queue::Finish() {
  if (event_ == nullptr) return;
  if (last_) {
    *event_ = last_.release();
  } else {
    Check(Driver().clEnqueueMarkerWithWaitList(queue_, 0, nullptr, event_), "enqueueing a marker");
  }
}

Rehearsal CompilingFor(DeviceId device) {
  const std::shared_ptr<Context> context = Context::Private(device);
  return {context->device(), [context](const KernelSpec& spec) { context->KernelFor(spec); }};
}

}  // namespace twinblast::opencl_backend
