/* The operands of the handle API as plain structs, and functions that fill in the usual ones.
 *
 * A field that is 0 asks for nothing special. Sizes, offsets, leading dimensions, increments and strides count
 * elements. `memory` is a device address on CUDA and a cl_mem on OpenCL, and `offset` leads from there to the first
 * element. `fault` is for wrappers: a call refuses a view that has one, and gives it as the reason. */
#ifndef CLBLAST_C_VIEWS_H_
#define CLBLAST_C_VIEWS_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "activation.h"
#include "c_enums.h"

/* Those of the five BLAS types are CLBlast's precisions. 0 is no type. */
typedef int32_t CLBlastType;
enum {
  CLBlastTypeFloat = 32,
  CLBlastTypeDouble = 64,
  CLBlastTypeComplexFloat = 3232,
  CLBlastTypeComplexDouble = 6464,
  CLBlastTypeHalf = 16,
  CLBlastTypeBFloat16 = 17,
  CLBlastTypeInt8 = 8,
  CLBlastTypeInt32 = 33,
  CLBlastTypeInt64 = 65,
  CLBlastTypeUInt64 = 66,
  /* FP8, for the factors of a Matmul and for copies. E4M3 has no infinity. */
  CLBlastTypeFloat8E4M3 = 243,
  CLBlastTypeFloat8E5M2 = 252,
  /* GGUF's blocks, for one factor of a Matmul: 200 plus GGUF's own number. Each line of such a matrix is whole blocks
   * along k. Its rows and columns count weights, but its offset, its ld and its batch's strides count bytes. */
  CLBlastTypeQ4_0 = 202,
  CLBlastTypeQ8_0 = 208,
  CLBlastTypeQ4_K = 212,
  CLBlastTypeQ6_K = 214,
  CLBlastTypeMXFP4 = 239
};

/* Element i is i increments from the first. A result is a vector of size 1. */
typedef struct CLBlastVector {
  CLBlastType type;
  bool conjugated; /* Calls refuse this: only matrices and scalars may be. */
  bool may_repeat; /* Lets an input's increment be 0. */
  const void* memory;
  ptrdiff_t offset;
  size_t size;
  ptrdiff_t increment;
  const char* fault;
} CLBlastVector;

typedef int32_t CLBlastStorage;
enum {
  CLBlastStorageDense,
  CLBlastStorageBand,  /* The BLAS's, of `below` and `above` diagonals besides the main one. If one is 0, a triangle. */
  CLBlastStoragePacked /* A triangle whose lines lie one after another. */
};

/* Its lines, which are columns unless it is row-major, start `ld` apart. */
typedef struct CLBlastMatrix {
  CLBlastType type;
  CLBlastStorage storage;
  int32_t triangle; /* In dense or packed storage, a CLBlastTriangle; or 0 for the whole matrix. */
  bool row_major;
  bool conjugated;    /* For an input. */
  bool unit_diagonal; /* The diagonal is ones, and is neither read nor written. */
  bool may_repeat;    /* Lets an input's ld be 0. */
  const void* memory;
  ptrdiff_t offset;
  size_t rows, columns, ld;
  size_t below, above;
  const char* fault;
} CLBlastMatrix;

/* An alpha or beta. `number` holds a value of `type` in its first bytes, unless that lies on the device. */
typedef struct CLBlastScalar {
  CLBlastType type;
  bool on_device;
  bool negated, conjugated; /* What is done to a value on the device. */
  const void* memory;
  ptrdiff_t offset;
  double number[2];
  const char* fault;
} CLBlastScalar;

typedef int32_t CLBlastBatching;
enum {
  CLBlastBatchingNone,          /* One member. */
  CLBlastBatchingStride,        /* `stride` apart. A stride of 0 repeats an input. */
  CLBlastBatchingHostOffsets,   /* `positions` is an array of size_t, which may be freed when the call returns. */
  CLBlastBatchingDeviceOffsets, /* `positions` is device memory, with 64-bit offsets from `positions_offset` on. */
  CLBlastBatchingPointers       /* The same with addresses, on CUDA. The view's own `memory` is null. */
};

/* Where the `count` members of a batch lie, counted from its view. */
typedef struct CLBlastMembers {
  CLBlastBatching batching;
  bool aligned; /* Promises that members at positions on the device start at multiples of 16 bytes. */
  bool nested;  /* There are `outer_count` such batches, `outer_stride` apart. */
  size_t count, stride;
  const void* positions;
  ptrdiff_t positions_offset;
  size_t outer_count, outer_stride;
} CLBlastMembers;

typedef struct CLBlastVectorBatch {
  CLBlastVector base;
  CLBlastMembers members;
} CLBlastVectorBatch;

typedef struct CLBlastMatrixBatch {
  CLBlastMatrix base;
  CLBlastMembers members;
} CLBlastMatrixBatch;

/* The product of a number on the host, a vector on the device, and for FP8 a matrix of floats. A vector of size 1
 * serves all. The matrix has a scale for each 128 of k, and for each one or each 128 of the factor's other side. */
typedef struct CLBlastScale {
  CLBlastScalar number;
  CLBlastVectorBatch vector;
  CLBlastMatrixBatch blocks;
} CLBlastScale;

