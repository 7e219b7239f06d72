#include "backend_opencl/buffer.hpp"

#include <cstdint>

#include "core/error.hpp"
#include "core/statistics.hpp"

namespace twinblast::opencl_backend {

int Buffer::Misalignment() const {
  // Buffers and sub-buffers are aligned, but a device may work in the caller's own memory (CL_MEM_USE_HOST_PTR).
  void* host = nullptr;
  if (IsNull() || !ReadInfo(Driver().clGetMemObjectInfo, memory_, CL_MEM_HOST_PTR, host)) return 0;
  return static_cast<int>(reinterpret_cast<std::uintptr_t>(host) % kSectorBytes);
}

Block::Block(cl_context context, Index bytes, const void* contents, const void* lane) : bytes_(bytes), lane_(lane) {
  const cl_mem_flags flags = CL_MEM_READ_WRITE | (contents != nullptr ? CL_MEM_COPY_HOST_PTR : 0);
  cl_int status = CL_SUCCESS;
  memory_.reset(Driver().clCreateBuffer(context, flags, bytes, const_cast<void*>(contents), &status));
  if (status != CL_SUCCESS) {
    Fail(StatusCode::kTempBufferAllocFailure, "cannot allocate %ld bytes of scratch (OpenCL error %d)", bytes, status);
  }
  scratch_bytes_held += bytes;
}

Block::Block(Buffer whole, Index start, Index bytes) {
  // A sub-buffer can have no parts of its own, so they are taken from its parent.
  cl_mem parent = nullptr;
  size_t origin = 0;
  ReadInfo(Driver().clGetMemObjectInfo, whole.handle(), CL_MEM_ASSOCIATED_MEMOBJECT, parent);
  ReadInfo(Driver().clGetMemObjectInfo, whole.handle(), CL_MEM_OFFSET, origin);
  const cl_buffer_region region = {origin + start, static_cast<size_t>(bytes)};
  cl_int status = CL_SUCCESS;
  memory_.reset(Driver().clCreateSubBuffer(parent != nullptr ? parent : whole.handle(), 0, CL_BUFFER_CREATE_TYPE_REGION,
                                           &region, &status));
  Check(status, "dividing the workspace");
}

Block::~Block() { scratch_bytes_held -= bytes_; }

}  // namespace twinblast::opencl_backend
