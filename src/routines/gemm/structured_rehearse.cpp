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

void RehearseLevel3Widely(Queue& queue, Element element) {
  if (IsNarrow(element)) return;
  const Scalar one(element, 1);
  const auto solve = [&](Index side, Index columns, Index batch, bool is_right) {
    Matrix triangle = DenseMatrix(element, {}, side, side, side);
    Matrix b = is_right ? Transposed(DenseMatrix(element, {}, columns, side, columns))
                        : DenseMatrix(element, {}, side, columns, side);
    triangle.above = 0;
    triangle.spacing.stride = batch > 1 ? side * side : 0;
    b.spacing.stride = batch > 1 ? side * columns : 0;
    SolveTriangular(queue, one, triangle, b, batch);
  };
  for (const Index side : {16, 32, 64, 128, 256, 1024, 2048, 4096}) {
    for (const Index columns : {1, 4, 8, 12, 16, 64, 256, 2048, 8192}) {
      for (const bool is_right : {false, true}) solve(side, columns, 1, is_right);
      if (std::max(side, columns) <= 128) solve(side, columns, 1000, false);
      Matrix triangle = DenseMatrix(element, {}, side, side, side);
      triangle.above = 0;
      triangle.structure = Structure::kSymmetric;
      if (columns >= 16) UpdateRankK(queue, one, DenseMatrix(element, {}, side, columns, side), one, triangle);
    }
  }
}

}  // namespace twinblast::TWINBLAST_BACKEND
