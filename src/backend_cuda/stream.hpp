// What a handle keeps for the caller's stream.
#pragma once

#include <functional>
#include <memory>
#include <type_traits>
#include <vector>

#include "backend_cuda/context.hpp"

namespace twinblast::cuda_backend {

struct DestroyEvent {
  void operator()(CUevent event) const { Driver().cuEventDestroy(event); }
};
using Event = std::unique_ptr<std::remove_pointer_t<CUevent>, DestroyEvent>;

class Stream {
 public:
  // A null stream is the default stream of the current context.
  explicit Stream(CUstream stream);
  // A new stream, which does not wait for the default one. `context` is current.
  explicit Stream(std::shared_ptr<Context> context);
  ~Stream();
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  std::unique_ptr<Stream> Beside() const;

  CUstream handle() const { return stream_; }
  const Context& context() const { return *context_; }

  // Later work waits for these.
  void WaitFor(const CUevent* events, size_t count) const;
  // An event for all work so far.
  Event Record() const;
  void Finish() const;

 private:
  friend class Channel;
  friend class Replay;

  // Pinned memory, and the event of the copy that last read it.
  struct Staging {
    void* host;
    Index bytes;
    Event read;
  };

  // The context is current in all of these.
  bool IsCapturing() const;
  std::unique_ptr<Block> TakeBlock(Index bytes);
  // Only enqueues, and `contents` may be freed on return.
  void Upload(Buffer target, const void* contents, Index bytes);
  const void* GiveCopyToGraph(const void* contents, Index bytes) const;
  Staging& IdleStaging(Index bytes);

  std::shared_ptr<Context> context_;
  CUstream stream_ = nullptr;
  bool owns_stream_ = false;
  std::vector<std::unique_ptr<Block>> idle_;
  std::vector<Staging> staging_;
};

// Work that is run many times, each run after the one before. It is captured once, into a graph.
class Replay {
 public:
  Replay() = default;
  ~Replay() { Forget(); }
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;

  // Where `stream` is being captured itself, the work becomes part of that graph.
  void Run(Stream& stream, const std::function<void(Stream&)>& enqueue);
  // The work has changed.
  void Forget();

 private:
  void Capture(const Stream& beside, const std::function<void(Stream&)>& enqueue);

  std::shared_ptr<Context> context_;
  CUgraphExec graph_ = nullptr;
};

}  // namespace twinblast::cuda_backend
