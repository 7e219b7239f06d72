// Device memory: the caller's, and the library's own.
#pragma once

#include "backend_opencl/driver.hpp"
#include "core/index.hpp"

namespace twinblast::opencl_backend {

// A handle that owns nothing, and where its memory lies. Kernels receive only the handle.
class Buffer {
 public:
  using Handle = cl_mem;

  Buffer() = default;
  // A buffer that shares its memory with no other.
  explicit Buffer(cl_mem memory) : memory_(memory), root_(memory) {}
  // One that may be a sub-buffer, or lie over the host's memory (CL_MEM_USE_HOST_PTR).
  static Buffer OfCaller(cl_mem memory);

  bool IsNull() const { return memory_ == nullptr; }
  cl_mem handle() const { return memory_; }

  // Buffers can share bytes only if they have the same space, in which their first bytes are at these origins.
  const void* space() const { return root_; }
  Index origin() const { return origin_; }

  // The address of the first byte modulo kSectorBytes is either this or 0: a device may work in the host's memory or in
  // an aligned copy of it, and does not say which.
  int Misalignment() const { return static_cast<int>(origin_ & (kSectorBytes - 1)); }
  // Whether this byte is sure to lie at a multiple of kWideBytes.
  bool IsAlignedAt(Index byte) const { return origin_ % kWideBytes == 0 && byte % kWideBytes == 0; }

 private:
  cl_mem memory_ = nullptr;  // It comes first: see KernelArgument.
  cl_mem root_ = nullptr;    // Null for the host's memory, in which the origin is an address.
  Index origin_ = 0;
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
