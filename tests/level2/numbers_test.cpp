// What the level-2 routines promise about zeros, NaN, infinity, precision and repeatability.

#include "level2/problem.hpp"

namespace twinblast::test {
namespace {

// Sizes for one launch and for several.
std::vector<Problem> SmallAndLarge(Type type) {
  std::vector<Problem> problems = EachRoutine(type, 45, 70, 9, 5);
  for (const Problem& problem : EachRoutine(type, 131, 531, 50, 70)) problems.push_back(problem);
  return problems;
}

bool HasBeta(const Problem& problem) { return !problem.IsUpdate() && !problem.IsInPlace(); }

TIER_TEST("Products do not read y when beta is 0", "SZH", kPlainTiers) {
  for (const Problem& problem : SmallAndLarge(setting.type)) {
    if (!HasBeta(problem)) continue;
    Level2Trial call(setting, problem);
    call.beta = 0;
    call.y.Poison();
    call.Check();
  }
}

TIER_TEST("Products do not read A and x when alpha is 0", "SZH", kPlainTiers) {
  for (const Problem& problem : EachRoutine(setting.type, 45, 70, 9, 5)) {
    if (!HasBeta(problem)) continue;
    for (const double beta : {0.0, 1.0, -2.0}) {
      Level2Trial call(setting, problem);
      call.alpha = 0;
      call.beta = beta;
      call.a.Poison();
      call.x.Poison();
      if (beta == 0) call.y.Poison();
      call.Run();
      call.y.Fill([&](size_t row, size_t /*column*/) { return beta * call.y(row); });
      call.trial.VerifyExact();
    }
  }
}

DEVICE_TEST("Updates change nothing when alpha is 0", "SZ") {
  for (Problem problem : EachRoutine(setting.type, 45, 70, 0, 0)) {
    if (!problem.IsUpdate()) continue;
    problem.refine = [](Role /*role*/, Shape shape) {
      shape.hermitian = false;
      return shape;
    };
    Level2Trial call(setting, problem);
    call.alpha = 0;
    call.x.Poison();
    call.y.Poison();
    call.Run();
    call.trial.VerifyExact();
  }
}

TIER_TEST("Gemv with beta 0 replaces a NaN", "S", kPlainTiers) {
  Level2Trial call(setting, {Operation::kGeneral, Storage::kDense, 2, 2, 0, 0, Spacing::kTight});
  call.alpha = 1;
  call.beta = 0;
  call.a.FillByRows({1, 2, 3, 4});
  call.x.Fill(1);
  call.y.Poison();
  call.Run();
  call.y.FillByRows({3, 7});
  call.trial.VerifyExact();
}

TIER_TEST("Gbmv with no side diagonals and an ld of 1 is a diagonal product", "S", kPlainTiers) {
  Level2Trial call(setting, {Operation::kGeneral, Storage::kBand, 3, 3, 0, 0, Spacing::kTight});
  REQUIRE(call.a.ld() == 1);
  call.alpha = 1;
  call.beta = 0;
  call.a.FillByRows({2, 0, 0, 0, 3, 0, 0, 0, 4});
  call.x.FillByRows({1, 2, 3});
  call.Run();
  call.y.FillByRows({2, 6, 12});
  call.trial.VerifyExact();
}

TIER_TEST("Trmv takes a strided x in a buffer that ends with it", "S", kPlainTiers) {
  Problem problem = {Operation::kTriangular, Storage::kDense, 2, 2, 0, 0, Spacing::kTight};
  problem.triangle = Triangle::kUpper;
  problem.refine = [](Role role, const Shape& shape) { return role == Role::kX ? shape.Inc(2) : shape; };
  Level2Trial call(setting, problem);
  REQUIRE(call.x.placement().DeviceSize() == 3);
  call.a.FillByRows({1, 2, 0, 3});
  call.x.Fill(1);
  call.Run();
  call.x.Fill(3);
  call.trial.VerifyExact();
}

// Whether output i of a product or solve depends on x(j).
bool Reaches(const Problem& problem, const Shape& a, size_t i, size_t j) {
  if (i == j) return true;
  if (problem.transpose != Transpose::kNo) std::swap(i, j);
  if (problem.operation == Operation::kMirrored) return a.Has(i, j) || a.Has(j, i);
  if (problem.operation != Operation::kSolve || problem.storage != Storage::kBand) return a.Has(i, j);
  return problem.kl > 0 && (i > j) == (problem.triangle == Triangle::kLower);
}

TIER_TEST("An infinity in x reaches only the results that it belongs to", "SZH", kPlainTiers) {
  std::vector<Problem> problems = SmallAndLarge(setting.type);
  for (const Problem& problem : EachRoutine(setting.type, 45, 140, 0, 0)) problems.push_back(problem);
  for (const Problem& problem : problems) {
    if (problem.IsUpdate()) continue;
    for (const Problem& option : EachOption(problem)) {
      if (option.layout == Layout::kRowMajor || option.transpose == Transpose::kConjugate) continue;
      Level2Trial call(setting, option);
      constexpr size_t kPlace = 34;
      call.x(kPlace) = kInfinity;
      call.Run();
      size_t wrong = 0;
      for (size_t i = 0; i < call.output().shape().rows; ++i) {
        const bool finite = std::isfinite(std::abs(call.output().Result(i)));
        wrong += finite == Reaches(option, call.a.shape(), i, kPlace) ? 1 : 0;
      }
      CAPTURE(call.routine().name, option.n, option.kl, option.triangle, option.transpose, option.diagonal);
      CHECK(wrong == 0);
    }
  }
}

TIER_TEST("Half products are summed in float", "H", kPlainTiers) {
  for (const Layout layout : kLayouts) {
    Level2Trial call(setting, {Operation::kGeneral, Storage::kDense, 9, 16384, 0, 0, Spacing::kAligned, layout});
    call.alpha = 0x1p-4;
    call.beta = 0;
    call.a.Fill(16);
    call.x.Fill(1);
    call.Run();
    call.y.Fill(16384);
    call.trial.VerifyExact();
  }
}

TIER_TEST("Solves divide without overflow or underflow", "SDCZ", kPlainTiers) {
  const bool is_double = support::IsDouble(setting.type);
  const double unit = IsComplex(setting.type) ? 1 : 0;
  // The square of each is out of range, and so is the reciprocal of the last.
  for (const int exponent : {is_double ? 1019 : 123, is_double ? -1000 : -110, is_double ? -1040 : -138}) {
    Level2Trial call(setting, {Operation::kSolve, Storage::kDense, 1, 1});
    const Number diagonal = Number(3, 4 * unit) * std::ldexp(1.0, exponent);
    const Number solution(2, -unit);
    call.a.Fill(diagonal);
    call.x.Fill(diagonal * solution);
    call.Run();
    call.x.Fill(solution);
    call.trial.Verify(1, 2);
  }
}

// The system spans several strips, and the rows around the tiny one need no true division.
TIER_TEST("Solves divide by one tiny element among ordinary ones", "SDCZ", kPlainTiers) {
  constexpr size_t kN = 300;
  constexpr size_t kTinyRow = 133;
  const double tiny = std::ldexp(3.0, support::IsDouble(setting.type) ? -1040 : -138);
  Level2Trial call(setting, {Operation::kSolve, Storage::kDense, kN, kN});
  const auto element = [&](size_t row, size_t column) -> double {
    if (row == kTinyRow) return column == row ? tiny : 0;
    return column == row || column + 1 == row ? 1 : 0;
  };
  call.a.Fill(element);
  call.x.Fill([&](size_t row, size_t /*column*/) { return row == kTinyRow ? 2 * tiny : row == 0 ? 2.0 : 4.0; });
  call.Run();
  call.x.Fill(2.0);
  call.trial.Verify(1, 2);
}

// The inverse of this triangle has elements near 2^n, while the solution is small. Multiplying by the inverse of a
// block would leave a residual of that size.
TIER_TEST("Solves are backward stable for an ill-conditioned triangle", "SDCZ", kPlainTiers) {
  constexpr size_t kN = 70;
  for (const Layout layout : kLayouts) {
    Level2Trial call(setting, {Operation::kSolve, Storage::kDense, kN, kN, 0, 0, Spacing::kOdd, layout});
    call.a.Fill([&](size_t row, size_t column) { return row == column ? 1.1 : call.a(row, column) - 0.7; });
    const auto row_sum = [&](size_t row, const auto& term) {
      Number sum = 0;
      for (size_t column = 0; column <= row; ++column) sum += term(call.a(row, column), column);
      return sum;
    };
    call.x.Fill([&](size_t row, size_t /*column*/) { return row_sum(row, [](Number a, size_t /*j*/) { return a; }); });
    call.Run();
    for (size_t row = 0; row < kN; ++row) {
      const Number product = row_sum(row, [&](Number a, size_t j) { return a * call.x.Result(j); });
      const Number size = row_sum(row, [&](Number a, size_t j) { return std::abs(a * call.x.Result(j)); });
      REQUIRE(std::abs(product - call.x(row)) <= 32 * support::ArithmeticRoundoff(setting.type) * size.real());
    }
  }
}

TIER_TEST("The same level-2 call gives the same bits", "S", kPlainTiers) {
  for (const Problem& problem : EachRoutine(setting.type, 131, 900, 150, 203)) {
    Level2Trial call(setting, problem);
    call.Run();
    const std::vector<std::byte> first = call.output().ResultBytes();
    call.Run();
    CHECK((call.output().ResultBytes() == first));
  }
}

}  // namespace
}  // namespace twinblast::test
