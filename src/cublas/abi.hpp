// What programs pass to cuBLAS 12 and 13 and to their cuBLASLt. The tests compare it with NVIDIA's headers.
#pragma once

#include "core/element.hpp"
#include "core/index.hpp"

struct CUstream_st;

namespace twinblast::cublas {

// The major version that the caller was linked with. One process may hold both.
enum class Release { k12, k13 };

// NVIDIA's own handles and descriptors, which only their library looks into.
using Handle = struct OpaqueHandle*;
using Descriptor = struct OpaqueDescriptor*;
using Stream = CUstream_st*;

// 64 bits in every form of a function, whereas an Index is an int in those whose names do not end in _64.
using Stride = long long;

// Each has only the values that we act on.
enum class Status { kSuccess = 0, kNotInitialized = 1 };
enum class Operation { kNone = 0, kTranspose = 1, kAdjoint = 2 };
enum class Fill { kLower = 0, kUpper = 1 };
enum class Diagonal { kStored = 0, kUnit = 1 };
enum class Side { kLeft = 0, kRight = 1 };
enum class PointerMode { kHost = 0, kDevice = 1 };
enum class Algorithm { kDefault = -1, kDefaultTensorOp = 99 };
enum class MathMode { kDefault = 0, kTensorOp = 1, kTf32 = 3, kNoNarrowReduction = 16 };
enum class ComputeType { k16F = 64, k32F = 68, k64F = 70, k32I = 72, kFast16F = 74, kFast16Bf = 75, kFastTf32 = 77 };
enum class DataType {
  k32F = 0,
  k64F = 1,
  k16F = 2,
  k8I = 3,
  kComplex32F = 4,
  kComplex64F = 5,
  k32I = 10,
  k16Bf = 14,
  kE4M3 = 28,
  kE5M2 = 29
};
// A float for the tensor, for each line, for each 128 of a line's k, or for each 128 x 128.
enum class ScaleMode { kTensor = 0, kLines = 3, kRuns = 4, kSquares = 5 };

// Element() for a type that we lack.
constexpr Element ElementOf(DataType type) {
  switch (type) {
    case DataType::k32F: return Element::kFloat;
    case DataType::k64F: return Element::kDouble;
    case DataType::k16F: return Element::kHalf;
    case DataType::k8I: return Element::kInt8;
    case DataType::kComplex32F: return Element::kComplexFloat;
    case DataType::kComplex64F: return Element::kComplexDouble;
    case DataType::k32I: return Element::kInt32;
    case DataType::k16Bf: return Element::kBFloat;
    case DataType::kE4M3: return Element::kE4M3;
    case DataType::kE5M2: return Element::kE5M2;
  }
  return {};
}

}  // namespace twinblast::cublas
