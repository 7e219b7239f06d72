// The functions of clblast/flow.h.
#include "clblast/flow.h"

#include <deque>

#include "api/call.hpp"
#include "core/launch/task_graph.hpp"

namespace clblast {
namespace {

constexpr size_t kMostLanes = 32;

struct Lane {
  explicit Lane(const Stream& beside) : stream(beside.Beside()), handle(stream->handle()) {}

  std::unique_ptr<Stream> stream;
  Handle<routines::Backend> handle;
};

void WaitFor(Stream& stream, const Event& event) {
  const auto handle = event.get();
  stream.WaitFor(&handle, 1);
}

}  // namespace

template <typename B>
struct [[gnu::visibility("hidden")]] Flow<B>::State {
  void RunTask(size_t task, Lane & lane) {
    lane.handle.SetMathMode(MathMode::kExact);
    lane.handle.ResetWorkspace();
    ForgetLastError();
    if (const StatusCode status = work[task](lane.handle); status != StatusCode::kSuccess) {
      Fail(status, "\"%s\" failed: %s", graph.Name(task).c_str(), LastErrorMessage());
    }
  }

  // Forks from `origin` into the lanes and joins it again, also where a task fails.
  void Enqueue(Stream & origin) {
    const Event start = origin.Record();
    std::vector<Event> ends(work.size());
    size_t forked = 0;
    std::exception_ptr failure;
    try {
      for (const auto [task, number] : steps) {
        if (number == lanes.size()) lanes.emplace_back(origin);
        Lane& lane = lanes[number];
        if (number == forked) WaitFor(*lanes[forked++].stream, start);
        for (const size_t earlier : graph.Predecessors(task)) WaitFor(*lane.stream, ends[earlier]);
        RunTask(task, lane);
        ends[task] = lane.stream->Record();
      }
    } catch (...) {
      failure = std::current_exception();
    }
    for (size_t number = 0; number < forked; ++number) WaitFor(origin, lanes[number].stream->Record());
    if (failure) std::rethrow_exception(failure);
  }

  typename B::Context context;
  TaskGraph graph;
  std::vector<std::function<StatusCode(Handle<B>&)>> work;
  bool joins_other_flow = false;
  // Empty after a change.
  std::vector<TaskGraph::Step> steps;
  std::deque<Lane> lanes;
  Replay replay;
};

template <typename B>
Flow<B>::Flow(typename B::Context context) : state_(new State) {
  state_->context = context;
}

template <typename B>
Flow<B>::~Flow() {
  delete state_;
}

template <typename B>
typename Flow<B>::Task Flow<B>::AddTask(std::string name, std::function<StatusCode(Handle<B>&)> work) {
  state_->steps.clear();
  state_->work.push_back(std::move(work));
  return {this, state_->graph.Add(std::move(name))};
}

template <typename B>
void Flow<B>::Join(const Task& earlier, const Task& later) {
  state_->steps.clear();
  if (earlier.flow_ == later.flow_) return state_->graph.Join(earlier.number_, later.number_);
  state_->joins_other_flow = true;
}

template <typename B>
StatusCode Flow<B>::Run(typename B::Stream stream) {
  return Guarded("Flow::Run", [&] {
    State& state = *state_;
    if (state.joins_other_flow) Fail(StatusCode::kInvalidValue, "a task was joined to one of another flow");
    if (state.steps.empty()) {
      state.steps = state.graph.Schedule(kMostLanes);
      state.replay.Forget();
    }
    Stream target(stream);
    if (target.context().handle() != state.context) {
      Fail(StatusCode::kInvalidCommandQueue, "the stream is not of the flow's context");
    }
    if (!state.lanes.empty() && state.lanes.front().stream->context().device_id() != target.context().device_id()) {
      state.lanes.clear();
    }
    state.replay.Run(target, [&](Stream& origin) { state.Enqueue(origin); });
  });
}

template <typename B>
std::string Flow<B>::Graphviz() const {
  return state_->graph.Graphviz();
}

template class Flow<routines::Backend>;

}  // namespace clblast
