// What Netlib's own testers (scripts/clients) leave out: large operands, threads and CLBlast's additions.

#include <future>

#include "library.hpp"

namespace twinblast::test {
namespace {

using Reals = std::vector<double>;

bool GivesOpenBlasProduct(Setting& setting, const Library& library, Layout layout, Transpose a_transpose,
                          Transpose b_transpose, int m, int n, int k, double beta) {
  const auto stored = [&](Transpose transpose, int rows, int columns, int padding) {
    if ((layout == Layout::kRowMajor) != (transpose != Transpose::kNo)) std::swap(rows, columns);
    return std::pair(Integers(setting, size_t{1} * (rows + padding) * columns), rows + padding);
  };
  const auto [a, a_ld] = stored(a_transpose, m, k, 1);
  const auto [b, b_ld] = stored(b_transpose, k, n, 2);
  auto [found, c_ld] = stored(Transpose::kNo, m, n, 3);
  Reals expected = found;
  const auto ours = OURS(library, cblas_dgemm);
  ours(Cblas(layout), Cblas(a_transpose), Cblas(b_transpose), m, n, k, 2, a.data(), a_ld, b.data(), b_ld, beta,
       found.data(), c_ld);
  cblas_dgemm(Cblas(layout), Cblas(a_transpose), Cblas(b_transpose), m, n, k, 2, a.data(), a_ld, b.data(), b_ld, beta,
              expected.data(), c_ld);
  return found == expected;
}

DEVICE_TEST("GEMM goes tile by tile where its operands do not fit", "D") {
  const OffloadEverything offload(setting);
  const ScopedVariable limit("CLBLAST_OFFLOAD_MAX_BYTES", "200000");
  const Library library;
  for (const Layout layout : kLayouts) {
    for (const Transpose a : {Transpose::kNo, Transpose::kYes}) {
      for (const Transpose b : {Transpose::kNo, Transpose::kYes}) {
        CHECK(GivesOpenBlasProduct(setting, library, layout, a, b, 211, 187, 230, a == b ? 0 : -3));
      }
    }
  }
}

DEVICE_TEST("GEMM on host pointers is right in random cases", "D") {
  const OffloadEverything offload(setting);
  const Library library;
  const auto size = [&] { return Int(AnySize(setting, 0, 200)); };
  for (int round = 0; round < RandomRounds(); ++round) {
    CHECK(GivesOpenBlasProduct(setting, library, AnyOf(setting, kLayouts), AnyOf(setting, kTransposes),
                               AnyOf(setting, kTransposes), size(), size(), size(), round % 3));
  }
}

DEVICE_TEST("GEMM is right while transfers overlap work", "D") {
  const OffloadEverything offload(setting);
  const Library library;
  CHECK(GivesOpenBlasProduct(setting, library, Layout::kColMajor, Transpose::kNo, Transpose::kYes, 3100, 2100, 70, 3));
  CHECK(GivesOpenBlasProduct(setting, library, Layout::kRowMajor, Transpose::kNo, Transpose::kNo, 60, 50, 33000, 0));
}

DEVICE_TEST("Eight threads make their first calls together", "D") {
  const OffloadEverything offload(setting);
  const Library library;
  const auto syrk = OURS(library, cblas_dsyrk);
  std::vector<std::future<bool>> threads;
  for (int thread = 1; thread <= 8; ++thread) {
    threads.push_back(std::async(std::launch::async, [=] {
      const int k = 100 * thread;
      const Reals a(k, thread);
      double c = 0;
      for (int call = 0; call < 20; ++call)
        syrk(CblasRowMajor, CblasLower, CblasNoTrans, 1, k, 2, a.data(), k, 1, &c, 1);
      return c == 40 * k * thread * thread;
    }));
  }
  for (std::future<bool>& thread : threads) CHECK(thread.get());
}

DEVICE_TEST("Gemmtr computes one triangle of the product", "D") {
  const OffloadEverything offload(setting);
  const Library library;
  using Gemmtr = void(CBLAS_ORDER, CBLAS_UPLO, CBLAS_TRANSPOSE, CBLAS_TRANSPOSE, int, int, double, const double*, int,
                      const double*, int, double, double*, int);
  constexpr int kN = 13;
  constexpr int kLd = 20;
  const Reals a = Integers(setting, size_t{kLd} * kLd);
  const Reals b = Integers(setting, a.size());
  const Reals before = Integers(setting, a.size());
  for (int round = 0; round < 16; ++round) {
    const CBLAS_ORDER layout = Cblas(kLayouts.at(round % 2));
    const CBLAS_UPLO triangle = Cblas(kTriangles.at(round / 2 % 2));
    const CBLAS_TRANSPOSE op_a = Cblas(kTransposes.at(round / 4 % 2));
    const CBLAS_TRANSPOSE op_b = Cblas(kTransposes.at(round / 8));
    Reals found = before;
    Reals expected = before;
    library.Find<Gemmtr>("cblas_dgemmtr")(layout, triangle, op_a, op_b, kN, 7, 2, a.data(), kLd, b.data(), kLd, 3,
                                          found.data(), kLd);
    cblas_dgemm(layout, op_a, op_b, kN, kN, 7, 2, a.data(), kLd, b.data(), kLd, 3, expected.data(), kLd);
    const bool starts_at_diagonal = (triangle == CblasLower) == (layout == CblasColMajor);
    for (size_t i = 0; i < a.size(); ++i) {
      if (starts_at_diagonal ? i % kLd < i / kLd : i % kLd > i / kLd) expected[i] = before[i];
    }
    CHECK((found == expected));
  }
  for (const char* name : {"sgemmtr_", "dgemmtr_", "cgemmtr_", "zgemmtr_", "cblas_zgemmtr"}) library.Find<void()>(name);
}

TEST_CASE("OpenBLAS's extensions work and read their inputs first") {
  const Library library;
  Reals y = {1, 2, 3, 4};
  OURS(library, cblas_daxpby)(3, 10, y.data(), 1, 2, y.data() + 1, 1);
  CHECK(y == Reals{1, 14, 26, 38});
  OURS(library, cblas_dimatcopy)(CblasRowMajor, CblasTrans, 2, 2, 1, y.data(), 2, 2);
  CHECK(y == Reals{1, 26, 14, 38});
  OURS(library, cblas_domatcopy)(CblasRowMajor, CblasTrans, 2, 2, 1, y.data(), 2, y.data(), 2);
  CHECK(y == Reals{1, 14, 26, 38});
  Reals c = {1, 1, 1, 1};
  OURS(library, cblas_dgeadd)(CblasRowMajor, 2, 2, 1, y.data(), 2, -1, c.data(), 2);
  CHECK(c == Reals{0, 13, 25, 37});

  const std::complex<double> i(0, 1);
  const std::complex<double> zero;
  std::complex<double> z;
  library.Find<decltype(cblas_zgemm)>("cblas_zgemm3m")(CblasRowMajor, CblasNoTrans, CblasNoTrans, 1, 1, 1, &i, &i, 1,
                                                       &i, 1, &zero, &z, 1);
  CHECK(z == -i);
}

DEVICE_TEST("CLBlast's additions work on host pointers", "D") {
  const OffloadEverything offload(setting);
  const Library library;
  const Reals x = {3, 99, -7, 99, 1, 99, 5, 99};
  using Search = int(int, const double*, int);
  CHECK(library.Find<double(int, const double*, int)>("cblas_dsum")(4, x.data(), 2) == 2);
  CHECK(library.Find<double(int, const void*, int)>("cblas_dzsum")(4, x.data(), 1) == 2);
  CHECK(library.Find<Search>("cblas_idamax")(4, x.data(), 2) == 1);
  CHECK(library.Find<Search>("cblas_idamin")(4, x.data(), 2) == 2);
  CHECK(library.Find<Search>("cblas_idmax")(4, x.data(), 2) == 3);
  CHECK(library.Find<Search>("cblas_idmin")(4, x.data(), 2) == 1);

  const Reals a = {1, 2, 3, 4, 5, 6};
  Reals z = {10, 20};
  using Had = void(int, double, const double*, int, const double*, int, double, double*, int);
  library.Find<Had>("cblas_dhad")(2, 2, x.data(), 2, a.data(), 3, -1, z.data(), -1);
  CHECK(z == Reals{-66, -14});

  Reals b(6);
  OURS(library, cblas_domatcopy)(CblasRowMajor, CblasTrans, 2, 3, 2, a.data(), 3, b.data(), 2);
  CHECK(b == Reals{2, 8, 4, 10, 6, 12});

  // A window of 1 x 2 over an image of 2 x 3. Cross-correlation has two values.
  using Move = void(int, int, int, int, int, int, int, int, int, int, int, int, const double*, double*);
  Reals col(8);
  for (const int mode : {141, 151, 152}) {
    library.Find<Move>("cblas_dim2col")(mode, 1, 2, 3, 1, 2, 0, 0, 1, 1, 1, 1, a.data(), col.data());
    CHECK(col == (mode == 152 ? Reals{2, 3, 5, 6, 1, 2, 4, 5} : Reals{1, 2, 4, 5, 2, 3, 5, 6}));
  }
  Reals image(6, 100);
  library.Find<Move>("cblas_dcol2im")(152, 1, 2, 3, 1, 2, 0, 0, 1, 1, 1, 1, col.data(), image.data());
  CHECK(image == Reals{101, 104, 103, 104, 110, 106});
}

}  // namespace
}  // namespace twinblast::test
