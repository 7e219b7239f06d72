// Where the library is faster than cuBLAS on a measured card. The rules are drawn from docs/figures/times.csv, which a
// test holds them to, and say no where that has no evidence.
#pragma once

#include <cstdint>

#include "clblast/c_views.h"
#include "core/element.hpp"
#include "core/index.hpp"

namespace twinblast::cublas {

// Whether each starts at a multiple of 16 bytes.
inline bool HasAlignedLines(const CLBlastMatrixBatch& batch) {
  const size_t steps = batch.base.ld | (batch.members.count > 1 ? batch.members.stride : 0);
  return (reinterpret_cast<std::uintptr_t>(batch.base.memory) | steps * SizeOf(static_cast<Element>(batch.base.type))) %
             kWideBytes ==
         0;
}

}  // namespace twinblast::cublas

namespace twinblast::cublas::faster {

// C = A B. With `may_round`, cuBLAS gives floats to its narrow tensor cores.
bool Product(const CLBlastMatrixBatch& a, const CLBlastMatrixBatch& b, const CLBlastMatrixBatch& c, bool may_round);

// Symm, Hemm and Trmm, whose output is m x n.
bool StructuredProduct(Element element, Index m, Index n, bool may_round);

// Syrk and its kin, whose output has the side n.
bool RankUpdate(Element element, Index n, Index k, bool may_round);

// Trsm, with a triangle of this side.
bool Solve(Element element, Index side, bool may_round);
bool SolveBatch(Index side, Index count);

bool Gemv(Element element, Index m, Index n);
// The routines of level 2 that cuBLAS neglects: Gbmv, Spmv, Hpmv, Trmv and Trsv.
bool StructuredMatvec(Index m, Index n);
// Symv and Ger.
bool LargeMatvec(Element element, Index m, Index n);

bool Axpy(Index n);

}  // namespace twinblast::cublas::faster
