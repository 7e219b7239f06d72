// Multiplies two random matrices on the best device, checks the result, and prints the device, the tier and the rate.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <chrono>
#include <cmath>
#include <iomanip>
#include <iostream>

#include "planning/gemm/tier.hpp"
#include "support/call.hpp"
#include "support/element.hpp"
#include "support/random.hpp"

namespace twinblast::support {
namespace {

using Vector = std::vector<Number>;

Vector Times(Type type, const DeviceArray& square_matrix, const Vector& x) {
  const std::vector<std::byte> elements = square_matrix.Download();
  const size_t size = SizeOf(type);
  Vector y(x.size());
  for (size_t column = 0; column < x.size(); ++column) {
    for (size_t row = 0; row < x.size(); ++row) {
      y[row] += Load(type, &elements[(column * x.size() + row) * size]) * x[column];
    }
  }
  return y;
}

// Compares C x with A (B x) for a random x, which involves every element of C at the cost of three passes.
double RelativeError(Type type, const DeviceArray& a, const DeviceArray& b, const DeviceArray& c, const Vector& x) {
  const Vector expected = Times(type, a, Times(type, b, x));
  const Vector found = Times(type, c, x);
  double error = 0;
  double norm = 0;
  for (size_t i = 0; i < x.size(); ++i) {
    error += std::norm(found[i] - expected[i]);
    norm += std::norm(expected[i]);
  }
  return std::sqrt(error / norm);
}

template <typename Function>
double Seconds(Device& device, int calls, const Function& call) {
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < calls; ++i) call();
  device.Finish();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / calls;
}

bool RunDemo(Device& device, Type type, size_t n) {
  std::cout << "Device   " << device.facts().name << ", through " << BackendName(device.backend()) << '\n'
            << "Product  " << Letter(type) << "GEMM, " << n << " x " << n << " x " << n << '\n'
            << std::flush;
  if (n * n * SizeOf(type) > device.facts().largest_array_bytes) throw std::runtime_error("the matrices do not fit");
  Random random(1);
  const DeviceArray a(device, random.Elements(type, n * n));
  const DeviceArray b(device, random.Elements(type, n * n));
  const DeviceArray c(device, a.bytes());
  const auto multiply = [&] {
    Check(WithType(type, [&](auto zero) {
      using T = decltype(zero);
      return Call(device, [&](auto... tail) {
        return clblast::Gemm<T>(clblast::Layout::kColMajor, clblast::Transpose::kNo, clblast::Transpose::kNo, n, n, n,
                                As<T>(1), a, 0, n, b, 0, n, zero, c, 0, n, tail...);
      });
    }));
  };

  // The first call compiles. The second tells how many calls fill a second.
  Seconds(device, 1, multiply);
  const auto calls = static_cast<int>(std::clamp(1 / Seconds(device, 1, multiply), 1.0, 100.0));
  const double seconds = Seconds(device, calls, multiply);
  const double operations = (IsComplex(type) ? 8 : 2) * std::pow(n, 3);

  const double error = RelativeError(type, a, b, c, Decode(type, random.Elements(type, n)));
  const double allowed = StorageRoundoff(type) + 16 * std::sqrt(n) * ArithmeticRoundoff(type);
  const bool is_right = error <= allowed;
  std::cout << "Tier     " << TierName(LastGemmTier()) << '\n'
            << std::fixed << std::setprecision(1) << "Rate     " << operations / seconds / 1e9 << " GFLOP/s ("
            << std::setprecision(3) << seconds * 1e3 << " ms a call)\n"
            << std::scientific << std::setprecision(1) << "Result   " << (is_right ? "right" : "WRONG")
            << ": relative error " << error << ", allowed " << allowed << '\n';
  return is_right;
}

}  // namespace
}  // namespace twinblast::support

int main(int argc, char** argv) {
  namespace support = twinblast::support;
  CLI::App app("Multiplies two random matrices on the best device, checks the result and prints the rate.");
  std::string type = "S";
  std::string backend;
  size_t size = 0;
  app.add_option("--type", type, "Element type (default: S)")->check(CLI::IsMember({"S", "D", "C", "Z", "H"}));
  app.add_option("--backend", backend, "Back end (default: one with a GPU)")->check(CLI::IsMember({"opencl", "cuda"}));
  app.add_option("--size", size, "Side of the matrices (default: 4096, on a CPU 2048)")->check(CLI::Range(1, 65536));
  CLI11_PARSE(app, argc, argv);

  try {
    const auto chosen = backend == "cuda" ? support::Backend::kCuda : support::Backend::kOpenCl;
    const auto device = backend.empty() ? support::OpenBestDevice() : support::OpenDevice(chosen);
    if (size == 0) size = device->facts().is_cpu ? 2048 : 4096;
    return support::RunDemo(*device, support::TypeOfLetter(type.front()), size) ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "twinblast_demo: " << error.what() << '\n';
    return 1;
  }
}
