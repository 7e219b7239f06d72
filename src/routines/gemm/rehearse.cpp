#include <array>

#include "routines/gemm/gemm.hpp"
#include "routines/rehearse.hpp"

namespace twinblast::TWINBLAST_BACKEND {

void RehearseGemm(Queue& queue, Element element) {
  for (const Index size : {64, 256, 1024, 4096}) {
    const Matrix plain = DenseMatrix(element, {}, size, size, size);
    for (const Matrix& a : {plain, Transposed(plain)}) {
      for (const Matrix& b : {plain, Transposed(plain)}) {
        Gemm(queue, {Scalar(element, 1), a, b, Scalar(element, 0), plain});
      }
    }
  }
  // Misaligned operands, a long k, a short one, and a tiny batch.
  for (const auto& [m, k, batch] : {std::array<Index, 3>{2047, 2047, 1}, {64, 65536, 1}, {2047, 4, 1}, {8, 8, 1024}}) {
    Gemm(queue, {Scalar(element, 1), DenseMatrix(element, {}, m, k, m), DenseMatrix(element, {}, k, m, k),
                 Scalar(element, 0), DenseMatrix(element, {}, m, m, m), batch});
  }
}

}  // namespace twinblast::TWINBLAST_BACKEND
