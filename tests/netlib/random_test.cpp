// Random arguments, valid or not, give what OpenBLAS gives: the same result, or the same complaint and no write.

#include "library.hpp"

namespace {
int refused_position = 0;
}

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
// Both libraries report to the program's handler.
[[gnu::visibility("default")]] void xerbla_(const char* /*routine*/, const int* position, size_t /*length*/) {
  refused_position = *position;
}

using Letter = const char*;
using Size = const int*;
using In = const double*;
void dgemm_(Letter, Letter, Size, Size, Size, In, In, Size, In, Size, In, double*, Size);
void dsyrk_(Letter, Letter, Size, Size, In, In, Size, In, double*, Size);
void dtrmm_(Letter, Letter, Letter, Letter, Size, Size, In, In, Size, double*, Size);
void dgemv_(Letter, Size, Size, In, In, Size, In, Size, In, double*, Size);
void dger_(Size, Size, In, In, Size, In, Size, double*, Size);
}
// NOLINTEND(readability-identifier-naming)

namespace twinblast::test {
namespace {

// One draw of every argument that these routines take.
struct Draw {
  explicit Draw(Setting& setting) : a(Integers(setting, kRoom)), b(Integers(setting, kRoom)) {
    support::Random& random = setting.random;
    const auto rarely = [&] { return random.Between(0, 14) == 0; };
    const auto letter = [&](const char* valid) { return rarely() ? 'X' : valid[random.Between(0, 3)]; };
    transposes = {letter("NnTc"), letter("NntC")};
    triangle = letter("UuLl");
    side = letter("LlRr");
    diagonal = letter("UuNn");
    for (int& size : sizes) size = rarely() ? -1 : Int(random.Between(1, 30));
    for (int& ld : lds) ld = Int(random.Between(rarely() ? 1 : 28, 40));
    for (int& increment : increments) increment = rarely() ? 0 : random.Pick({-3, -1, 1, 2});
    alpha = random.Pick({0, 1, -2});
    beta = random.Pick({0, 1, 3});
  }

  static constexpr size_t kRoom = 1300;
  std::vector<double> a, b;
  std::array<char, 2> transposes{};
  char triangle, side, diagonal;
  std::array<int, 3> sizes{}, lds{};
  std::array<int, 2> increments{};
  double alpha, beta;
};

DEVICE_TEST("Random Fortran calls are right or refused as by OpenBLAS", "D") {
  const OffloadEverything offload(setting);
  const Library library;
  int refusals = 0;
  for (int round = 0; round < RandomRounds(); ++round) {
    const Draw d(setting);
    const std::vector<double> before = Integers(setting, Draw::kRoom);
    std::vector<double> c = before;
    const auto compare = [&](auto* theirs, const char* name, const auto&... arguments) {
      const auto outcome = [&](auto* function) {
        std::copy(before.begin(), before.end(), c.begin());
        refused_position = 0;
        function(arguments...);
        return std::pair(refused_position, c);
      };
      const auto expected = outcome(theirs);
      const auto found = outcome(library.Find<std::remove_pointer_t<decltype(theirs)>>(name));
      CAPTURE(name, round);
      REQUIRE(found.first == expected.first);
      REQUIRE((found.second == (found.first == 0 ? expected.second : before)));
      refusals += found.first != 0 ? 1 : 0;
    };
    const auto& [m, n, k] = d.sizes;
    const auto& [a_ld, b_ld, c_ld] = d.lds;
    const auto& [x_inc, y_inc] = d.increments;
    const auto& [a_transpose, b_transpose] = d.transposes;
    const double* a = d.a.data();
    const double* b = d.b.data();
    compare(dgemm_, "dgemm_", &a_transpose, &b_transpose, &m, &n, &k, &d.alpha, a, &a_ld, b, &b_ld, &d.beta, c.data(),
            &c_ld);
    compare(dsyrk_, "dsyrk_", &d.triangle, &a_transpose, &n, &k, &d.alpha, a, &a_ld, &d.beta, c.data(), &c_ld);
    compare(dtrmm_, "dtrmm_", &d.side, &d.triangle, &a_transpose, &d.diagonal, &m, &n, &d.alpha, a, &a_ld, c.data(),
            &c_ld);
    compare(dgemv_, "dgemv_", &a_transpose, &m, &n, &d.alpha, a, &a_ld, b, &x_inc, &d.beta, c.data(), &y_inc);
    compare(dger_, "dger_", &m, &n, &d.alpha, a, &x_inc, b, &y_inc, c.data(), &c_ld);
  }
  CHECK(refusals > RandomRounds() / 2);
  CHECK(refusals < RandomRounds() * 4);
}

}  // namespace
}  // namespace twinblast::test
