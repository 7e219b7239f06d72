/* Steps of four solvers, in C on cuBLAS. It knows nothing of Twinblast. */
#include <cublas_v2.h>
#include <math.h>

#include "workload.h"

enum { kSide = 4096, kIterations = 10, kTall = 100000, kBlock = 48, kOrder = 12, kMembers = 20000 };

static cublasHandle_t handle;
static const double kZero = 0, kOne = 1, kMinusOne = -1;

static Array Allocate(size_t count, size_t element_bytes) {
  Array array = {NULL, count, element_bytes};
  OK(cudaMalloc(&array.first, count * element_bytes));
  return array;
}

static Array Upload(void* host, size_t count, size_t element_bytes) {
  const Array array = Allocate(count, element_bytes);
  OK(cudaMemcpy(array.first, host, count * element_bytes, cudaMemcpyHostToDevice));
  free(host);
  return array;
}

/* The identity plus noise, for each member. A square one is symmetric and positive definite. */
static Array Matrices(size_t rows, size_t columns, size_t members, size_t element_bytes) {
  static double seed = 0;
  const size_t count = rows * columns * members;
  void* host = malloc(count * element_bytes);
  OK(host == NULL);
  seed += 1;
  for (size_t i = 0; i < count; ++i) {
    const size_t row = i % rows, column = i / rows % columns, member = i / rows / columns;
    const double noise = sin((double)((row + 1) * (column + 1) + member) * 0.7 + seed) / (4 * sqrt((double)rows));
    const double value = (row == column) + noise;
    if (element_bytes == sizeof(float)) {
      ((float*)host)[i] = (float)value;
    } else {
      ((double*)host)[i] = value;
    }
  }
  return Upload(host, count, element_bytes);
}

static Array MembersOf(Array batch) {
  double** host = (double**)malloc(kMembers * sizeof *host);
  OK(host == NULL);
  for (size_t i = 0; i < kMembers; ++i) host[i] = (double*)batch.first + i * kOrder * kOrder;
  return Upload((void*)host, kMembers, sizeof *host);
}

/* One step of Newton and Schulz towards the inverse of A: Y = 2 X - X A X. */
static void RefineInverse(const Array* arrays) {
  float *y = arrays[0].first, *x = arrays[1].first, *a = arrays[2].first, *ax = arrays[3].first;
  const float zero = 0, one = 1, minus_one = -1, two = 2;
  OK(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, kSide, kSide, kSide, &one, a, kSide, x, kSide, &zero, ax, kSide));
  OK(cublasScopy(handle, kSide * kSide, x, 1, y, 1));
  OK(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, kSide, kSide, kSide, &minus_one, x, kSide, ax, kSide, &two, y,
                 kSide));
}

/* Conjugate gradients for A x = b, with its scalars on the host. */
static void Iterate(const Array* arrays) {
  double *x = arrays[0].first, *a = arrays[1].first, *b = arrays[2].first;
  double *residual = arrays[3].first, *direction = residual + kSide, *image = direction + kSide;
  double square = 0;
  OK(cudaMemsetAsync(x, 0, kSide * sizeof *x, NULL));
  OK(cublasDcopy(handle, kSide, b, 1, residual, 1));
  OK(cublasDcopy(handle, kSide, b, 1, direction, 1));
  OK(cublasDdot(handle, kSide, b, 1, b, 1, &square));
  for (int i = 0; i < kIterations; ++i) {
    double curvature = 0;
    OK(cublasDsymv(handle, CUBLAS_FILL_MODE_LOWER, kSide, &kOne, a, kSide, direction, 1, &kZero, image, 1));
    OK(cublasDdot(handle, kSide, direction, 1, image, 1, &curvature));
    const double step = square / curvature, back = -step, before = square;
    OK(cublasDaxpy(handle, kSide, &step, direction, 1, x, 1));
    OK(cublasDaxpy(handle, kSide, &back, image, 1, residual, 1));
    OK(cublasDdot(handle, kSide, residual, 1, residual, 1, &square));
    const double kept = square / before;
    OK(cublasDscal(handle, kSide, &kept, direction, 1));
    OK(cublasDaxpy(handle, kSide, &kOne, residual, 1, direction, 1));
  }
}

/* One step of block Gram-Schmidt: W = V - Q Q^T V. */
static void Project(const Array* arrays) {
  double *w = arrays[0].first, *v = arrays[1].first, *q = arrays[2].first, *h = arrays[3].first;
  OK(cublasDgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, kBlock, kBlock, kTall, &kOne, q, kTall, v, kTall, &kZero, h,
                 kBlock));
  OK(cublasDcopy(handle, kTall * kBlock, v, 1, w, 1));
  OK(cublasDgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, kTall, kBlock, kBlock, &kMinusOne, q, kTall, h, kBlock, &kOne, w,
                 kTall));
}

/* For each member at a pointer, X = L^-1 A B. */
static void Eliminate(const Array* arrays) {
  double** x = (double**)arrays[1].first;
  const double** l = (const double**)arrays[2].first;
  const double** a = (const double**)arrays[3].first;
  const double** b = (const double**)arrays[4].first;
  OK(cublasDgemmBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, kOrder, kOrder, kOrder, &kOne, a, kOrder, b, kOrder, &kZero,
                        x, kOrder, kMembers));
  OK(cublasDtrsmBatched(handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, kOrder,
                        kOrder, &kOne, l, kOrder, x, kOrder, kMembers));
}

int main(void) {
  OK(cublasCreate(&handle));
  Array squares[4], talls[4], batches[5];

  for (int i = 0; i < 4; ++i) squares[i] = Matrices(kSide, kSide, 1, sizeof(float));
  Report("C: a step towards an inverse, in float", RefineInverse, squares, 1e-4);

  const Array system[] = {Allocate(kSide, sizeof(double)), Matrices(kSide, kSide, 1, sizeof(double)),
                          Matrices(kSide, 1, 1, sizeof(double)), Allocate(kSide * (size_t)3, sizeof(double))};
  Report("C: conjugate gradients, in double", Iterate, system, 1e-12);

  for (int i = 0; i < 4; ++i) talls[i] = Matrices(i < 3 ? kTall : kBlock, kBlock, 1, sizeof(double));
  Report("C: block Gram-Schmidt, in double", Project, talls, 1e-12);

  batches[0] = Allocate((size_t)kOrder * kOrder * kMembers, sizeof(double));
  batches[1] = MembersOf(batches[0]);
  for (int i = 2; i < 5; ++i) batches[i] = MembersOf(Matrices(kOrder, kOrder, kMembers, sizeof(double)));
  Report("C: small products and solves at pointers, in double", Eliminate, batches, 1e-12);
  return cublasDestroy(handle);
}
