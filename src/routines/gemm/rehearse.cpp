#include "routines/rehearse.hpp"

#include <array>

#include "routines/gemm/gemm.hpp"

namespace twinblast::TWINBLAST_BACKEND {
namespace {

struct Orientation {
  bool transposes_a, transposes_b;
};
constexpr std::array<Orientation, 3> kUsualOrientations = {{{false, false}, {false, true}, {true, false}}};

// With no space between lines or members.
Matrix Tight(Element element, Index rows, Index columns, bool is_transposed, Index batch) {
  Matrix matrix = DenseMatrix(element, {}, rows, columns, is_transposed ? columns : rows);
  matrix.row_major = is_transposed;
  matrix.spacing.stride = batch > 1 ? rows * columns : 0;
  return matrix;
}

void Multiply(Queue& queue, Element element, Orientation orientation, const std::array<Index, 4>& size, int beta = 0) {
  const auto [m, n, k, batch] = size;
  Gemm(queue, {Scalar(element, 1), Tight(element, m, k, orientation.transposes_a, batch),
               Tight(element, k, n, orientation.transposes_b, batch), Scalar(element, beta),
               Tight(IsInteger(element) ? ValueElement(element) : element, m, n, false, batch), batch});
}

}  // namespace

void RehearseGemm(Queue& queue, Element element) {
  for (const Index side : {64, 256, 1024, 4096}) {
    for (const Orientation orientation : kUsualOrientations)
      Multiply(queue, element, orientation, {side, side, side, 1});
    Multiply(queue, element, {true, true}, {side, side, side, 1});
  }
  // Misaligned operands, a long k, a short one, and batches of small products.
  for (const auto& [m, k, batch] :
       {std::array<Index, 3>{2047, 2047, 1}, {64, 65536, 1}, {2047, 4, 1}, {8, 8, 1024}, {16, 16, 1024}}) {
    Multiply(queue, element, {}, {m, m, k, batch});
  }
}

void RehearseGemmWidely(Queue& queue, Element element) {
  constexpr std::array<Index, 16> kSides = {1,   8,   16,   32,   64,   128,  256,   384,
                                            512, 768, 1024, 2048, 3072, 8192, 32768, 262144};
  constexpr Index kMostElements = Index{1} << 30;
  for (const Orientation orientation : kUsualOrientations) {
    for (const Index m : kSides) {
      for (const Index n : kSides) {
        for (const Index k : {16, 32, 128, 512, 2048, 8192, 65536}) {
          if (std::max({m * n, m * k, n * k}) > kMostElements) continue;
          for (const int beta : {0, 1}) Multiply(queue, element, orientation, {m, n, k, 1}, beta);
        }
      }
    }
    for (const Index side : {4, 8, 16, 24, 32, 47, 48, 64, 128, 256}) {
      for (const Index batch : {100, 10000}) Multiply(queue, element, orientation, {side, side, side, batch});
    }
    Multiply(queue, element, orientation, {4095, 4095, 4095, 1});
  }
}

}  // namespace twinblast::TWINBLAST_BACKEND
