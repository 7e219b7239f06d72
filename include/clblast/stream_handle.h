// What a Handle is besides its routines: a stream of the caller's, with a workspace and a math mode.
#ifndef CLBLAST_STREAM_HANDLE_H_
#define CLBLAST_STREAM_HANDLE_H_

#include <functional>
#include <initializer_list>

#include "views.h"

namespace clblast {

namespace detail {
template <typename Backend>
struct Calls;
}  // namespace detail

enum class MathMode {
  kExact,
  /// Gemm, its batched forms and Matmul may round float factors to TF32's 11 significant bits, where that is faster.
  kTf32,
};

/// One thread uses a handle at a time. Its calls run in order, also on an out-of-order OpenCL queue.
template <typename Backend>
class CLBLAST_API StreamHandle {
 public:
  using Stream = typename Backend::Stream;
  using Event = typename Backend::Event;

  /// If the stream cannot be used, the calls say so. A null CUDA stream is the current context's default one.
  explicit StreamHandle(Stream stream) noexcept;
  /// On CUDA, freeing the handle's own workspace waits for the device. Captured graphs do not need the handle.
  ~StreamHandle();
  StreamHandle(StreamHandle&& other) noexcept;
  StreamHandle& operator=(StreamHandle&& other) noexcept;

  Stream stream() const { return stream_; }

  void SetMathMode(MathMode mode) { math_mode_ = mode; }
  MathMode math_mode() const { return math_mode_; }

  /// Later calls take their scratch from this memory, which nothing else may use while they run. It starts at a
  /// multiple of 16 bytes. With less than WorkspaceSize gives, a call takes a slower plan or returns
  /// kInsufficientMemoryTemp.
  StatusCode SetWorkspace(Location<Backend, void> memory, std::size_t bytes);
  /// Returns to the handle's own workspace, which grows as needed.
  void ResetWorkspace() { has_workspace_ = false; }

  /// Later calls wait for these events.
  StatusCode WaitFor(const Event* events, std::size_t count);
  StatusCode WaitFor(std::initializer_list<Event> events) { return WaitFor(events.begin(), events.size()); }
  /// Gives a new event, which the caller releases, for all calls so far.
  StatusCode Record(Event* event);
  /// Waits for the stream.
  StatusCode Finish();

 protected:
  StatusCode Measure(const std::function<StatusCode()>& work, std::size_t& bytes);

 private:
  friend struct detail::Calls<Backend>;
  struct State;
  State& Bound();

  Stream stream_;
  State* state_ = nullptr;
  MathMode math_mode_ = MathMode::kExact;
  bool has_workspace_ = false;
};

}  // namespace clblast

#endif  // CLBLAST_STREAM_HANDLE_H_
