// The gemm family: every product of two dense matrices.
#pragma once

#include <array>
#include <vector>

#include "core/scalar.hpp"
#include "routines/views.hpp"

namespace twinblast::TWINBLAST_BACKEND {

// C = alpha A B + beta C, for each of `batch` strided products. A and B are general. C may be one triangle of a square
// matrix (below or above is 0), and then only that is computed; if C is Hermitian, its diagonal comes out real.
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
  // The factors are floats that may be rounded to TF32.
  bool tf32 = false;
};

// The same product, as C^T = B^T A^T.
inline Product Transposed(const Product& product) {
  return {product.alpha,         Transposed(product.b), Transposed(product.a), product.beta,
          Transposed(product.c), product.batch,         product.tf32};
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

// One product of a batch that lists them.
struct ListedProduct {
  ComplexDouble alpha;
  ComplexDouble beta;
  Index a_offset;
  Index b_offset;
  Index c_offset;
};

// Products of the shape of `a`, `b` and `c`, whose own offsets are not used.
void GemmListed(Queue& queue, Matrix a, Matrix b, const Matrix& c, std::vector<ListedProduct> list, bool tf32 = false);

// A device array of 64-bit positions, one for each matrix of a batch.
struct Positions {
  Buffer buffer;
  Index offset = 0;
  // Whether they are addresses, in which case the view's buffer is null, or offsets from the view's own.
  bool are_addresses = false;
  // The caller's promise that each is a multiple of kWideBytes.
  bool aligned = false;
};

// A batch whose A, B and C lie at these positions.
void GemmIndirect(Queue& queue, const Product& product, const std::array<Positions, 3>& positions);

// sums = A' B, where A is a triangle and A' is A without its diagonal blocks of side `block`, a power of two from 64.
// What A' leaves out is not read. A general A is used whole. `sums` receives a column-major matrix of Values with no
// padding.
void GemmOffDiagonal(Queue& queue, const Matrix& a, int block, const Matrix& b, Buffer sums);

}  // namespace twinblast::TWINBLAST_BACKEND
