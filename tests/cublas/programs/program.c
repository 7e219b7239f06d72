/* A cuBLAS program that knows nothing of Twinblast. It checks a product, the same in a graph, and batches at pointers.
 * Without a GPU its status is 77. */
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { kSide = 512, kCount = kSide * kSide, kOrder = 16, kMembers = kCount / (kOrder * kOrder) };

#define REQUIRE(condition) ((condition) ? (void)0 : (fprintf(stderr, "Failed: %s\n", #condition), exit(1)))
#define OK(call) REQUIRE((call) == 0)

static float host_a[kCount], host_b[kCount], result[kCount];

static float* Upload(const float* host) {
  float* device = NULL;
  OK(cudaMalloc((void**)&device, sizeof result));
  OK(cudaMemcpy(device, host, sizeof result, cudaMemcpyHostToDevice));
  return device;
}

static void Download(const float* device) {
  OK(cudaDeviceSynchronize());
  OK(cudaMemcpy(result, device, sizeof result, cudaMemcpyDeviceToHost));
}

static float** MembersOf(float* first) {
  float* members[kMembers];
  for (size_t i = 0; i < kMembers; ++i) members[i] = first + i * kOrder * kOrder;
  float** device = NULL;
  OK(cudaMalloc((void**)&device, sizeof members));
  OK(cudaMemcpy((void*)device, (const void*)members, sizeof members, cudaMemcpyHostToDevice));
  return device;
}

/* The first `columns` of each member of `product` are those of left times right. With `is_lower`, left is a lower
 * triangle with a unit diagonal. */
static void RequireProducts(size_t side, size_t columns, const float* left, const float* right, const float* product,
                            int is_lower) {
  for (size_t start = 0; start < kCount; start += side * side) {
    for (size_t element = 0; element < side * columns; ++element) {
      const size_t row = element % side;
      const float* column = right + start + element - row;
      double sum = is_lower ? column[row] : 0;
      for (size_t l = 0; l < (is_lower ? row : side); ++l) sum += (double)left[start + l * side + row] * column[l];
      REQUIRE(fabs(sum - product[start + element]) < 1e-4);
    }
  }
}

int main(void) {
  cublasHandle_t handle = NULL;
  int devices = 0;
  if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
    printf("A null handle gave %d\n", (int)cublasSaxpy(handle, 1, result, result, 1, result, 1));
    return 77;
  }
  for (int i = 0; i < kCount; ++i) {
    host_a[i] = (float)sin(i * 0.7) / 8;
    host_b[i] = (float)cos(i * 1.3);
  }
  float* a = Upload(host_a);
  float* b = Upload(host_b);
  float* c = Upload(result);
  const float* const* as = (const float* const*)MembersOf(a);
  float** bs = MembersOf(b);
  float** cs = MembersOf(c);
  const float one = 1;
  const float zero = 0;
  cudaStream_t stream = NULL;
  OK(cudaStreamCreate(&stream));
  OK(cublasCreate(&handle));
  OK(cublasSetStream(handle, stream));

  OK(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, kSide, kSide, kSide, &one, a, kSide, b, kSide, &zero, c, kSide));
  Download(c);
  RequireProducts(kSide, kSide, host_a, host_b, result, 0);

  cudaGraph_t graph = NULL;
  cudaGraphExec_t replay = NULL;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  OK(cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, kSide, kSide, kSide, &one, b, kSide, a, kSide, &zero, c, kSide));
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiate(&replay, graph, 0));
  OK(cudaGraphLaunch(replay, stream));
  Download(c);
  RequireProducts(kSide, kSide, host_b, host_a, result, 0);

  OK(cublasSgemmBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, kOrder, kOrder, kOrder, &one, as, kOrder,
                        (const float* const*)bs, kOrder, &zero, cs, kOrder, kMembers));
  Download(c);
  RequireProducts(kOrder, kOrder, host_a, host_b, result, 0);

  OK(cudaMemset(c, 0, sizeof result));
  OK(cublasSgemvBatched(handle, CUBLAS_OP_N, kOrder, kOrder, &one, as, kOrder, (const float* const*)bs, 1, &zero, cs, 1,
                        kMembers));
  Download(c);
  RequireProducts(kOrder, 1, host_a, host_b, result, 0);

  OK(cublasStrsmBatched(handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, kOrder, kOrder,
                        &one, as, kOrder, bs, kOrder, kMembers));
  Download(b);
  RequireProducts(kOrder, kOrder, host_a, result, host_b, 1);
  return cublasDestroy(handle);
}
