// The back ends of the handle API, and what its typed operands have in common. Each holds a struct of c_views.h.
#ifndef CLBLAST_OPERAND_H_
#define CLBLAST_OPERAND_H_

#include <cstddef>
#include <cstdint>

#include "../clblast_handle_c.h"
#include "common.h"
#include "element.h"

struct CUevent_st;
struct _cl_event;
struct _cl_mem;

namespace clblast {

struct Cuda {
  using Context = CUctx_st*;    // CUcontext
  using Stream = CUstream_st*;  // CUstream, which is cudaStream_t
  using Event = CUevent_st*;    // CUevent, which is cudaEvent_t

  static CLBlastStatusCode CreateHandle(Stream stream, CLBlastHandle* made) {
    return CLBlastCreateCudaHandle(stream, made);
  }
  static CLBlastStatusCode CreateFlow(Context context, CLBlastFlow* made) {
    return CLBlastCreateCudaFlow(context, made);
  }
};

struct OpenCL {
  using Context = _cl_context*;
  using Stream = _cl_command_queue*;
  using Event = _cl_event*;

  static CLBlastStatusCode CreateHandle(Stream queue, CLBlastHandle* made) {
    return CLBlastCreateOpenCLHandle(queue, made);
  }
  static CLBlastStatusCode CreateFlow(Context context, CLBlastFlow* made) {
    return CLBlastCreateOpenCLFlow(context, made);
  }
};

/// A window that slides over an image. Im2col in clblast.h gives the orders in memory and the sides of the output.
struct Convolution {
  std::size_t channels, height, width;
  std::size_t kernel_h, kernel_w;
  std::size_t pad_h = 0, pad_w = 0;
  std::size_t stride_h = 1, stride_w = 1;
  std::size_t dilation_h = 1, dilation_w = 1;
  KernelMode mode = KernelMode::kCrossCorrelation;
};

// Programs do not name what follows.
namespace detail {

inline constexpr CLBlastMembers kOneMember = {CLBlastBatchingStride, false, false, 1, 0, nullptr, 0, 1, 0};

template <typename Operand>
using BatchOf = std::conditional_t<std::is_same_v<Operand, CLBlastMatrix>, CLBlastMatrixBatch, CLBlastVectorBatch>;

template <typename Operand>
constexpr Element TypeOf(const Operand& operand) {
  return static_cast<Element>(operand.type);
}

inline CLBlastConvolution OperandOf(const Convolution& window) {
  const auto& [channels, height, width, kernel_h, kernel_w, pad_h, pad_w, stride_h, stride_w, dilation_h, dilation_w,
               mode] = window;
  return {channels, height,   width,    kernel_h,   kernel_w,   pad_h,
          pad_w,    stride_h, stride_w, dilation_h, dilation_w, static_cast<std::int32_t>(mode)};
}

}  // namespace detail
}  // namespace clblast

#endif  // CLBLAST_OPERAND_H_
