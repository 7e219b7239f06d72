// The functions of clblast/stream_handle.h.
#include "clblast/stream_handle.h"

#include <limits>

#include "api/handle/request.hpp"

namespace clblast {

template <typename B>
struct StreamHandle<B>::State {
  explicit State(Stream handle) : stream(handle) {}

  // Runs body(queue) as one call.
  template <typename Body>
  void Perform(bool has_workspace, const Body& body) {
    Ledger ledger(workspace_bytes, stream.context().device().buffer_alignment);
    Queue queue(stream);
    if (measuring != nullptr) {
      queue.UseWorkspace({}, *measuring);
      return body(queue);
    }
    if (has_workspace) queue.UseWorkspace(workspace, ledger);
    queue.Perform([&] { body(queue); });
  }

  routines::Stream stream;
  Buffer workspace;
  Index workspace_bytes = 0;
  // While Measure runs, calls are only listed, and borrow from this.
  Ledger* measuring = nullptr;
};

template <typename B>
StreamHandle<B>::StreamHandle(Stream stream) noexcept : stream_(stream) {
  Guarded("Handle", [&] { Bound(); });
}

template <typename B>
StreamHandle<B>::~StreamHandle() {
  delete state_;
}

template <typename B>
StreamHandle<B>::StreamHandle(StreamHandle&& other) noexcept
    : stream_(other.stream_),
      state_(std::exchange(other.state_, nullptr)),
      math_mode_(other.math_mode_),
      has_workspace_(std::exchange(other.has_workspace_, false)) {}

template <typename B>
StreamHandle<B>& StreamHandle<B>::operator=(StreamHandle&& other) noexcept {
  std::swap(stream_, other.stream_);
  std::swap(state_, other.state_);
  std::swap(math_mode_, other.math_mode_);
  std::swap(has_workspace_, other.has_workspace_);
  return *this;
}

// What the constructor could not do is tried again, so that each call can say why.
template <typename B>
typename StreamHandle<B>::State& StreamHandle<B>::Bound() {
  if (state_ == nullptr) state_ = new State(stream_);
  return *state_;
}

template <typename B>
StatusCode StreamHandle<B>::SetWorkspace(Location<B, void> memory, size_t bytes) {
  return Guarded("SetWorkspace", [&] {
    constexpr Role kWorkspace = {"workspace", StatusCode::kInvalidValue, StatusCode::kInvalidMemObject,
                                 StatusCode::kInsufficientMemoryTemp};
    State& state = Bound();
    Queue queue(state.stream);
    if (memory.offset != 0) Fail(StatusCode::kInvalidValue, "the offset is %zu; it must be 0", memory.offset);
    const Buffer buffer =
        bytes == 0 ? Buffer()
                   : routines::Call(queue, Element::kInt8).Holding(kWorkspace, MemoryOf(memory.memory), 0, bytes);
    if (buffer.Misalignment() % kWideBytes != 0) {
      Fail(kWorkspace.bad_buffer, "the workspace must start at a multiple of 16 bytes");
    }
    state.workspace = buffer;
    state.workspace_bytes = static_cast<Index>(bytes);
    has_workspace_ = true;
  });
}

template <typename B>
StatusCode StreamHandle<B>::WaitFor(const Event* events, size_t count) {
  return Guarded("WaitFor", [&] {
    if (count > 0 && (events == nullptr || std::count(events, events + count, nullptr) > 0)) {
      Fail(StatusCode::kInvalidEventWaitList, "an event is null");
    }
    if (Bound().measuring == nullptr) state_->stream.WaitFor(events, count);
  });
}

template <typename B>
StatusCode StreamHandle<B>::Record(Event* event) {
  return Guarded("Record", [&] {
    if (event == nullptr) Fail(StatusCode::kInvalidEvent, "event is null; it must point to room for one");
    *event = Bound().stream.Record().release();
  });
}

template <typename B>
StatusCode StreamHandle<B>::Finish() {
  return Guarded("Finish", [&] { Bound().stream.Finish(); });
}

template <typename B>
StatusCode StreamHandle<B>::Measure(const std::function<StatusCode()>& work, size_t& bytes) {
  return Guarded("WorkspaceSize", [&] {
    State& state = Bound();
    Ledger ledger(std::numeric_limits<Index>::max(), state.stream.context().device().buffer_alignment);
    const auto restore = [&state, before = state.measuring](Ledger* /*ledger*/) { state.measuring = before; };
    const std::unique_ptr<Ledger, decltype(restore)> scope(&ledger, restore);
    state.measuring = &ledger;
    if (const StatusCode status = work(); status != StatusCode::kSuccess) throw Error(status, LastErrorMessage());
    bytes = ledger.peak();
  });
}

template class StreamHandle<routines::Backend>;

StatusCode detail::Calls<routines::Backend>::Run(OwnHandle& handle, const Routine& routine, Element element,
                                                 const std::function<void(const Request&)>& body) {
  return Guarded(routine.name, [&] {
    OwnHandle::State& state = handle.Bound();
    CheckElement("the data", element, routine.elements);
    state.Perform(handle.has_workspace_, [&](Queue& queue) {
      std::forward_list<Positions> positions;
      body({queue, positions, element, handle.math_mode_ == MathMode::kTf32});
    });
  });
}

}  // namespace clblast