/* D = activation(alpha scale_a scale_b (A B) + beta C + bias). A term whose type is 0 is absent. Then alpha is 1, and
 * beta is 1 if there is a C. */
typedef struct CLBlastEpilogue {
  CLBlastScalar alpha, beta;
  CLBlastMatrixBatch c;
  CLBlastVectorBatch bias; /* It has an element for each column of D, or for each row. */
  bool bias_is_per_row;
  CLBlastActivation activation;
  CLBlastScale scale_a, scale_b;    /* Their vectors have an element for each row of A, and for each column of B. */
  CLBlastMatrixBatch preactivation; /* A second output, which receives the value before the activation. */
} CLBlastEpilogue;

/* A window that slides over an image. Im2col in clblast.h gives the orders in memory and the sides of the output. */
typedef struct CLBlastConvolution {
  size_t channels, height, width;
  size_t kernel_h, kernel_w;
  size_t pad_h, pad_w;
  size_t stride_h, stride_w;
  size_t dilation_h, dilation_w;
  int32_t mode; /* A CLBlastKernelMode. */
} CLBlastConvolution;

#ifdef __cplusplus
#define CLBLAST_INLINE inline
#define CLBLAST_ZEROS \
  {}
#else
#define CLBLAST_INLINE static inline
#define CLBLAST_ZEROS \
  { 0 }
#endif

CLBLAST_INLINE CLBlastScalar CLBlastComplexNumber(double real, double imaginary) {
  CLBlastScalar scalar = CLBLAST_ZEROS;
  scalar.type = CLBlastTypeComplexDouble;
  scalar.number[0] = real;
  scalar.number[1] = imaginary;
  return scalar;
}

/* A call rounds it to the type that its data is summed in, and refuses one which that type cannot hold. */
CLBLAST_INLINE CLBlastScalar CLBlastNumber(double value) { return CLBlastComplexNumber(value, 0); }

/* The first element of `place`, which kernels read when they run. */
CLBLAST_INLINE CLBlastScalar CLBlastOnDevice(CLBlastVector place) {
  CLBlastScalar scalar = CLBLAST_ZEROS;
  scalar.type = place.type;
  scalar.on_device = true;
  scalar.conjugated = place.conjugated;
  scalar.memory = place.memory;
  scalar.offset = place.offset;
  scalar.fault = place.size == 0 && !place.fault ? "it is the first element of an empty vector" : place.fault;
  return scalar;
}

/* Adjacent elements. */
CLBLAST_INLINE CLBlastVector CLBlastVectorOf(CLBlastType type, const void* memory, size_t size) {
  CLBlastVector vector = CLBLAST_ZEROS;
  vector.type = type;
  vector.memory = memory;
  vector.size = size;
  vector.increment = 1;
  return vector;
}

/* Dense, with no gaps between its lines. */
CLBLAST_INLINE CLBlastMatrix CLBlastMatrixOf(CLBlastType type, const void* memory, size_t rows, size_t columns,
                                             CLBlastLayout layout) {
  CLBlastMatrix matrix = CLBLAST_ZEROS;
  matrix.type = type;
  matrix.row_major = layout == CLBlastLayoutRowMajor;
  matrix.memory = memory;
  matrix.rows = rows;
  matrix.columns = columns;
  matrix.ld = matrix.row_major ? columns : rows;
  if (!matrix.row_major && layout != CLBlastLayoutColMajor)
    matrix.fault = "its layout is neither kRowMajor nor kColMajor";
  return matrix;
}

/* Weights in GGUF's blocks, with rows that start `row_bytes` apart. */
CLBLAST_INLINE CLBlastMatrix CLBlastQuantized(CLBlastType type, const void* memory, size_t rows, size_t columns,
                                              size_t row_bytes) {
  CLBlastMatrix matrix = CLBlastMatrixOf(type, memory, rows, columns, CLBlastLayoutRowMajor);
  matrix.ld = row_bytes;
  return matrix;
}

/* The same memory, seen as the transpose. That of a lower triangle is an upper one. */
CLBLAST_INLINE CLBlastMatrix CLBlastTransposed(CLBlastMatrix matrix) {
  CLBlastMatrix transposed = matrix;
  if (matrix.triangle == CLBlastTriangleLower) transposed.triangle = CLBlastTriangleUpper;
  if (matrix.triangle == CLBlastTriangleUpper) transposed.triangle = CLBlastTriangleLower;
  transposed.row_major = !matrix.row_major;
  transposed.rows = matrix.columns;
  transposed.columns = matrix.rows;
  transposed.below = matrix.above;
  transposed.above = matrix.below;
  return transposed;
}

/* Matrices like `first` that start `stride` apart. */
CLBLAST_INLINE CLBlastMatrixBatch CLBlastStrided(CLBlastMatrix first, size_t stride, size_t count) {
  CLBlastMatrixBatch batch = CLBLAST_ZEROS;
  batch.base = first;
  batch.members.batching = CLBlastBatchingStride;
  batch.members.count = count;
  batch.members.stride = stride;
  return batch;
}

CLBLAST_INLINE CLBlastMatrixBatch CLBlastSingle(CLBlastMatrix matrix) { return CLBlastStrided(matrix, 0, 1); }

#undef CLBLAST_INLINE
#undef CLBLAST_ZEROS

#endif /* CLBLAST_C_VIEWS_H_ */
