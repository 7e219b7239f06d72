#include "backend_cuda/buffer.hpp"

#include "core/error.hpp"
#include "core/statistics.hpp"

namespace twinblast::cuda_backend {

Block::Block(Index bytes, const void* lane) : bytes_(bytes), lane_(lane) {
  const CUresult result = Driver().cuMemAlloc(&address_, bytes);
  if (result == CUDA_ERROR_OUT_OF_MEMORY) {
    Fail(StatusCode::kTempBufferAllocFailure, "cannot allocate %jd bytes of scratch: the device is full", bytes);
  }
  Check(result, "allocating scratch");
  Check(Driver().cuPointerGetAttribute(&id_, CU_POINTER_ATTRIBUTE_BUFFER_ID, address_), "allocating scratch");
  scratch_bytes_held += lane != nullptr ? bytes : 0;
}

Block::Block(CUstream capturing, Index bytes) : bytes_(bytes), capturing_(capturing) {
  Check(Driver().cuMemAllocAsync(&address_, bytes, capturing), "allocating scratch in a graph");
}

Block::~Block() {
  if (IsOfGraph()) {
    Driver().cuMemFreeAsync(address_, capturing_);
  } else if (Exists()) {
    Driver().cuMemFree(address_);
  }
  scratch_bytes_held -= lane_ != nullptr ? bytes_ : 0;
}

bool Block::Exists() const {
  unsigned long long id = 0;
  return Driver().cuPointerGetAttribute(&id, CU_POINTER_ATTRIBUTE_BUFFER_ID, address_) == CUDA_SUCCESS && id == id_;
}

}  // namespace twinblast::cuda_backend
