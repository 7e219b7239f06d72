// Device memory: the caller's, and the library's own.
#pragma once

#include "backend_cuda/driver.hpp"
#include "core/index.hpp"

namespace twinblast::cuda_backend {

// A handle that owns nothing. backend_opencl/buffer.hpp documents the interface that both shims keep.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(CUdeviceptr address) : address_(address) {}
  static Buffer OfCaller(CUdeviceptr address) { return Buffer(address); }

  bool IsNull() const { return address_ == 0; }
  CUdeviceptr handle() const { return address_; }

  // All of a context's memory has one address space.
  static const void* space() { return nullptr; }
  Index origin() const { return static_cast<Index>(address_); }

  int Misalignment() const { return static_cast<int>(address_ % kSectorBytes); }
  bool IsAlignedAt(Index byte) const { return (origin() + byte) % kWideBytes == 0; }

 private:
  CUdeviceptr address_ = 0;
};

// An allocation of ours in the current context. Freeing it waits for the work that uses it.
class Block {
 public:
  Block(Index bytes, const void* lane);
  // Memory of the graph that `capturing` records, from here until the block is destroyed.
  Block(CUstream capturing, Index bytes);
  ~Block();
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;

  Buffer buffer() const { return Buffer(address_); }
  Index bytes() const { return bytes_; }
  const void* lane() const { return lane_; }
  bool IsOfGraph() const { return capturing_ != nullptr; }

  // False once the caller has destroyed the context, and this memory with it.
  bool Exists() const;

 private:
  CUdeviceptr address_ = 0;
  unsigned long long id_ = 0;  // Unlike an address, never used again in this process.
  Index bytes_;
  const void* lane_ = nullptr;
  CUstream capturing_ = nullptr;
};

}  // namespace twinblast::cuda_backend
