// The back ends of the handle API, and the plain data in which its operands reach the library.
#ifndef CLBLAST_OPERAND_H_
#define CLBLAST_OPERAND_H_

#include <cstddef>
#include <cstdint>

#include "common.h"
#include "element.h"

struct CUctx_st;
struct CUevent_st;
struct CUstream_st;
struct _cl_command_queue;
struct _cl_context;
struct _cl_event;
struct _cl_mem;

namespace clblast {

struct CLBLAST_API Cuda {
  using Context = CUctx_st*;    // CUcontext
  using Stream = CUstream_st*;  // CUstream, which is cudaStream_t
  using Event = CUevent_st*;    // CUevent, which is cudaEvent_t
};

struct CLBLAST_API OpenCL {
  using Context = _cl_context*;
  using Stream = _cl_command_queue*;
  using Event = _cl_event*;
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

/// What Matmul applies to each element last. src/kernels/gemm/epilogue/activations.cl has the formulas.
enum class Activation {
  kNone,
  kRelu,
  kGelu,      ///< x Phi(x), where Phi is the normal distribution function.
  kGeluTanh,  ///< Its usual approximation, x (1 + tanh(sqrt(2 / pi) (x + 0.044715 x^3))) / 2.
  kSilu,      ///< x / (1 + exp(-x)).
  kCount,     ///< No activation: the number of the above.
};

// Programs do not name what follows, but are compiled with it: values and layouts may only be added to.
namespace detail {

// In all of these, `memory` is a cl_mem or an address, and `offset` counts the elements from there to the first. A
// `fault` says why a view could not be made; the call that is given it reports that.

struct VectorOperand {
  Element element;
  bool conjugated;
  std::uint64_t memory;
  std::ptrdiff_t offset;
  std::size_t size;
  std::ptrdiff_t increment;
  const char* fault;
};

enum class Storage { kDense, kBand, kPacked };

inline constexpr std::size_t kAllDiagonals = SIZE_MAX;

struct MatrixOperand {
  Element element;
  Storage storage;
  std::uint64_t memory;
  std::ptrdiff_t offset;
  std::size_t rows, columns, ld;
  // The diagonals that are stored below and above the main one. In dense and packed storage, kAllDiagonals or 0.
  std::size_t below, above;
  bool row_major, conjugated, unit_diagonal;
  const char* fault;
};

// An alpha or beta: an `element` that lies on the device, or in `number`.
struct FactorOperand {
  Element element;
  bool on_device, negated, conjugated;
  std::uint64_t memory;
  std::ptrdiff_t offset;
  std::array<unsigned char, 16> number;
  const char* fault;
};

enum class Batching { kStride, kHostOffsets, kDeviceOffsets, kPointers };

// Where the members of a batch lie: `count` of them, and those again `outer_count` times in all, `outer_stride` apart.
struct Members {
  Batching batching;
  // The caller's promise that members at positions on the device start at multiples of 16 bytes.
  bool aligned;
  std::size_t count;
  std::size_t stride;
  const std::size_t* host_offsets;
  // The device's array of offsets or pointers.
  std::uint64_t positions;
  std::ptrdiff_t positions_offset;
  std::size_t outer_count;
  std::size_t outer_stride;
};

inline constexpr Members kOneMember = {Batching::kStride, false, 1, 0, nullptr, 0, 0, 1, 0};

template <typename Operand>
struct BatchOperand {
  Operand base;
  Members members;
};
using VectorBatch = BatchOperand<VectorOperand>;
using MatrixBatch = BatchOperand<MatrixOperand>;

// A number on the host, or a vector.
struct ScaleOperand {
  FactorOperand number;
  VectorBatch vector;
};

// Any of these is absent if its element is 0.
struct EpilogueOperand {
  FactorOperand alpha, beta;
  MatrixBatch c;
  VectorBatch bias;
  bool bias_is_per_row;
  Activation activation;
  ScaleOperand scale_a, scale_b;
  MatrixBatch preactivation;
};

}  // namespace detail
}  // namespace clblast

#endif  // CLBLAST_OPERAND_H_
