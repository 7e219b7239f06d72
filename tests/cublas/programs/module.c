/* What a Python extension is to its host: a module with a cuBLAS of its own, which nothing else can see. */
#include <stdio.h>

#include "../mock/mock.h"

/* NOLINTBEGIN(readability-identifier-naming) */
int cublasCreate_v2(void** handle);
int cublasDestroy_v2(void* handle);
int cublasSaxpy_v2(void* handle, int n, const float* alpha, const float* x, int x_increment, float* y, int y_increment);
/* NOLINTEND(readability-identifier-naming) */

void Run(void) {
  void* handle = NULL;
  float number = 1;
  cublasCreate_v2(&handle);
  const int status = cublasSaxpy_v2(handle, 1, &number, &number, 1, &number, 1);
  cublasDestroy_v2(handle);
  printf("%s of %d gave %d\n", MockLastCall()->name, MockLastCall()->release, status);
}
