#include <stdlib.h>
#include <string.h>

#include "mock.h"

/* NOLINTBEGIN(readability-identifier-naming) */

enum { kInvalidValue = 7 };

struct MockCall* MockLastCall(void) {
  static _Thread_local struct MockCall last;
  return &last;
}

int MockRecord(const char* name, const uint64_t* arguments) {
  struct MockCall* call = MockLastCall();
  void (*during)(void) = call->during;
  call->during = NULL;
  if (during != NULL) during();
  call->name = name;
  call->release = RELEASE;
  memcpy(call->arguments, arguments, sizeof call->arguments);
  return kMockStatus;
}

struct Handle {
  void* stream;
  int pointer_mode, math_mode, multiprocessors;
};

int cublasCreate_v2(struct Handle** handle) {
  *handle = calloc(1, sizeof **handle);
  return 0;
}

int cublasDestroy_v2(struct Handle* handle) {
  free(handle);
  return 0;
}

int cublasSetWorkspace_v2(struct Handle* handle, void* memory, size_t bytes) {
  (void)handle, (void)bytes;
  return (uintptr_t)memory % 256 == 0 ? 0 : kInvalidValue;
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define MODE(name, Type, field)                             \
  int cublasSet##name(struct Handle* handle, Type value) {  \
    handle->field = value;                                  \
    return 0;                                               \
  }                                                         \
  int cublasGet##name(struct Handle* handle, Type* value) { \
    *value = handle->field;                                 \
    return 0;                                               \
  }
/* NOLINTEND(bugprone-macro-parentheses) */
MODE(Stream_v2, void*, stream)
MODE(PointerMode_v2, int, pointer_mode)
MODE(MathMode, int, math_mode)
MODE(SmCountTarget, int, multiprocessors)

#define BOTH(name) MOCK_ROUTINE(cublas##name) MOCK_ROUTINE(cublas##name##_64)
#define SD(stem) BOTH(S##stem) BOTH(D##stem)
#define CZ(stem) BOTH(C##stem) BOTH(Z##stem)
#define SDCZ(stem) SD(stem) CZ(stem)

/* clang-format off */
SD(axpy_v2) SD(dot_v2) SD(nrm2_v2) SD(asum_v2)
SDCZ(gemv_v2) SDCZ(gemvBatched) SDCZ(gemvStridedBatched) SDCZ(gbmv_v2) SD(symv_v2) SD(spmv_v2) CZ(hpmv_v2)
SDCZ(trmv_v2) SDCZ(trsv_v2) SD(ger_v2)
SDCZ(gemm_v2) SDCZ(gemmBatched) SDCZ(gemmStridedBatched) BOTH(Hgemm) BOTH(HgemmBatched) BOTH(HgemmStridedBatched)
BOTH(SgemmEx) BOTH(CgemmEx) BOTH(GemmEx) BOTH(GemmBatchedEx) BOTH(GemmStridedBatchedEx)
SDCZ(symm_v2) CZ(hemm_v2) SDCZ(syrk_v2) CZ(herk_v2) SDCZ(syrkx) SDCZ(syr2k_v2) CZ(her2k_v2)
SDCZ(trmm_v2) SDCZ(trsm_v2) SDCZ(trsmBatched)
    /* clang-format on */

    /* NOLINTEND(readability-identifier-naming) */
