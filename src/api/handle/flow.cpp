// Runs a flow's tasks on streams of this back end.
#include "api/common/flow.hpp"

#include <deque>

#include "api/handle/request.hpp"

namespace twinblast::TWINBLAST_BACKEND::entry {
namespace {

constexpr size_t kMostLanes = 32;

struct Lane {
  explicit Lane(const Stream& beside) : stream(beside.Beside()), handle(NewHandle(stream->handle())) {}

  std::unique_ptr<Stream> stream;
  std::unique_ptr<CLBlastHandle_> handle;
};

void WaitFor(Stream& stream, const Event& event) {
  const auto handle = event.get();
  stream.WaitFor(&handle, 1);
}

class Flow final : public CLBlastFlow_ {
 public:
  explicit Flow(void* context) : context_(context) {}

  void Run(void* stream) override {
    if (steps.empty()) {
      steps = graph.Schedule(kMostLanes);
      replay_.Forget();
    }
    Stream target(static_cast<Backend::Stream>(stream));
    if (target.context().handle() != context_) {
      Fail(StatusCode::kInvalidCommandQueue, "the stream is not of the flow's context");
    }
    if (!lanes_.empty() && lanes_.front().stream->context().device_id() != target.context().device_id()) lanes_.clear();
    replay_.Run(target, [&](Stream& origin) { Enqueue(origin); });
  }

 private:
  void RunTask(size_t task, CLBlastHandle_& handle) {
    handle.math_mode = CLBlastMathModeExact;
    handle.has_workspace = false;
    ForgetLastError();
    if (const CLBlastStatusCode status = work[task].function(&handle, work[task].user_data); status != CLBlastSuccess) {
      Fail(static_cast<StatusCode>(status), "\"%s\" failed: %s", graph.Name(task).c_str(), LastErrorMessage());
    }
  }

  // Forks from `origin` into the lanes and joins it again, also where a task fails.
  void Enqueue(Stream& origin) {
    const Event start = origin.Record();
    std::vector<Event> ends(work.size());
    size_t forked = 0;
    std::exception_ptr failure;
    try {
      for (const auto [task, number] : steps) {
        if (number == lanes_.size()) lanes_.emplace_back(origin);
        Lane& lane = lanes_[number];
        if (number == forked) WaitFor(*lanes_[forked++].stream, start);
        for (const size_t earlier : graph.Predecessors(task)) WaitFor(*lane.stream, ends[earlier]);
        RunTask(task, *lane.handle);
        ends[task] = lane.stream->Record();
      }
    } catch (...) {
      failure = std::current_exception();
    }
    for (size_t number = 0; number < forked; ++number) WaitFor(origin, lanes_[number].stream->Record());
    if (failure) std::rethrow_exception(failure);
  }

  void* context_;
  std::deque<Lane> lanes_;
  Replay replay_;
};

}  // namespace

CLBlastFlow NewFlow(void* context) { return new Flow(context); }

}  // namespace twinblast::TWINBLAST_BACKEND::entry
