// Fill, Axpby, copies between types and of triangles, and bfloat16 outside GEMM.

#include "core/element.hpp"
#include "handle/fixture.hpp"

namespace twinblast::test {
namespace {

using clblast::BFloat16;

template <typename T>
std::vector<T> Encoded(const std::vector<double>& values) {
  std::vector<T> stored(values.size());
  for (size_t i = 0; i < values.size(); ++i) Encode(ElementOf<T>(), values[i], &stored[i]);
  return stored;
}

template <typename T>
std::vector<double> Decoded(const std::vector<T>& stored) {
  std::vector<double> values;
  values.reserve(stored.size());
  for (const T& element : stored) values.push_back(Decode(ElementOf<T>(), &element).real());
  return values;
}

HANDLE_TIER_TEST("Fill and Axpby do not read what they replace", "S", kPlainTiers) {
  const auto x = f.Vector(Floats(5, NAN));
  const auto y = f.Vector(Floats(5, NAN));
  REQUIRE_OK(f.blas.Fill(2, x));
  REQUIRE_OK(f.blas.Axpby(3, x, 0, y));
  REQUIRE_OK(f.blas.Fill(-y[0], y.Slice(0, 2)));
  REQUIRE_OK(f.blas.Axpby(y[4], x, 0.5, y));
  CHECK(f.Get(y) == Floats{9, 9, 15, 15, 15});

  const auto a = f.Matrix(2, 3, Floats(6, NAN));
  REQUIRE_OK(f.blas.Fill(0, a));
  REQUIRE_OK(f.blas.Fill(4, Upper(a)));
  REQUIRE_OK(f.blas.Fill(1, a.Diagonal()));
  CHECK(f.Get(a) == Floats{1, 4, 4, 0, 1, 4});

  const auto integers = f.Vector(std::vector<int8_t>(3));
  REQUIRE_OK(f.blas.Fill(-128, integers));
  CHECK(Complaint(f.blas.Fill(128, integers)) == "-30 Fill: value is 128; it must be an integer that int8 holds");
  CHECK(f.Get(integers) == std::vector<int8_t>(3, -128));
}

// The host's conversions are the reference. Ties and their neighbours show a second rounding.
template <typename From, typename To, typename Backend>
void CheckConversion(Fixture<Backend>& f, Setting& setting) {
  std::vector<double> values = {0, 0.5, 1.5, -2.5, 127.5, -129, 65520, 1e-7, 3e9, -1e39, INFINITY, 0x1.010001p24};
  values.insert(values.end(), {-0x1.010001p24, 0x1.01000004p30, 0x1.02fffffcp30, -0x1p31});
  for (const double tie : {1 + 0x1p-8, 1 + 0x1p-11, 1 + 0x1p-24}) values.insert(values.end(), {tie, tie + 0x1p-40});
  while (values.size() < 3001) {
    values.push_back(std::ldexp(static_cast<double>(setting.random.Between(0, 1 << 30)) - (1 << 29),
                                -static_cast<int>(setting.random.Between(0, 40))));
  }
  const std::vector<From> source = Encoded<From>(values);
  const auto target = f.Vector(std::vector<To>(values.size()));
  CAPTURE(NameOf(ElementOf<From>()), NameOf(ElementOf<To>()));
  REQUIRE_OK(f.blas.Copy(f.Vector(source), target));
  const auto got = Decoded(f.Get(target));
  const auto wanted = Decoded(Encoded<To>(Decoded(source)));
  // What E4M3 cannot hold is a NaN.
  const auto is_same = [](auto a, auto b) { return a == b || (std::isnan(std::real(a)) && std::isnan(std::real(b))); };
  CHECK(std::equal(got.begin(), got.end(), wanted.begin(), wanted.end(), is_same));
}

HANDLE_TEST("Copy converts with one rounding") {
  CheckConversion<float, half>(f, setting);
  CheckConversion<BFloat16, half>(f, setting);
  CheckConversion<float, int8_t>(f, setting);
  CheckConversion<half, int8_t>(f, setting);
  CheckConversion<int32_t, int8_t>(f, setting);
  CheckConversion<float, clblast::Float8E4M3>(f, setting);
  CheckConversion<clblast::Float8E5M2, half>(f, setting);
  CheckConversion<int32_t, BFloat16>(f, setting);
  if (!setting.device.facts().has_double) return;
  CheckConversion<double, BFloat16>(f, setting);
  CheckConversion<int8_t, std::complex<double>>(f, setting);
  CheckConversion<std::complex<double>, std::complex<float>>(f, setting);
}

HANDLE_TIER_TEST("A copy writes what its output stores", "S", kPlainTiers) {
  using Matrix = clblast::MatrixView<Backend, float>;
  const auto a = f.Matrix(3, 3, {1, 2, 3, 4, 5, 6, 7, 8, 9});
  const auto b = f.Matrix(3, 3, Floats(9, -1));
  REQUIRE_OK(f.blas.Copy(a, Lower(b)));
  CHECK(f.Get(b) == Floats{1, -1, -1, 4, 5, -1, 7, 8, 9});
  REQUIRE_OK(f.blas.Omatcopy(2, UnitDiagonal(Upper(a)), b));
  CHECK(f.Get(b) == Floats{2, 4, 6, 0, 2, 12, 0, 0, 2});

  const auto memory = f.Put(Floats(6));
  const Matrix packed = Matrix::Packed(memory, 3, Triangle::kLower);
  REQUIRE_OK(f.blas.Copy(a, packed));
  CHECK(f.Get(clblast::VectorView<Backend, float>(memory, 6)) == Floats{1, 4, 7, 5, 8, 9});
  REQUIRE_OK(f.blas.Copy(Transposed(packed), b));
  CHECK(f.Get(b) == Floats{1, 4, 7, 0, 5, 8, 0, 0, 9});

  REQUIRE_OK(f.blas.Copy(Transposed(a), Upper(a)));
  CHECK(f.Get(a) == Floats{1, 4, 7, 4, 5, 8, 7, 8, 9});
  if (!setting.device.facts().has_double) return;
  const auto doubles = f.Matrix(3, 3, std::vector<double>(9));
  REQUIRE_OK(f.blas.Copy(Transposed(b), doubles));
  CHECK(f.Get(doubles) == std::vector<double>{1, 0, 0, 4, 5, 0, 7, 8, 9});
}

// Small integers are exact in both types, so bfloat16 must give float's result, rounded.
template <typename T, typename Backend>
std::vector<std::vector<double>> ResultsIn(Fixture<Backend>& f) {
  constexpr size_t kSide = 140;
  std::vector<double> values(kSide * kSide);
  for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<double>(i * i % 11 % 5) - 2;
  const auto a = f.Matrix(kSide, kSide, Encoded<T>(values));
  const auto x = a.Row(3);
  std::vector<std::vector<double>> results;
  const auto run = [&](const auto& call) {
    const auto c = f.Matrix(kSide, kSide, Encoded<T>(values));
    REQUIRE_OK(call(c, c.Row(0)));
    results.push_back(Decoded(Encoded<BFloat16>(Decoded(f.Get(c)))));
  };
  run([&](auto, auto y) { return f.blas.Axpy(3, x, y); });
  run([&](auto, auto y) { return f.blas.Dot(x, x, y[0]); });
  run([&](auto, auto y) { return f.blas.Nrm2(x, y[0]); });
  run([&](auto, auto y) { return f.blas.Gemv(1, a, x, 2, y); });
  run([&](auto, auto y) { return f.blas.Symv(1, Lower(a), x, 0, y); });
  run([&](auto c, auto) { return f.blas.Ger(2, x, x, c); });
  run([&](auto c, auto) { return f.blas.Geam(1, Transposed(a), 2, a, c); });
  run([&](auto c, auto) { return f.blas.Symm(Side::kLeft, 1, Lower(a), a, 1, c); });
  run([&](auto c, auto) { return f.blas.Syr2k(1, a, Transposed(a), 1, Upper(c)); });
  run([&](auto c, auto) { return f.blas.Trmm(Side::kLeft, 1, Lower(a), c); });
  return results;
}

HANDLE_TEST("Bfloat16 works in every family") {
  const auto found = ResultsIn<BFloat16>(f);
  const auto expected = ResultsIn<float>(f);
  for (size_t call = 0; call < found.size(); ++call) {
    CAPTURE(call);
    CHECK((found[call] == expected[call]));
  }
}

HANDLE_TIER_TEST("Every family takes broadcast inputs", "S", kPlainTiers) {
  using Matrix = clblast::MatrixView<Backend, float>;
  constexpr size_t kSide = 150;
  const clblast::VectorView<Backend, float> twos(f.Put(Floats{2}), kSide, 0);
  const Matrix ones(f.Put(Floats(kSide, 1)), kSide, kSide, 0);
  const auto c = f.Filled(kSide, kSide, 0);
  REQUIRE_OK(f.blas.Gemm(1, ones, Transposed(ones), 0, c));
  CHECK(f.IsAll(c, kSide));
  REQUIRE_OK(f.blas.Geam(1, Transposed(ones), 2, ones, c));
  REQUIRE_OK(f.blas.Ger(1, twos, twos, c));
  CHECK(f.IsAll(c, 7));
  REQUIRE_OK(f.blas.Symm(Side::kLeft, 1, Lower(ones), ones, 0, c));
  CHECK(f.IsAll(c, kSide));
  REQUIRE_OK(f.blas.Trsm(Side::kLeft, 1, Lower(ones), c));
  CHECK(f.IsAll(c.Block(1, 0, kSide - 1, kSide), 0));
  REQUIRE_OK(f.blas.Gemv(1, ones, twos, 0, c.Column(0)));
  REQUIRE_OK(f.blas.Gemv(1, Transposed(ones), twos, 1, c.Column(0)));
  CHECK(f.Get(c.Column(0)) == Floats(kSide, 4 * kSide));
}

}  // namespace
}  // namespace twinblast::test
