// Device memory: the caller's, and the library's own.
#pragma once

#include "backend_opencl/driver.hpp"
#include "core/index.hpp"

namespace twinblast::opencl_backend {

// A handle that owns nothing. It is passed to kernels as it is.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(cl_mem memory) : memory_(memory) {}

  bool IsNull() const { return memory_ == nullptr; }
  cl_mem handle() const { return memory_; }

  // The address of the first byte, modulo kSectorBytes.
  int Misalignment() const;

 private:
  cl_mem memory_ = nullptr;
};

// An allocation of ours. The driver keeps it until the commands that use it have finished.
class Block {
 public:
  // Starts as a copy of `contents`, unless that is null.
  Block(cl_context context, Index bytes, const void* contents, const void* lane);
  // A part of the caller's memory.
  Block(Buffer whole, Index start, Index bytes);
  ~Block();
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;

  Buffer buffer() const { return Buffer(memory_.get()); }
  Index bytes() const { return bytes_; }
  const void* lane() const { return lane_; }

  // On an out-of-order queue, the event that the block's next user must wait for.
  Owned<cl_event>& last_use() { return last_use_; }

 private:
  Owned<cl_mem> memory_;
  Index bytes_ = 0;
  const void* lane_ = nullptr;
  Owned<cl_event> last_use_;
};

}  // namespace twinblast::opencl_backend
