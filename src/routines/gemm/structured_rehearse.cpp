#include "routines/gemm/structured.hpp"
#include "routines/rehearse.hpp"
#include "routines/solve/matrix.hpp"

namespace twinblast::TWINBLAST_BACKEND {

void RehearseLevel3(Queue& queue, Element element) {
  const Scalar one(element, 1);
  for (const Index size : {32, 1024}) {
    const Matrix general = DenseMatrix(element, {}, size, size, size);
    Matrix triangle = general;
    triangle.above = 0;
    MultiplyTriangular(queue, one, triangle, general);
    if (!IsNarrow(element)) SolveTriangular(queue, one, triangle, general);
    triangle.structure = Structure::kSymmetric;
    MultiplySymmetric(queue, {one, triangle, general, one, general});
    UpdateRank2K(queue, one, general, general, one, triangle);
  }
}

}  // namespace twinblast::TWINBLAST_BACKEND
