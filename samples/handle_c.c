/* One layer of a network through the handle, from C99: y = ReLU(x W^T + bias). Define USE_CUDA for CUDA. */
#include <clblast_handle_c.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef USE_CUDA
#include <cuda.h>

static CLBlastStatusCode Open(CLBlastHandle* blas) {
  CUcontext context = NULL;
  cuInit(0);
  cuDevicePrimaryCtxRetain(&context, 0);
  cuCtxSetCurrent(context);
  return CLBlastCreateCudaHandle(NULL, blas);
}

static const void* Allocate(size_t bytes) {
  CUdeviceptr address = 0;
  cuMemAlloc(&address, bytes);
  return (const void*)address;
}
#else
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/opencl.h>

static cl_context context;

static CLBlastStatusCode Open(CLBlastHandle* blas) {
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  return CLBlastCreateOpenCLHandle(clCreateCommandQueue(context, device, 0, NULL), blas);
}

static const void* Allocate(size_t bytes) { return clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, NULL, NULL); }
#endif

static void Check(CLBlastStatusCode status) {
  if (status == CLBlastSuccess) return;
  fprintf(stderr, "%s\n", CLBlastLastError());
  exit(1);
}

static CLBlastMatrix NewMatrix(size_t rows, size_t columns) {
  return CLBlastMatrixOf(CLBlastTypeFloat, Allocate(rows * columns * sizeof(float)), rows, columns,
                         CLBlastLayoutRowMajor);
}

int main(void) {
  CLBlastHandle blas = NULL;
  Check(Open(&blas));

  const float host_x[2][3] = {{1, 2, 3}, {4, 5, 6}};
  const float host_w[2][3] = {{1, 0, 1}, {0, -1, 0}};
  const float host_bias[2] = {1, 3};
  const CLBlastMatrix x = NewMatrix(2, 3);
  const CLBlastMatrix w = NewMatrix(2, 3);
  const CLBlastMatrix y = NewMatrix(2, 2);
  const CLBlastVector bias = CLBlastVectorOf(CLBlastTypeFloat, Allocate(sizeof host_bias), 2);
  Check(CLBlastSetMatrix(blas, host_x, x, 0));
  Check(CLBlastSetMatrix(blas, host_w, w, 0));
  Check(CLBlastSetVector(blas, host_bias, bias, 1));

  const CLBlastEpilogue epilogue = {.bias.base = bias, .activation = CLBlastActivationRelu};
  Check(CLBlastMatmul(blas, CLBlastSingle(x), CLBlastSingle(CLBlastTransposed(w)), CLBlastSingle(y), &epilogue));

  float host_y[2][2];
  Check(CLBlastGetMatrix(blas, y, host_y, 0));
  Check(CLBlastFinish(blas));
  CLBlastDestroyHandle(blas);
  printf("%g %g\n%g %g\n", host_y[0][0], host_y[0][1], host_y[1][0], host_y[1][1]);
  return host_y[0][0] == 5 && host_y[0][1] == 1 && host_y[1][0] == 11 && host_y[1][1] == 0 ? 0 : 1;
}
