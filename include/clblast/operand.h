// The back ends and element types of the handle API, and the form in which its operands reach the library.
#ifndef CLBLAST_OPERAND_H_
#define CLBLAST_OPERAND_H_

#include <complex>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "common.h"

struct CUctx_st;
struct CUevent_st;
struct CUstream_st;
struct __half;
struct __nv_bfloat16;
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

/// The upper 16 bits of a float. CUDA's __nv_bfloat16 serves as well, as __half does for unsigned short.
struct BFloat16 {
  std::uint16_t bits;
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

// Programs do not name what follows, but are compiled with it: values and layouts may only be added to.
namespace detail {

enum Type : unsigned {
  kNoType = 0,
  kFloat = 1,
  kDouble = 2,
  kComplexFloat = 4,
  kComplexDouble = 8,
  kHalf = 16,
  kBFloat16 = 32,
  kInt8 = 64,
  kInt32 = 128,
  kInt64 = 256,
};

// Sets of types, by their BLAS letters.
inline constexpr unsigned kSD = kFloat | kDouble;
inline constexpr unsigned kCZ = kComplexFloat | kComplexDouble;
inline constexpr unsigned kSDH = kSD | kHalf;
inline constexpr unsigned kSDCZ = kSD | kCZ;
inline constexpr unsigned kSDCZH = kSDCZ | kHalf;
inline constexpr unsigned kAnyType = ~0U;

template <typename T, typename... Choices>
inline constexpr bool kIsOneOf = (std::is_same_v<std::remove_const_t<T>, Choices> || ...);

template <typename T>
inline constexpr Type kTypeOf = kIsOneOf<T, float>                         ? kFloat
                                : kIsOneOf<T, double>                      ? kDouble
                                : kIsOneOf<T, std::complex<float>>         ? kComplexFloat
                                : kIsOneOf<T, std::complex<double>>        ? kComplexDouble
                                : kIsOneOf<T, unsigned short, __half>      ? kHalf
                                : kIsOneOf<T, BFloat16, __nv_bfloat16>     ? kBFloat16
                                : kIsOneOf<T, std::int8_t>                 ? kInt8
                                : kIsOneOf<T, std::int32_t>                ? kInt32
                                : kIsOneOf<T, std::int64_t, std::uint64_t> ? kInt64
                                                                           : kNoType;

// The type in which T is summed, and that of its real part.
template <typename T>
using ValueOf = std::conditional_t<(kTypeOf<T> & (kHalf | kBFloat16)) != 0, float,
                                   std::conditional_t<kTypeOf<T> == kInt8, std::int32_t, std::remove_const_t<T>>>;
template <typename T>
using RealOf = std::conditional_t<kTypeOf<T> == kComplexFloat, float,
                                  std::conditional_t<kTypeOf<T> == kComplexDouble, double, std::remove_const_t<T>>>;

// Keeps a parameter out of deduction, so that its argument may be converted.
template <typename T>
using Given = std::enable_if_t<true, T>;

enum class Storage { kHost, kVector, kDense, kBand, kPacked };
enum class Batching { kNone, kStride, kHostOffsets, kDeviceOffsets, kPointers };

struct Operand {
  static constexpr std::size_t kAll = SIZE_MAX;

  Type type = kNoType;
  Storage storage = Storage::kHost;
  // A cl_mem or an address, and the elements from there to the first.
  std::uint64_t memory = 0;
  std::ptrdiff_t offset = 0;
  std::size_t rows = 1, columns = 1;
  // The leading dimension, or the increment.
  std::ptrdiff_t step = 1;
  // The diagonals that are stored below and above the main one.
  std::size_t below = kAll, above = kAll;
  bool row_major = false, conjugated = false, unit_diagonal = false, negated = false;

  Batching batching = Batching::kNone;
  bool aligned = false;
  std::size_t count = 1, stride = 0;
  std::uint64_t positions = 0;
  std::ptrdiff_t positions_offset = 0;

  // A host number of `type`, an option, and a host array.
  unsigned char number[16] = {};
  std::complex<double> value;
  const void* host = nullptr;
  // Why the view could not be made. The call that is given it reports this.
  const char* fault = nullptr;
};

inline Operand HostOperand(const void* host, std::ptrdiff_t step = 1) {
  Operand operand;
  operand.host = host;
  operand.step = step;
  return operand;
}

inline Operand Option(Side side) {
  Operand operand;
  operand.value = static_cast<int>(side);
  return operand;
}

enum class Operation {
  kSet,
  kGet,
  kSwap,
  kScal,
  kCopy,
  kAxpy,
  kAxpyBatched,
  kHad,
  kDivide,
  kDivideOrZero,
  kRotg,
  kRotmg,
  kRot,
  kRotm,
  kDot,
  kDotc,
  kNrm2,
  kAsum,
  kSum,
  kAmax,
  kAmin,
  kMax,
  kMin,
  kGemv,
  kSymv,
  kTrmv,
  kTrsv,
  kGer,
  kGerc,
  kSyr,
  kSyr2,
  kGemm,
  kGemmListed,
  kSymm,
  kHemm,
  kSyrk,
  kHerk,
  kSyr2k,
  kHer2k,
  kSyrkx,
  kTrmm,
  kTrsm,
  kOmatcopy,
  kGeam,
  kIm2col,
  kCol2im,
  kConvgemm,
};

}  // namespace detail
}  // namespace clblast

#endif  // CLBLAST_OPERAND_H_
