// One product of a batch, and the parameters that all GEMM kernels take.
#include "kernels/dialect/scalar.cl"
#include "kernels/gemm/arguments.h"

typedef struct GemmArguments Gemm;

// An element of C.
#if VALUE_OUTPUT
typedef Value Output;
#define OUTPUT_BYTES VALUE_BYTES
#define ToOutput(value) (value)
#define FromOutput(output) (output)
#else
typedef Storage Output;
#define OUTPUT_BYTES STORAGE_BYTES
#define ToOutput ToStorage
#define FromOutput ToValue
#endif
#define WIDE_OUTPUTS (16 / OUTPUT_BYTES)

// Kernels take GEMM_PARAMETERS(SCALAR), and their helpers GEMM_PARAMETERS(VALUE).
#define GEMM_PARAMETERS(FORM)                                                                                \
  const Gemm p, FORM(alpha), FORM(beta), GLOBAL const Storage *RESTRICT a, GLOBAL const Storage *RESTRICT b, \
      GLOBAL Output *c, GLOBAL Value *partials, GLOBAL const Value *RESTRICT list

typedef struct {
  Value alpha, beta;
  Index a_offset, b_offset, c_offset;
} Product;

INLINE Product ProductAt(const Gemm p, Value alpha, Value beta, GLOBAL const Value* list, Index batch) {
  Product product;
  if (p.listed) {
    GLOBAL const Index* offsets = (GLOBAL const Index*)(list + 2 * p.batch) + 3 * batch;
    product.alpha = list[2 * batch];
    product.beta = list[2 * batch + 1];
    product.a_offset = offsets[0];
    product.b_offset = offsets[1];
    product.c_offset = offsets[2];
  } else {
    product.alpha = alpha;
    product.beta = beta;
    product.a_offset = p.a_offset + batch * p.a_stride;
    product.b_offset = p.b_offset + batch * p.b_stride;
    product.c_offset = p.c_offset + batch * p.c_stride;
  }
  return product;
}
