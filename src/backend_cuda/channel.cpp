#include "backend_cuda/channel.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/error.hpp"

namespace twinblast::cuda_backend {
namespace {

// Whether `address` was mapped with the virtual memory calls, as PyTorch's expandable segments are.
bool IsMappedPiece(CUdeviceptr address) {
  CUmemGenericAllocationHandle handle = 0;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver takes this address as a pointer
  if (Driver().cuMemRetainAllocationHandle(&handle, reinterpret_cast<void*>(address)) != CUDA_SUCCESS) return false;
  Driver().cuMemRelease(handle);
  return true;
}

// The end of the allocation or mapped piece that holds `address`, or 0.
CUdeviceptr EndOfRange(CUdeviceptr address) {
  CUdeviceptr base = 0;
  size_t bytes = 0;
  return Driver().cuMemGetAddressRange(&base, &bytes, address) == CUDA_SUCCESS ? base + bytes : 0;
}

}  // namespace

Channel::Channel(CUcontext context, CUdevice device) : current_(context), context_(Context::For(context)) {
  if (device != context_->device_id()) {
    Fail(StatusCode::kInvalidCommandQueue, "device is %d, but the context belongs to device %d", device,
         context_->device_id());
  }
}

Channel::Channel(Stream& stream)
    : current_(stream.context().handle()),
      context_(stream.context_),
      handle_(&stream),
      stream_(stream.handle()),
      capturing_(stream.IsCapturing()) {
  if (capturing_) context_->KeepKernels();
}

// The caller's stream may be held up or captured, and the default stream would wait for it.
Channel::Channel(const std::shared_ptr<Context>& context)
    : current_(context->handle()), context_(context), private_(context), stream_(private_->handle()) {}

std::optional<Index> Channel::Capacity(Buffer buffer, Index wanted) const {
  const CUdeviceptr start = buffer.handle();
  CUdeviceptr end = EndOfRange(start);
  // What a graph allocates is mapped only when the graph runs.
  if (end == 0) return capturing_ ? std::optional(wanted) : std::nullopt;
  // Mapped pieces that adjoin are one buffer. Plain allocations that happen to adjoin are not.
  while (static_cast<Index>(end - start) < wanted && IsMappedPiece(end - 1) && IsMappedPiece(end)) {
    const CUdeviceptr next = EndOfRange(end);
    if (next <= end) break;
    end = next;
  }
  return static_cast<Index>(end - start);
}

std::unique_ptr<Block> Channel::Take(Index bytes) {
  // A graph may be replayed beside any stream's work and after the handle has gone, so it has its own scratch.
  if (capturing_) return std::make_unique<Block>(stream_, bytes);
  if (handle_ != nullptr) return handle_->TakeBlock(bytes);
  std::unique_ptr<Block> block = private_ ? context_->Unpark(bytes) : context_->scratch().Take(stream_, bytes);
  if (block) return block;
  return std::make_unique<Block>(ScratchPool<Block>::AllocationSize(bytes), private_ ? nullptr : stream_);
}

void Channel::Give(std::unique_ptr<Block> block) {
  if (block->IsOfGraph()) return;
  if (handle_ != nullptr) return handle_->idle_.push_back(std::move(block));
  if (!private_) return context_->scratch().Give(std::move(block));
  Driver().cuStreamSynchronize(stream_);  // The next user has another stream.
  context_->Park(std::move(block));
}

TensorMap Channel::Encode(Buffer buffer, const Tensor& tensor) {
  CUtensorMapDataType type = CU_TENSOR_MAP_DATA_TYPE_UINT8;
  if (tensor.element_bytes == 2) type = CU_TENSOR_MAP_DATA_TYPE_UINT16;
  if (tensor.element_bytes == 4) type = CU_TENSOR_MAP_DATA_TYPE_UINT32;
  if (tensor.rounds_to_tf32 != 0) type = CU_TENSOR_MAP_DATA_TYPE_TFLOAT32;
  const auto wide = [](auto... numbers) { return std::array{static_cast<cuuint64_t>(numbers)...}; };
  const auto narrow = [](auto... numbers) { return std::array{static_cast<cuuint32_t>(numbers)...}; };
  TensorMap map;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver takes this address as a pointer
  void* const address = reinterpret_cast<void*>(buffer.handle() + tensor.start_bytes);
  Check(Driver().cuTensorMapEncodeTiled(reinterpret_cast<CUtensorMap*>(&map), type, tensor.has_two_levels != 0 ? 4 : 3,
                                        address, wide(tensor.length, tensor.lines, tensor.inner, tensor.outer).data(),
                                        wide(tensor.line_bytes, tensor.inner_bytes, tensor.outer_bytes).data(),
                                        narrow(128 / tensor.element_bytes, tensor.box_lines, 1, 1).data(),
                                        narrow(1, 1, 1, 1).data(), CU_TENSOR_MAP_INTERLEAVE_NONE,
                                        CU_TENSOR_MAP_SWIZZLE_128B, CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
                                        CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE),
        "describing an operand");
  return map;
}

void Channel::Upload(CUdeviceptr memory, const void* contents, Index bytes) {
  if (handle_ != nullptr) return handle_->Upload(Buffer(memory), contents, bytes);
  // These calls may wait. They must, since the driver does not promise to have read pageable memory on return.
  Copy(memory, {false, const_cast<void*>(contents), bytes, 0, bytes, bytes, 1});
  Finish();
}

void Channel::Copy(CUdeviceptr memory, const Transfer& transfer) {
  const CUdeviceptr device = memory + transfer.start;
  const auto run = [&](Index line, Index bytes) {
    void* host = static_cast<char*>(transfer.host) + line * transfer.host_pitch;
    const CUdeviceptr address = device + line * transfer.pitch;
    Check(transfer.to_host ? Driver().cuMemcpyDtoHAsync(host, address, bytes, stream_)
                           : Driver().cuMemcpyHtoDAsync(address, host, bytes, stream_),
          "copying");
  };
  if (transfer.IsOneRun()) return run(0, transfer.width * transfer.lines);
  int largest_pitch = 0;
  Check(Driver().cuDeviceGetAttribute(&largest_pitch, CU_DEVICE_ATTRIBUTE_MAX_PITCH, context_->device_id()), "copying");
  if (std::max(transfer.pitch, transfer.host_pitch) > largest_pitch) {
    for (Index line = 0; line < transfer.lines; ++line) run(line, transfer.width);
    return;
  }
  CUDA_MEMCPY2D copy{};
  copy.srcMemoryType = transfer.to_host ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_HOST;
  copy.dstMemoryType = transfer.to_host ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE;
  copy.srcHost = copy.dstHost = transfer.host;
  copy.srcDevice = copy.dstDevice = device;
  copy.srcPitch = transfer.to_host ? transfer.pitch : transfer.host_pitch;
  copy.dstPitch = transfer.to_host ? transfer.host_pitch : transfer.pitch;
  copy.WidthInBytes = transfer.width;
  copy.Height = transfer.lines;
  Check(Driver().cuMemcpy2DAsync(&copy, stream_), "copying");
}

void Channel::Finish() { Check(Driver().cuStreamSynchronize(stream_), "running the kernels"); }

}  // namespace twinblast::cuda_backend
