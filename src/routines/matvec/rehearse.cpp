#include "routines/rehearse.hpp"

#include "routines/matvec/matvec.hpp"
#include "routines/rank_update/rank_update.hpp"
#include "routines/solve/vector.hpp"

namespace twinblast::TWINBLAST_BACKEND {

void RehearseLevel2(Queue& queue, Element element) {
  const Scalar one(element, 1);
  for (const Index size : {64, 4096}) {
    const Vector x = {element, {}, 0, size};
    Matrix a = DenseMatrix(element, {}, size, size, size);
    Matvec(queue, one, a, x, one, x);
    Matvec(queue, one, Transposed(a), x, one, x);
    RankOneUpdate(queue, one, x, x, a);
    a.above = 0;
    if (!IsNarrow(element)) SolveVector(queue, a, x);
    a.structure = IsComplex(element) ? Structure::kHermitian : Structure::kSymmetric;
    Matvec(queue, one, a, x, one, x);
  }
}

}  // namespace twinblast::TWINBLAST_BACKEND
