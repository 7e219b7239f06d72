// What views tell of themselves, their diagonals, broadcast inputs, and the types that they hold.

#include "handle/fixture.hpp"

namespace twinblast::test {
namespace {

namespace detail = clblast::detail;
using Complex = std::complex<float>;

// As cuComplex and cuDoubleComplex are declared.
template <typename Real>
struct alignas(2 * sizeof(Real)) Pair {
  Real x, y;
};

static_assert(detail::kElementOf<const Pair<double>> == Element::kComplexDouble);
static_assert(!IsElement(detail::kElementOf<Pair<int>>) && !IsElement(detail::kElementOf<long double>));

TEST_CASE("Views give their memory and offset and strides") {
  std::array<float, 64> memory{};
  const auto a = clblast::CudaMatrix<float>({memory.data(), 2}, 4, 5, 6).Block(1, 2, 3, 2);
  CHECK((a.memory() == memory.data() && a.offset() == 15 && a.data() == &memory[15]));
  CHECK((a.ld() == 6 && a.row_stride() == 1 && a.column_stride() == 6 && a.layout() == Layout::kColMajor));
  CHECK((Transposed(a).row_stride() == 6 && Transposed(a).layout() == Layout::kRowMajor));
  CHECK((a.Row(1).Reversed().data() == &memory[22] && a.Row(1).Reversed().increment() == -6));
  CHECK((Strided(a, 7, 3).stride() == 7 && Strided(a, 7, 3).base().data() == a.data()));

  auto* const buffer = reinterpret_cast<_cl_mem*>(memory.data());
  const auto element = clblast::OpenCLVector<const double>({buffer, 3}, 9, 2)[4];
  CHECK((element.memory() == buffer && element.offset() == 11));
}

HANDLE_TEST("A diagonal is a vector in dense and band storage") {
  using Matrix = clblast::MatrixView<Backend, float>;
  const auto a = f.Matrix(3, 4, Floats{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
  CHECK(f.Get(a.Diagonal()) == Floats{1, 6, 11});
  CHECK(f.Get(Upper(a).Diagonal(2)) == Floats{3, 8});
  CHECK(f.Get(Transposed(a).Diagonal(1)) == Floats{5, 10});
  CHECK(a.Diagonal(-3).size() == 0);
  REQUIRE_OK(f.blas.Scal(-1, a.Diagonal(-2)));
  CHECK(f.Get(a.Column(0)) == Floats{1, 5, -9});

  // The same matrix's diagonals from -1 to 2.
  const auto memory = f.Put(Floats{0, 0, 1, 5, 0, 2, 6, 10, 3, 7, 11, 0, 8, 12, 0, 0});
  const Matrix band = Matrix::Band(memory, 3, 4, 1, 2, 4);
  for (const ptrdiff_t above : {-1, 0, 1, 2}) {
    CHECK(f.Get(band.Diagonal(above)) == f.Get(a.Diagonal(above)));
    CHECK(f.Get(Transposed(band).Diagonal(-above)) == f.Get(a.Diagonal(above)));
  }

  const std::string head = "-1019 Scal: x cannot be used: it is a ";
  CHECK(Complaint(f.blas.Scal(2, a.Diagonal(5))) == head + "part that lies outside its matrix");
  CHECK(Complaint(f.blas.Scal(2, a.Diagonal(PTRDIFF_MIN))) == head + "part that lies outside its matrix");
  for (const auto& absent : {band.Diagonal(-2), Lower(a).Diagonal(1), UnitDiagonal(Lower(a)).Diagonal()})
    CHECK(Complaint(f.blas.Scal(2, absent)) == head + "diagonal that its matrix does not store");
  CHECK(Complaint(f.blas.Scal(2, Matrix::Packed(memory, 3, Triangle::kLower).Diagonal())) ==
        head + "diagonal of a packed triangle");
}

HANDLE_TEST("An input may be broadcast and an output may not") {
  const auto memory = f.Put(Floats{1, 2});
  const clblast::VectorView<Backend, float> ones(memory, 3, 0);
  const clblast::MatrixView<Backend, float> columns(memory, 2, 3, 0);
  const auto c = f.Filled(2, 3, 10);
  REQUIRE_OK(f.blas.Axpy(2, ones, c.Row(1)));
  REQUIRE_OK(f.blas.Geam(1, columns, 1, c, c));
  CHECK(f.Get(c) == Floats{11, 14, 11, 14, 11, 14});
  CHECK(f.Get(columns.Row(1)) == Floats{2, 2, 2});
  CHECK(Complaint(f.blas.Swap(c.Row(0), ones)) == "-1012 Swap: y_inc is 0, which only an input's may be");
  CHECK(Complaint(f.blas.Geam(1, c, 1, c, columns)) == "-1014 Geam: c_ld is 0, which only an input's may be");
  CHECK(f.blas.Sum(clblast::VectorView<Backend, float>(memory, SIZE_MAX, 0), c.Row(0)[0]) ==
        StatusCode::kInsufficientMemoryX);
}

HANDLE_TEST("A struct like cuComplex is an element and a scalar") {
  const auto z = f.Vector(std::vector<Pair<float>>{{1, 2}, {0, 1}});
  const auto plain = f.Vector(std::vector<Complex>{{0, 1}});
  const auto norm = f.Vector({0});
  REQUIRE_OK(f.blas.Scal(Pair<double>{0, 2}, z));
  REQUIRE_OK(f.blas.Scal(0.5, z));
  REQUIRE_OK(f.blas.Scal(Complex(0, -1), z));
  REQUIRE_OK(f.blas.Scal(-plain[0], z));
  REQUIRE_OK(f.blas.Scal(z[0], plain));
  REQUIRE_OK(f.blas.Asum(z, norm[0]));
  CHECK((f.Get(z)[0].x == 2 && f.Get(z)[0].y == -1));
  CHECK(f.Get(plain)[0] == Complex(1, 2));
  CHECK(f.Get(norm)[0] == 4);
}

TEST_CASE("Every bfloat16 converts exactly and ties go to even") {
  using clblast::BFloat16;
  for (uint16_t bits = 0; bits < 0x7f7f; ++bits) {
    const float below = BFloat16ToFloat(BFloat16{bits});
    const float middle = below + (BFloat16ToFloat(BFloat16{static_cast<uint16_t>(bits + 1)}) - below) / 2;
    REQUIRE((clblast::FloatToBFloat16(-below).bits == (bits | 0x8000) &&
             clblast::FloatToBFloat16(middle).bits == bits + bits % 2));
  }
  CHECK(BFloat16ToFloat(BFloat16{0x3fc0}) == 1.5);
  CHECK(std::isnan(BFloat16ToFloat(clblast::FloatToBFloat16(std::nanf("1")))));
}

}  // namespace
}  // namespace twinblast::test
