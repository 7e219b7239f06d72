// Solves A x = b by conjugate gradients. The step sizes stay on the device, so no iteration waits for the host.
#include <cfloat>
#include <cmath>

#include "device.hpp"

// A is symmetric and positive definite, and x starts as zeros. r starts as b, and ends as the residual.
void Solve(const Device& device, Handle& blas, const Matrix& a, const Vector& x, const Vector& r, int iterations) {
  const Vector p = NewVector(device, x.size());
  const Vector ap = NewVector(device, x.size());
  const Vector scalars = NewVector(device, 5);
  auto squares = scalars[0], next_squares = scalars[1];
  const auto curvature = scalars[2], step = scalars[3], norm = scalars[4];

  // With b scaled to a norm of 1, the sums of squares neither overflow nor underflow.
  Check(blas.Nrm2(r, norm));
  Check(blas.DivideOrZero(1, norm, step));
  Check(blas.Scal(step, r));

  // Once the squares are this small the steps are 0, and further iterations change nothing.
  const float converged = FLT_EPSILON * FLT_EPSILON;
  Check(blas.Copy(r, p));
  Check(blas.Dot(r, r, squares));
  for (int i = 0; i < iterations; ++i) {
    Check(blas.Symv(1, Lower(a), p, 0, ap));
    Check(blas.Dot(p, ap, curvature));
    Check(blas.DivideOrZero(squares, curvature, step, converged));
    Check(blas.Axpy(step, p, x));
    Check(blas.Axpy(-step, ap, r));

    Check(blas.Dot(r, r, next_squares));
    Check(blas.DivideOrZero(next_squares, squares, step, converged));
    Check(blas.Scal(step, p));
    Check(blas.Axpy(1, r, p));
    std::swap(squares, next_squares);
  }
  Check(blas.Scal(norm, x));
  Check(blas.Scal(norm, r));
}

// Solves the system whose solution has `answer` in every element.
void Try(const Device& device, Handle& blas, const std::vector<float>& host_a, size_t n, float answer, int iterations) {
  std::vector<float> host_b(n), host_x(n);
  for (size_t i = 0; i < n * n; ++i) host_b[i % n] += host_a[i] * answer;

  const Matrix a = NewMatrix(device, n, n);
  const Vector x = NewVector(device, n), r = NewVector(device, n);
  Check(blas.SetMatrix(host_a.data(), a));
  Check(blas.SetVector(host_b.data(), r));
  Check(blas.SetVector(host_x.data(), x));
  Solve(device, blas, a, x, r, iterations);
  Check(blas.GetVector(x, host_x.data()));
  Check(blas.Finish());
  for (const float element : host_x) Require(std::abs(element - answer) <= 1e-3F * answer, "The solution is wrong.");
}

int main() {
  const size_t n = 500;
  std::vector<float> dense(n * n), diagonal(n * n);
  for (size_t i = 0; i < n; ++i) {
    for (size_t j = 0; j < n; ++j) dense[i + j * n] = 1.0F / static_cast<float>(1 + (i > j ? i - j : j - i));
    diagonal[i + i * n] = 2;
  }

  const Device device;
  Handle blas(device.stream);
  // These converge within 30 iterations, and the diagonal one in the first.
  for (const float answer : {1.0F, 0.0F, 1e-30F, 1e30F}) Try(device, blas, dense, n, answer, 150);
  Try(device, blas, diagonal, n, 1, 2);
  std::cout << "Solved.\n";
}
