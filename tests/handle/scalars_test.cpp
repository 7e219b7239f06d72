// Numbers that a call's type cannot hold, and the quotients with which a solver stops.

#include <cfloat>

#include "core/element.hpp"
#include "handle/fixture.hpp"

// As CUDA declares it, with the conversion that would truncate.
struct __half {  // NOLINT(bugprone-reserved-identifier,readability-identifier-naming)
  operator int() const { return static_cast<int>(HalfToFloat(bits)); }  // NOLINT(google-explicit-constructor)
  unsigned short bits;
};

namespace twinblast::test {
namespace {

using Complex = std::complex<float>;

static_assert(!std::is_convertible_v<Complex, clblast::Factor<clblast::Cuda, float>>);
static_assert(!std::is_convertible_v<unsigned short, clblast::Factor<clblast::Cuda, half>>);

HANDLE_TEST("Int8 products refuse scalars that int32 cannot hold") {
  const auto a = f.Matrix(1, 1, std::vector<int8_t>{3});
  const auto c = f.Matrix(1, 1, std::vector<int32_t>{7});
  const auto refuses = [&](const auto& number, const std::string& text) {
    const std::string reason = " is " + text + "; it must be an integer that int32 holds";
    CHECK(Complaint(f.blas.Gemm(number, a, a, 0, c)) == "-30 Gemm: alpha" + reason);
    CHECK(Complaint(f.blas.GemmStridedBatched(1, Strided(a, 1, 1), Strided(a, 1, 1), number, Strided(c, 1, 1))) ==
          "-30 GemmStridedBatched: beta" + reason);
  };
  refuses(0.02F, "0.019999999552965164");
  refuses(-2.5, "-2.5");
  refuses(1.5L, "1.5");
  refuses(NAN, "nan");
  refuses(INFINITY, "inf");
  refuses(int64_t{1} << 31, "2147483648");
  refuses(-2147483649LL, "-2147483649");
  refuses(UINT32_MAX, "4294967295");
  refuses(UINT64_MAX, "1.8446744073709552e+19");
  refuses(__half{FloatToHalf(0.5F)}, "0.5");
  refuses(clblast::BFloat16{0x3f00}, "0.5");
  const double quarter = 0.25;
  refuses(std::cref(quarter), "0.25");
  CHECK(f.Get(c)[0] == 7);

  REQUIRE_OK(f.blas.Gemm(1.0F, a, a, 2.0, c));
  REQUIRE_OK(f.blas.Gemm(__half{FloatToHalf(-2)}, a, a, size_t{1}, c));
  CHECK(f.Get(c)[0] == 5);
  REQUIRE_OK(f.blas.Gemm(0, a, a, INT32_MIN, c));
  CHECK(f.Get(c)[0] == INT32_MIN);
}

HANDLE_TEST("Numbers may lose digits to float but not their magnitude") {
  const auto x = f.Vector({1});
  const auto z = f.Vector(std::vector<Complex>{1});
  const std::string head = "-30 Scal: alpha has the magnitude ";
  CHECK(Complaint(f.blas.Scal(-1e39, x)) == head + "1e+39, which is too large for float");
  CHECK(Complaint(f.blas.Scal(1e-50, x)) == head + "1e-50, which is too small for float");
  CHECK(Complaint(f.blas.Scal(1e-50, f.Vector(std::vector<half>{0}))) == head + "1e-50, which is too small for float");
  CHECK(Complaint(f.blas.Scal(std::complex<double>(1, 1e39), z)) == head + "1e+39, which is too large for float");
  if (LDBL_MAX > DBL_MAX) {
    CHECK(Complaint(f.blas.Scal(LDBL_MAX, x)) == "-2043 Scal: alpha cannot be used: it is beyond the range of double");
    CHECK(f.blas.Scal(LDBL_MIN, x) == StatusCode::kInvalidVectorScalar);
  }
  REQUIRE_OK(f.blas.Scal(0.1, x));
  REQUIRE_OK(f.blas.Scal(clblast::BFloat16{0x3f00}, x));
  CHECK(f.Get(x) == Floats{0.05F});
  REQUIRE_OK(f.blas.Scal(HUGE_VAL, x));
  CHECK(f.Get(x) == Floats{INFINITY});
  REQUIRE_OK(f.blas.Scal(NAN, x));
  CHECK(std::isnan(f.Get(x)[0]));
  REQUIRE_OK(f.blas.Scal(std::complex<double>(1e-50, 0.1), z));
  CHECK(f.Get(z)[0] == Complex(0, 0.1F));
}

TEST_CASE("Encode rounds once and saturates") {
  const auto rounded = [](Element element, double value) { return Rounded(element, value).real(); };
  CHECK(rounded(Element::kHalf, 1 + 0x1p-11 + 0x1p-40) == 1 + 0x1p-10);
  CHECK(rounded(Element::kBFloat, -1 - 0x3p-8 + 0x1p-40) == -1 - 0x1p-7);
  CHECK(rounded(Element::kBFloat, 1e300) == INFINITY);
  CHECK(rounded(Element::kInt8, 2.5) == 2);
  CHECK(rounded(Element::kInt8, 127.6) == 127);
  CHECK(rounded(Element::kInt32, -1e10) == INT32_MIN);
  CHECK(rounded(Element::kInt32, NAN) == 0);
  CHECK(rounded(Element::kInt64, INFINITY) == 0x1p63);
}

HANDLE_TEST("DivideOrZero gives 0 where Divide has no finite answer") {
  const auto s = f.Vector({0, 4, NAN, 9});
  const auto quotient = [&](auto dividend, auto divisor, auto threshold) {
    REQUIRE_OK(f.blas.DivideOrZero(dividend, divisor, s[3], threshold));
    return f.Get(s)[3];
  };
  CHECK(quotient(-s[1], 2, 0) == -2);
  CHECK(quotient(s[0], s[0], 0) == 0);
  CHECK(quotient(1, s[0], 0) == 0);
  CHECK(quotient(s[1], FLT_MIN, 0) == 0);
  CHECK(quotient(-4, 2, s[1]) == 0);
  CHECK(quotient(-5, 2, s[1]) == -2.5);
  CHECK(std::isnan(quotient(s[2], 0, 1)));
  CHECK(std::isnan(quotient(0, s[2], 1)));
  REQUIRE_OK(f.blas.Divide(1, s[0], s[3]));
  CHECK(f.Get(s)[3] == INFINITY);

  const auto z = f.Vector(std::vector<Complex>{{3, 4}, 9, 9, 9});
  REQUIRE_OK(f.blas.DivideOrZero(z[0], Complex(0, 1), z[1], s[1]));
  REQUIRE_OK(f.blas.DivideOrZero(z[0], Complex(0, 1), z[2], 5.5));
  REQUIRE_OK(f.blas.DivideOrZero(z[0], 0, z[3]));
  CHECK(f.Get(z) == std::vector<Complex>{{3, 4}, {4, -3}, 0, 0});
}

// On CUDA the flow is a captured graph, in which the host can decide nothing.
HANDLE_TEST("A solver in a flow stands still once it has converged") {
  const auto a = f.Matrix(2, 2, Floats{2, 0, 0, 3});
  const auto x = f.Vector(Floats(2));
  const auto r = f.Vector(Floats(2));
  const auto ar = f.Vector(Floats(2));
  const auto s = f.Vector(Floats(3));
  clblast::Flow<Backend> descend(f.context());
  descend.Add([&](auto& blas) {
    support::Check(blas.Gemv(1, a, r, 0, ar));
    support::Check(blas.Dot(r, r, s[0]));
    support::Check(blas.Dot(r, ar, s[1]));
    support::Check(blas.DivideOrZero(s[0], s[1], s[2]));
    support::Check(blas.Axpy(s[2], r, x));
    support::Check(blas.Axpy(-s[2], ar, r));
  });
  // A residual of 0 from the start, after one step, and one whose squares underflow on the way.
  for (const Floats& b : {Floats{0, 0}, Floats{2, 0}, Floats{2, 3}}) {
    REQUIRE_OK(f.blas.SetVector(b.data(), r));
    REQUIRE_OK(f.blas.Scal(0, x));
    for (int iteration = 0; iteration < 60; ++iteration) REQUIRE_OK(descend.Run(f.blas.stream()));
    const Floats solution = f.Get(x);
    CHECK(std::abs(solution[0] - b[0] / 2) + std::abs(solution[1] - b[1] / 3) < 1e-6);
  }
}

}  // namespace
}  // namespace twinblast::test
