/* A cuBLASLt whose product computes nothing. Its descriptors are the real one's. */
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

#include "mock.h"

/* NOLINTBEGIN(readability-identifier-naming) */

typedef int Function(MOCK_FIVE(MOCK_PARAMETER, a));

static Function* Real(const char* name) {
  static void* library;
  if (!library) library = dlopen(REAL_CUBLASLT, RTLD_LAZY | RTLD_LOCAL);
  // Otherwise dlsym would find the mock itself.
  if (!library) abort();
  void* address = dlsym(library, name);
  Function* function = NULL;
  memcpy((void*)&function, (const void*)&address, sizeof address);
  return function;
}

#define REAL(name) \
  int cublasLt##name(MOCK_FIVE(MOCK_PARAMETER, a)) { return Real("cublasLt" #name)(MOCK_FIVE(MOCK_ARGUMENT, a)); }
#define DESCRIPTOR(kind) REAL(kind##Create) REAL(kind##Destroy) REAL(kind##SetAttribute) REAL(kind##GetAttribute)

DESCRIPTOR(MatrixLayout)
DESCRIPTOR(MatmulDesc)
MOCK_ROUTINE(cublasLtMatmul)

/* NOLINTEND(readability-identifier-naming) */
