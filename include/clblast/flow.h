// A graph of tasks that is built once and run many times.
#ifndef CLBLAST_FLOW_H_
#define CLBLAST_FLOW_H_

#include <forward_list>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>

#include "handle.h"

namespace clblast {

/// Tasks that no path joins may run side by side. One thread uses a flow at a time.
template <typename Backend>
class Flow {
 public:
  /// Valid as long as its flow.
  class Task {
   public:
    /// This task ends before those start.
    template <typename... Tasks>
    const Task& Precede(const Tasks&... later) const {
      (flow_->Join(*this, later), ...);
      return *this;
    }

    /// This task starts after those end.
    template <typename... Tasks>
    const Task& Succeed(const Tasks&... earlier) const {
      (flow_->Join(earlier, *this), ...);
      return *this;
    }

   private:
    friend class Flow;
    Task(Flow* flow, std::size_t number) : flow_(flow), number_(number) {}

    Flow* flow_;
    std::size_t number_;
  };

  explicit Flow(typename Backend::Context context) { Require(Backend::CreateFlow(context, &flow_)); }
  ~Flow() { CLBlastDestroyFlow(flow_); }
  Flow(const Flow&) = delete;
  Flow& operator=(const Flow&) = delete;

  /// `work(handle)` enqueues calls, or the caller's own work on handle.stream(), and returns a StatusCode or nothing.
  /// It must enqueue the same each time: CUDA calls it when it captures the flow, and OpenCL at every run.
  template <typename Work>
  Task Add(const std::string& name, Work work) {
    return AddTask(name, [work = std::move(work)](Handle<Backend>& handle) mutable {
      if constexpr (std::is_void_v<decltype(work(handle))>) {
        work(handle);
        return StatusCode::kSuccess;
      } else {
        return work(handle);
      }
    });
  }
  template <typename Work>
  Task Add(Work work) {
    return Add("", std::move(work));
  }

  /// Enqueues the flow after the stream's earlier work and after its own last run; the stream's later work follows it.
  /// A cycle is kInvalidValue. A task that fails ends the run with its status.
  StatusCode Run(typename Backend::Stream stream) { return static_cast<StatusCode>(CLBlastRunFlow(flow_, stream)); }

  /// The graph in Graphviz's language.
  std::string Graphviz() const {
    const char* text = nullptr;
    Require(CLBlastFlowGraphviz(flow_, &text));
    return text;
  }

 private:
  using AnyWork = std::function<StatusCode(Handle<Backend>&)>;

  // For what fails only when the host's memory runs out, or in a build that lacks the back end.
  static void Require(CLBlastStatusCode status) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    if (status != CLBlastSuccess) throw std::runtime_error(CLBlastLastError());
#else
    if (status != CLBlastSuccess) std::abort();
#endif
  }

  Task AddTask(const std::string& name, AnyWork work) {
    const CLBlastWork enter = [](CLBlastHandle lent, void* data) {
      Handle<Backend> handle(*lent);
      return static_cast<CLBlastStatusCode>((*static_cast<AnyWork*>(data))(handle));
    };
    std::size_t number = 0;
    Require(CLBlastAddTask(flow_, name.c_str(), enter, &work_.emplace_front(std::move(work)), &number));
    return {this, number};
  }

  void Join(const Task& earlier, const Task& later) {
    CLBlastPrecede(flow_, earlier.flow_ == later.flow_ ? earlier.number_ : SIZE_MAX, later.number_);
  }

  CLBlastFlow flow_ = nullptr;
  std::forward_list<AnyWork> work_;
};

}  // namespace clblast

#endif  // CLBLAST_FLOW_H_
