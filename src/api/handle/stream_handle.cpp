// A handle on a stream of this back end.
#include <limits>

#include "api/handle/request.hpp"

namespace twinblast::TWINBLAST_BACKEND::entry {
namespace {

class StreamHandle final : public CLBlastHandle_ {
 public:
  explicit StreamHandle(Backend::Stream stream)
      : CLBlastHandle_(std::is_same_v<Backend, clblast::Cuda>, stream), stream_(stream) {}

  // Runs body(queue) as one call.
  template <typename Body>
  void Perform(const Body& body) {
    Ledger ledger(workspace_bytes_, stream_.context().device().buffer_alignment);
    Queue queue(stream_);
    if (measuring_ != nullptr) {
      queue.UseWorkspace({}, *measuring_);
      return body(queue);
    }
    if (has_workspace) queue.UseWorkspace(workspace_, ledger);
    queue.Perform([&] { body(queue); });
  }

  void SetWorkspace(const void* memory, size_t bytes) override {
    constexpr Role kWorkspace = {"workspace", StatusCode::kInvalidValue, StatusCode::kInvalidMemObject,
                                 StatusCode::kInsufficientMemoryTemp};
    Queue queue(stream_);
    const Buffer buffer =
        bytes == 0 ? Buffer() : Call(queue, Element::kInt8).Holding(kWorkspace, MemoryOf(memory), 0, bytes);
    if (buffer.Misalignment() % kWideBytes != 0) {
      Fail(kWorkspace.bad_buffer, "the workspace must start at a multiple of 16 bytes");
    }
    workspace_ = buffer;
    workspace_bytes_ = static_cast<Index>(bytes);
  }

  size_t WorkspaceSize(CLBlastWork work, void* user_data) override {
    Ledger ledger(std::numeric_limits<Index>::max(), stream_.context().device().buffer_alignment);
    const auto restore = [this, before = measuring_](Ledger* /*ledger*/) { measuring_ = before; };
    const std::unique_ptr<Ledger, decltype(restore)> scope(&ledger, restore);
    measuring_ = &ledger;
    if (const CLBlastStatusCode status = work(this, user_data); status != CLBlastSuccess) {
      throw Error(static_cast<StatusCode>(status), LastErrorMessage());
    }
    return ledger.peak();
  }

  void WaitFor(const void* untyped, size_t count) override {
    const auto* events = static_cast<const Backend::Event*>(untyped);
    if (count > 0 && (events == nullptr || std::count(events, events + count, nullptr) > 0)) {
      Fail(StatusCode::kInvalidEventWaitList, "an event is null");
    }
    if (measuring_ == nullptr) stream_.WaitFor(events, count);
  }

  void Record(void* event) override { *static_cast<Backend::Event*>(event) = stream_.Record().release(); }

  void Finish() override { stream_.Finish(); }

 private:
  Stream stream_;
  Buffer workspace_;
  Index workspace_bytes_ = 0;
  // While WorkspaceSize runs, calls are only listed, and borrow from this.
  Ledger* measuring_ = nullptr;
};

}  // namespace

CLBlastHandle NewHandle(void* stream) { return new StreamHandle(static_cast<Backend::Stream>(stream)); }

StatusCode ServeAny(OwnHandle& handle, const Routine& routine, Element element,
                    const std::function<void(const Request&)>& body) {
  return Guarded(routine.name, [&] {
    CheckElement("the data", element, routine.elements);
    static_cast<StreamHandle&>(handle).Perform([&](Queue& queue) {
      std::forward_list<Positions> positions;
      body({queue, positions, element, static_cast<clblast::MathMode>(handle.math_mode)});
    });
  });
}

}  // namespace twinblast::TWINBLAST_BACKEND::entry
