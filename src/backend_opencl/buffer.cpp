#include "backend_opencl/buffer.hpp"

#include <cstdint>
#include <utility>

#include "core/error.hpp"
#include "core/statistics.hpp"

namespace twinblast::opencl_backend {
namespace {

// The buffer that `memory` is a part of, or itself, and where in that it starts.
std::pair<cl_mem, size_t> RootOf(cl_mem memory) {
  cl_mem parent = nullptr;
  size_t origin = 0;
  ReadInfo(Driver().clGetMemObjectInfo, memory, CL_MEM_ASSOCIATED_MEMOBJECT, parent);
  if (parent == nullptr) return {memory, 0};
  ReadInfo(Driver().clGetMemObjectInfo, memory, CL_MEM_OFFSET, origin);
  return {parent, origin};
}

}  // namespace

Buffer Buffer::OfCaller(cl_mem memory) {
  Buffer buffer(memory);
  if (buffer.IsNull()) return buffer;
  const auto [root, origin] = RootOf(memory);
  void* host = nullptr;
  ReadInfo(Driver().clGetMemObjectInfo, root, CL_MEM_HOST_PTR, host);
  buffer.root_ = host == nullptr ? root : nullptr;
  buffer.origin_ = static_cast<Index>(reinterpret_cast<std::uintptr_t>(host) + origin);
  return buffer;
}

Block::Block(cl_context context, Index bytes, const void* contents, const void* lane) : bytes_(bytes), lane_(lane) {
  const cl_mem_flags flags = CL_MEM_READ_WRITE | (contents != nullptr ? CL_MEM_COPY_HOST_PTR : 0);
  cl_int status = CL_SUCCESS;
  memory_.reset(Driver().clCreateBuffer(context, flags, bytes, const_cast<void*>(contents), &status));
  if (status != CL_SUCCESS) {
    Fail(StatusCode::kTempBufferAllocFailure, "cannot allocate %jd bytes of scratch (OpenCL error %d)", bytes, status);
  }
  scratch_bytes_held += bytes;
}

Block::Block(Buffer whole, Index start, Index bytes) {
  // A sub-buffer can have no parts of its own, so they are taken from its parent.
  const auto [root, origin] = RootOf(whole.handle());
  const cl_buffer_region region = {origin + start, static_cast<size_t>(bytes)};
  cl_int status = CL_SUCCESS;
  memory_.reset(Driver().clCreateSubBuffer(root, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status));
  Check(status, "dividing the workspace");
}

Block::~Block() { scratch_bytes_held -= bytes_; }

}  // namespace twinblast::opencl_backend
