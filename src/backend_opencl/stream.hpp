// What a handle keeps for the caller's queue. Its work runs in order, also where the queue is out of order.
#pragma once

#include <functional>
#include <memory>

#include "backend_opencl/context.hpp"

namespace twinblast::opencl_backend {

using Event = Owned<cl_event>;

// What the library needs to know of a caller's queue. Throws if it is none.
struct QueueFacts {
  explicit QueueFacts(cl_command_queue queue);

  std::shared_ptr<Context> context;
  bool out_of_order;
};

// A new in-order queue.
Owned<cl_command_queue> NewQueue(const Context& context);

class Stream {
 public:
  explicit Stream(cl_command_queue queue);

  // An in-order queue of the library's own, on the same device.
  std::unique_ptr<Stream> Beside() const;

  cl_command_queue handle() const { return queue_.get(); }
  const Context& context() const { return *facts_.context; }

  // Later work waits for these.
  void WaitFor(const cl_event* events, size_t count);
  // An event for all work so far, which other queues may wait for.
  Event Record();
  void Finish();

 private:
  friend class Channel;

  QueueFacts facts_;
  Owned<cl_command_queue> queue_;
  ScratchPool<Block> scratch_;
  // Where the queue is out of order, the event of the latest work.
  Event last_;
};

// Work that is run many times, each run after the one before. OpenCL 1.2 cannot record it, so it is enqueued each time.
class Replay {
 public:
  void Run(Stream& stream, const std::function<void(Stream&)>& enqueue);
  // The work has changed.
  void Forget() {}

 private:
  Event previous_;
};

}  // namespace twinblast::opencl_backend
