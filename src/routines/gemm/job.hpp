// A product in the one form that GEMM's kernels take.
#pragma once

#include "planning/gemm/problem.hpp"
#include "routines/gemm/matmul.hpp"

namespace twinblast::TWINBLAST_BACKEND {

struct GemmJob {
  Product product;       // Its C is column-major, unless the problem is turned.
  const Fusion* fusion;  // Null for the plain epilogue.
  GemmProblem problem;
};

inline bool HasEncodedFactor(const Product& product) {
  return IsEncoded(product.a.element) || IsEncoded(product.b.element);
}

// Transposes the whole product if C is row-major, which with a fusion it must not be.
GemmJob MakeJob(const Product& product, const Fusion* fusion = nullptr);

// 1 for a lower triangle, -1 for an upper one, else 0.
int TriangleSign(const Matrix& matrix);

inline bool IsLackOfScratch(const Error& error) {
  return error.status() == StatusCode::kTempBufferAllocFailure || error.status() == StatusCode::kInsufficientMemoryTemp;
}

// Whether its plan would, and on the forced tier if there is one.
bool TakesTensorCores(const Queue& queue, const GemmProblem& problem);

// Plans the job and lists its launches. Its operands do not overlap.
void RunJob(Queue& queue, GemmJob job);

}  // namespace twinblast::TWINBLAST_BACKEND
