#include "netlib/host/gemm.hpp"

namespace twinblast::netlib {
namespace {

char LetterFor(Transpose transpose) { return "NTC"[static_cast<int>(transpose) - static_cast<int>(Transpose::kNo)]; }

// The triangle within the rows and columns [first, first + count).
void FillTriangle(Function gemm, const Call& call, Index first, Index count) {
  if (count <= 1) return CallGemm(gemm, call.Part(first, count, first, count));
  const Index half = count / 2;
  const Index rest = count - half;
  FillTriangle(gemm, call, first, half);
  CallGemm(gemm, call.triangle == Triangle::kLower ? call.Part(first + half, rest, first, half)
                                                   : call.Part(first, half, first + half, rest));
  FillTriangle(gemm, call, first + half, rest);
}

}  // namespace

void CallGemm(Function gemm, const Call& call) {
  const Matrix& a = call.a;
  const Matrix& b = call.b;
  const Matrix& c = call.c;
  ComplexDouble alpha;
  ComplexDouble beta;
  Encode(call.element, call.alpha, &alpha);
  Encode(call.element, call.beta, &beta);
  const auto cblas = [&](auto alpha_argument, auto beta_argument) {
    Invoke(gemm, call.layout, a.transpose, b.transpose, c.rows, c.columns, a.columns, alpha_argument, a.data, a.ld,
           b.data, b.ld, beta_argument, c.data, c.ld);
  };
  if (call.is_fortran) {
    const char letters[] = {LetterFor(a.transpose), LetterFor(b.transpose)};
    Invoke(gemm, &letters[0], &letters[1], &c.rows, &c.columns, &a.columns, &alpha, a.data, &a.ld, b.data, &b.ld, &beta,
           c.data, &c.ld, size_t{1}, size_t{1});
  } else if (IsComplex(call.element)) {
    cblas(&alpha, &beta);
  } else if (IsDouble(call.element)) {
    cblas(call.alpha.real(), call.beta.real());
  } else {
    cblas(static_cast<float>(call.alpha.real()), static_cast<float>(call.beta.real()));
  }
}

void Gemmtr(const Call& call) {
  const std::string stem = GemmStem(call.element);
  FillTriangle(StubOf(*RouteNamed(call.is_fortran ? stem + '_' : "cblas_" + stem)), call, 0, call.c.rows);
}

std::string GemmStem(Element element) { return static_cast<char>(LetterOf(element) - 'A' + 'a') + std::string("gemm"); }

}  // namespace twinblast::netlib
