// The hopper tier's floats, which it cuts into pieces. tests/python/test_pieces.py holds their error to cuBLAS's.

#include <cfloat>

#include "harness/gemm_trial.hpp"
#include "harness/handle.hpp"
#include "harness/in_pieces.hpp"

namespace twinblast::test {
namespace {

constexpr Transpose kNo = Transpose::kNo;

void CheckExactly(Setting& setting, GemmTrial& gemm) {
  gemm.Run();
  gemm.RunReference();
  gemm.trial.VerifyExact();
  setting.RequireForcedTierRan();
}

PIECES_TEST("Pieces are right in every orientation at odd sizes") {
  for (const Transpose a : kTransposes) {
    for (const Transpose b : kTransposes) {
      GemmTrial gemm(setting, {AnySize(setting, 400, 900), AnySize(setting, 400, 900), AnySize(setting, 256, 1100), a,
                               b, AnyOf(setting, kSpacings), AnyOf(setting, kLayouts)});
      if (a == b) {
        gemm.SetScalars(gemm.alphas[0], 0);
        gemm.c.Poison();
      }
      gemm.Check();
      setting.RequireForcedTierRan();
    }
  }
}

PIECES_TEST("Pieces are right in batches and from one tile of a group to the next") {
  for (const Shape::Batching batching : {Shape::Batching::kStride, Shape::Batching::kOffsets}) {
    GemmTrial gemm(setting, {500, 380, 330, kNo, kNo, Spacing::kOdd, Layout::kColMajor, batching, 13});
    gemm.Check();
    setting.RequireForcedTierRan();
  }
}

PIECES_TEST("Pieces times a permutation are exact") {
  constexpr size_t kSide = 512;
  const auto permutation = [](size_t row, size_t column) { return Number(row == (column * 77 + 5) % kSide ? 1 : 0); };
  const auto any = [&](size_t /*row*/, size_t /*column*/) {
    const auto part = [&] {
      const auto digits =
          static_cast<double>(setting.random.Pick({setting.random.Between(0, 1 << 24), size_t{0xffffff}}));
      return std::ldexp(digits * setting.random.Pick({-1, 1}), static_cast<int>(setting.random.Between(0, 120)) - 70);
    };
    return Number(part(), part());
  };
  for (const bool on_the_left : {false, true}) {
    GemmTrial gemm(setting, {kSide, kSide, kSide});
    (on_the_left ? gemm.a : gemm.b).Fill(permutation);
    (on_the_left ? gemm.b : gemm.a).Fill(any);
    gemm.SetScalars(1, 0);
    CheckExactly(setting, gemm);
  }
}

// Each sum has 256 or 512 terms.
PIECES_TEST("Pieces of integers are exact while the sums of magnitudes stay under 2^24") {
  for (const size_t a_most : {1, 15, 255, 4095, 65535}) {
    const size_t b_most = ((size_t{1} << 24) - 1) / (IsComplex(setting.type) ? 512 : 256) / a_most;
    GemmTrial gemm(setting, {512, 512, 256});
    const auto fill = [&](Operand& operand, size_t most) {
      const auto near = [&] { return static_cast<double>(setting.random.Between(most - most / 300, most)); };
      operand.Fill([&](size_t /*row*/, size_t /*column*/) { return Number(near(), near()); });
    };
    fill(gemm.a, a_most);
    fill(gemm.b, b_most);
    gemm.SetScalars(1, 0);
    CheckExactly(setting, gemm);
  }
}

bool IsSame(Number a, Number b) {
  const auto is_same = [](double x, double y) { return x == y || (std::isnan(x) && std::isnan(y)); };
  return is_same(a.real(), b.real()) && is_same(a.imag(), b.imag());
}

// The lines that hold one come out as on the mma tier. Tiles that have none keep their bits.
PIECES_TEST("Extreme numbers leave the pieces and reach only their own results") {
  constexpr size_t kSide = 640;
  constexpr size_t kRow = 200;
  constexpr size_t kColumn = 515;
  const auto results = [&](const char* tier, double extreme, double partner) {
    const ScopedVariable forced("CLBLAST_TIER", tier);
    Setting same = setting;
    GemmTrial gemm(same, {kSide, kSide, 700});
    for (size_t k = 0; k < 700 && extreme != 0; ++k) {
      // One at each end of k, so in the first panel and the last.
      gemm.a(kRow, k) = k == 3 ? extreme : k == 4 ? -extreme * partner : 0;
      gemm.b(k, kColumn) = k == 698 ? extreme : k == 699 ? extreme * partner : 0;
    }
    gemm.SetScalars(1, 0);
    gemm.Run();
    std::vector<Number> all(kSide * kSide);
    for (size_t i = 0; i < all.size(); ++i) all[i] = gemm.c.Result(i % kSide, i / kSide);
    return all;
  };
  const std::vector<Number> clean = results("hopper", 0, 0);
  setting.RequireForcedTierRan();
  for (const auto& [extreme, partner] : {std::pair<double, double>{kInfinity, 1},
                                         {kNan, 1},
                                         {FLT_MAX, 1},
                                         {0x1.234566p100, 0.5},
                                         {FLT_MIN, 1},
                                         {0x1.234566p-110, 0},
                                         {0x1.8p-140, 0.5}}) {
    CAPTURE(extreme);
    const std::vector<Number> expected = results("mma", extreme, partner);
    setting.ExcuseProducts();
    const std::vector<Number> found = results("hopper", extreme, partner);
    setting.RequireForcedTierRan();
    size_t wrong = 0;
    for (size_t i = 0; i < found.size(); ++i) {
      const size_t row = i % kSide;
      const size_t column = i / kSide;
      const bool is_far = row / 128 != kRow / 128 && column / 128 != kColumn / 128;
      const bool is_right = row == kRow || column == kColumn ? IsSame(found[i], expected[i])
                            : is_far                         ? found[i] == clean[i]
                                                             : std::abs(found[i] - clean[i]) < 1e-3;
      wrong += is_right ? 0 : 1;
    }
    CHECK(wrong == 0);
  }
}

PIECES_TEST("Pieces give the same bits in any workspace and under capture, and without room the mma tier runs") {
  Product product = {700, 900, 800};
  const auto result = [&](Way way, std::optional<size_t> bytes, clblast::MathMode mode) {
    Setting same = setting;
    GemmTrial gemm(same, product);
    const support::DeviceArray workspace(setting.device, std::max<size_t>(bytes.value_or(0), 1));
    gemm.trial.Run(OnHandle<Types("SC")>(setting, "Gemm", way,
                                         [&](auto& blas, auto& of) {
                                           using Backend = typename std::decay_t<decltype(of)>::Backend;
                                           if (bytes) blas.SetWorkspace(At<Backend, void>(workspace), *bytes);
                                           blas.SetMathMode(mode);
                                           return blas.Gemm(of.Factor(gemm.alphas[0]), of.Matrix(gemm.a),
                                                            of.Matrix(gemm.b), of.Factor(gemm.betas[0]),
                                                            of.Matrix(gemm.c));
                                         }),
                   {gemm.alphas[0], gemm.betas[0]});
    gemm.RunReference();
    gemm.trial.Verify(gemm.product.k);
    return gemm.c.ResultBytes();
  };
  std::vector<std::vector<std::byte>> by_mode;
  for (const clblast::MathMode mode : {clblast::MathMode::kExact, clblast::MathMode::kFast}) {
    const std::vector<std::byte>& usual = by_mode.emplace_back(result(Way::kHostScalars, {}, mode));
    for (const Way way : kWays) CHECK((result(way, {}, mode) == usual));
    for (const size_t bytes : {1 << 20, 3 << 20}) CHECK((result(Way::kHostScalars, bytes, mode) == usual));
    setting.RequireForcedTierRan();
    result(Way::kHostScalars, 0, mode);
    CHECK(LastTier() == "mma");
    setting.ExcuseProducts();
  }
  CHECK((by_mode[0] != by_mode[1]));

  // Panels end with the stretches of a long k, or within them.
  product = {250, 240, 13000};
  const std::vector<std::byte> usual = result(Way::kHostScalars, {}, clblast::MathMode::kExact);
  for (const size_t bytes : {1 << 20, 5 << 20, 14 << 20})
    CHECK((result(Way::kHostScalars, bytes, clblast::MathMode::kExact) == usual));
  setting.RequireForcedTierRan();
}

}  // namespace
}  // namespace twinblast::test
