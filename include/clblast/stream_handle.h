// What a Handle is besides its routines: a stream of the caller's, with a workspace and a math mode.
#ifndef CLBLAST_STREAM_HANDLE_H_
#define CLBLAST_STREAM_HANDLE_H_

#include <initializer_list>
#include <utility>

#include "math_mode.h"
#include "views.h"

namespace clblast {

/// One thread uses a handle at a time. Its calls run in order, also on an out-of-order OpenCL queue.
template <typename Backend>
class StreamHandle {
 public:
  using Stream = typename Backend::Stream;
  using Event = typename Backend::Event;

  /// If the stream cannot be used, the calls say so. A null CUDA stream is the current context's default one.
  explicit StreamHandle(Stream stream) noexcept : stream_(stream) { Create(); }
  /// Works through a handle of this back end that C has made, which must outlive it.
  explicit StreamHandle(CLBlastHandle_& borrowed) noexcept
      : stream_(static_cast<Stream>(CLBlastGetStream(&borrowed))), handle_(&borrowed), is_borrowed_(true) {}
  /// On CUDA, freeing the handle's own workspace waits for the device. Captured graphs do not need the handle.
  ~StreamHandle() {
    if (!is_borrowed_) CLBlastDestroyHandle(handle_);
  }
  StreamHandle(StreamHandle&& other) noexcept : stream_(other.stream_) { *this = std::move(other); }
  StreamHandle& operator=(StreamHandle&& other) noexcept {
    std::swap(stream_, other.stream_);
    std::swap(handle_, other.handle_);
    std::swap(is_borrowed_, other.is_borrowed_);
    std::swap(first_mode_, other.first_mode_);
    return *this;
  }

  Stream stream() const { return stream_; }
  /// For the functions of clblast_handle_c.h. It is null if the stream cannot be used.
  CLBlastHandle c_handle() const { return handle_; }

  void SetMathMode(MathMode mode) {
    first_mode_ = static_cast<CLBlastMathMode>(mode);
    if (handle_ != nullptr) CLBlastSetMathMode(handle_, first_mode_);
  }
  MathMode math_mode() const {
    return static_cast<MathMode>(handle_ != nullptr ? CLBlastGetMathMode(handle_) : first_mode_);
  }

  /// Later calls take their scratch from this memory, which nothing else may use while they run. It starts at a
  /// multiple of 16 bytes. With less than WorkspaceSize gives, a call takes a slower plan or returns
  /// kInsufficientMemoryTemp.
  StatusCode SetWorkspace(Location<Backend, void> memory, std::size_t bytes) {
    return Enter(CLBlastSetWorkspace, memory.memory, memory.offset, bytes);
  }
  /// Returns to the handle's own workspace, which grows as needed.
  void ResetWorkspace() { CLBlastResetWorkspace(handle_); }

  /// Later calls wait for these events.
  StatusCode WaitFor(const Event* events, std::size_t count) { return Enter(CLBlastWaitFor, events, count); }
  StatusCode WaitFor(std::initializer_list<Event> events) { return WaitFor(events.begin(), events.size()); }
  /// Gives a new event, which the caller releases, for all calls so far.
  StatusCode Record(Event* event) { return Enter(CLBlastRecord, event); }
  /// Waits for the stream.
  StatusCode Finish() { return Enter(CLBlastFinish); }

 protected:
  // What the constructor could not do is tried again, so that each call can say why.
  template <typename Entry, typename... Arguments>
  StatusCode Enter(Entry* entry, const Arguments&... arguments) {
    const CLBlastStatusCode status = handle_ != nullptr ? CLBlastSuccess : Create();
    return static_cast<StatusCode>(status == CLBlastSuccess ? entry(handle_, arguments...) : status);
  }

 private:
  CLBlastStatusCode Create() {
    const CLBlastStatusCode status = Backend::CreateHandle(stream_, &handle_);
    return status == CLBlastSuccess ? CLBlastSetMathMode(handle_, first_mode_) : status;
  }

  Stream stream_;
  CLBlastHandle handle_ = nullptr;
  bool is_borrowed_ = false;
  // The math mode for as long as there is no handle to keep it.
  CLBlastMathMode first_mode_ = CLBlastMathModeExact;
};

}  // namespace clblast

#endif  // CLBLAST_STREAM_HANDLE_H_
