// Checks the factors of a product, which in a Matmul may be encoded, and turns them into the routines' views.
#pragma once

#include "api/handle/request.hpp"
#include "routines/gemm/matmul.hpp"

namespace twinblast::TWINBLAST_BACKEND {

inline void CheckProductShapes(const CLBlastMatrix& a, const CLBlastMatrix& b, const CLBlastMatrix& output,
                               const Role& role) {
  CheckShapes(a.columns == b.rows, {a, kA}, {b, kB});
  CheckShapes(a.rows == output.rows, {a, kA}, {output, role});
  CheckShapes(b.columns == output.columns, {b, kB}, {output, role});
}

// Returns whether there is anything to write. An empty sum is not multiplied, even by an infinite alpha.
inline bool Settle(Product& product) {
  if (IsEmpty(product.a)) product.alpha = product.alpha.Times(0);
  return product.batch != 0 && !IsEmpty(product.c);
}

// The type that a fused product of these is served for. If they do not go together, FactorInput refuses B.
CLBlastType ServedType(const CLBlastMatrix& a, const CLBlastMatrix& b);

// A or B, whose k runs along its rows or along its columns. `other` is the other one.
Matrix FactorInput(const Request& request, const CLBlastMatrixBatch& factor, const CLBlastMatrix& other,
                   const Role& role, bool is_a);

// The scales of that factor, for a batch like `members`.
BlockScales BlockScalesOf(const Request& request, const CLBlastMatrixBatch& given, const Matrix& factor, bool is_a,
                          const CLBlastMembers& members);

}  // namespace twinblast::TWINBLAST_BACKEND
