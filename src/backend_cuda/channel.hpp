// One call's way to a CUDA stream. backend_opencl/channel.hpp documents the members that both shims have.
#pragma once

#include <memory>
#include <optional>

#include "backend_cuda/stream.hpp"
#include "core/launch/tensor_map.hpp"
#include "core/launch/transfer.hpp"

namespace twinblast::cuda_backend {

// Its context is current while it lives.
class Channel {
 public:
  using Buffer = cuda_backend::Buffer;
  using Block = cuda_backend::Block;
  using Kernel = cuda_backend::Kernel;

  // The context's default stream.
  Channel(CUcontext context, CUdevice device);
  explicit Channel(Stream& stream);
  explicit Channel(const std::shared_ptr<Context>& context);

  Context& context() const { return *context_; }
  const std::shared_ptr<Context>& shared_context() const { return context_; }

  std::optional<Index> Capacity(Buffer buffer, Index wanted) const;

  std::unique_ptr<Block> Take(Index bytes);
  static constexpr bool kFillsNewBlocks = false;
  void Give(std::unique_ptr<Block> block);

  template <typename Hold>
  static Buffer PartOf(Buffer whole, Index start, Index /*bytes*/, const Hold& /*hold*/) {
    return Buffer(whole.handle() + start);
  }

  void Launch(const Kernel& kernel, Grid grid, KernelArguments arguments) {
    kernel.Enqueue(stream_, grid, arguments, capturing_);
  }
  static TensorMap Encode(Buffer buffer, const Tensor& tensor);
  void Copy(CUdeviceptr memory, const Transfer& transfer);
  // `contents` may be freed on return.
  void Upload(CUdeviceptr memory, const void* contents, Index bytes);

  // Waits for the work.
  void Finish();

 private:
  CurrentContext current_;
  std::shared_ptr<Context> context_;
  Stream* handle_ = nullptr;
  std::optional<Stream> private_;
  CUstream stream_ = CU_STREAM_LEGACY;
  bool capturing_ = false;
};

}  // namespace twinblast::cuda_backend
