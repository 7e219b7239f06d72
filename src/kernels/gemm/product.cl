// One product of a batch, and the parameters that all GEMM kernels take.
#include "kernels/batch/member.cl"
#include "kernels/gemm/arguments.h"
#include "kernels/gemm/epilogue/formula.cl"

typedef struct GemmArguments Gemm;

#if FUSED
#define FUSED_PARAMETERS                                                                                               \
  , const struct FusedArguments extra, GLOBAL const Output *c, GLOBAL Output *preactivation, GLOBAL const uchar *bias, \
      GLOBAL const Result *row_scale, GLOBAL const Result *column_scale
#define FUSED_ARGUMENTS , extra, c, preactivation, bias, row_scale, column_scale
#else
#define FUSED_PARAMETERS
#define FUSED_ARGUMENTS
#endif

// See schedule/groups.cl, which changes the kernel's `p`.
#ifndef GROUPED
#define GROUPED 0
#endif
#if GROUPED
#define GROUP_PARAMETERS , const struct GroupArguments groups, GLOBAL const int *ends
#define GIVEN_GEMM Gemm
#else
#define GROUP_PARAMETERS
#define GIVEN_GEMM const Gemm
#endif

// Where a factor is encoded: see formats/arguments.h.
#ifdef B_TYPE
#define SCALE_PARAMETERS                                                     \
  , const struct BlockScaleArguments a_blocks, GLOBAL const float *a_scales, \
      const struct BlockScaleArguments b_blocks, GLOBAL const float *b_scales
#else
#define SCALE_PARAMETERS
#endif

// For the main loop over pieces, and for its spare: see pieces/ranges.cl.
#if defined(PIECES) || defined(SPARE)
#define PIECE_PARAMETERS , const struct PieceArguments pieces, GLOBAL uchar *scratch
#else
#define PIECE_PARAMETERS
#endif

// Kernels take GEMM_PARAMETERS, and their helpers PLAIN_PARAMETERS(VALUE).
#define PLAIN_PARAMETERS(FORM)                                                                               \
  GIVEN_GEMM p, FORM(alpha), FORM(beta), GLOBAL const Storage *RESTRICT a, GLOBAL const Storage *RESTRICT b, \
      GLOBAL Output *d, GLOBAL Value *partials, GLOBAL const Index *RESTRICT list
#define GEMM_PARAMETERS PLAIN_PARAMETERS(SCALAR) FUSED_PARAMETERS GROUP_PARAMETERS SCALE_PARAMETERS PIECE_PARAMETERS

typedef struct {
  Value alpha, beta;
  Index a_offset, b_offset, d_offset;
} Product;

INLINE Product ProductAt(const Gemm p, Value alpha, Value beta, GLOBAL const Index* list, Index member) {
  Product product;
  product.alpha = alpha;
  product.beta = beta;
  if (p.listed && p.lists_scalars) {
    product.alpha = ((GLOBAL const Value*)list)[2 * member];
    product.beta = ((GLOBAL const Value*)list)[2 * member + 1];
  }
  product.a_offset = MemberOffset(p.a, p.listed, list, member);
  product.b_offset = MemberOffset(p.b, p.listed, list, member);
  product.d_offset = MemberOffset(p.d, p.listed, list, member);
  return product;
}
