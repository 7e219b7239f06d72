// The gemm family: every product of two dense matrices.
#pragma once

#include "clblast/math_mode.h"
#include "core/scalar.hpp"
#include "routines/views.hpp"

namespace twinblast::TWINBLAST_BACKEND {

using clblast::MathMode;

// An alpha and a beta for each product of a batch: arrays of `stored` on the host.
struct MemberScalars {
  Element stored;
  const void* alphas;
  const void* betas;
};

// C = alpha A B + beta C, for each of a batch. A and B are general. C may be one triangle of a square matrix (below or
// above is 0), and then only that is computed; if C is Hermitian, its diagonal comes out real.
//
// A and B have one element type, and the scalars are for that. C has the same, or its ValueElement; for int8 the
// latter.
struct Product {
  Scalar alpha;
  Matrix a;
  Matrix b;
  Scalar beta;
  Matrix c;
  Index batch = 1;
  // How the factors may be rounded: to TF32 only if they are float, and otherwise also if they are complex float.
  MathMode math = MathMode::kExact;
  // If not null, these take the place of beta, and of an alpha that is not 0.
  const MemberScalars* scalars = nullptr;
};

// The same product, as C^T = B^T A^T.
inline Product Transposed(Product product) {
  product.a = Transposed(std::exchange(product.b, Transposed(product.a)));
  product.c = Transposed(product.c);
  return product;
}

// The caller's own scratch memory.
struct Workspace {
  Buffer buffer;
  Index bytes = 0;
};

void Gemm(Queue& queue, const Product& given);

// Uses no scratch but `offered` and snapshots, by a slower plan if that is too small for the best.
void Gemm(Queue& queue, const Product& product, const Workspace& offered);

// The workspace that the best plan needs.
Index GemmWorkspaceBytes(const DeviceInfo& device, const Product& product);

// sums = A' B, where A is a triangle and A' is A without its diagonal blocks of side `block`, a power of two from 64.
// What A' leaves out is not read. A general A is used whole. `sums` receives a column-major matrix of Values with no
// padding.
void GemmOffDiagonal(Queue& queue, const Matrix& a, int block, const Matrix& b, Buffer sums);

}  // namespace twinblast::TWINBLAST_BACKEND
