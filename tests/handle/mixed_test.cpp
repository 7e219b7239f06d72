// Products of bfloat16, half and int8 with wider results, and TF32.

#include "core/element.hpp"
#include "handle/fixture.hpp"

namespace twinblast::test {
namespace {

using clblast::BFloat16;

struct Sizes {
  size_t m, n, k, batch = 1;
  bool a_by_rows = false, b_by_rows = false, c_by_rows = false;
  size_t pad = 0;
  int alpha = 1, beta = 0;
};

// Whole tiles, ragged edges, more tiles than compute units, lines that are not aligned, each orientation, a long k, one
// column, batches, thin operands that end within 16 bytes, and a short k.
const std::vector<Sizes> kSizes = {
    {512, 256, 384, 1, true, false},
    {400, 272, 208, 1, false, true, false, 16, -2},
    {2448, 1904, 48, 1, true, false, false, 0, -1, 2},
    {301, 131, 77, 1, false, false, true, 1, 3, -1},
    {259, 140, 160, 2, true, false, false, 5, 1, 2},
    {48, 32, 4096, 1, true, false},
    {160, 1, 96, 1, true, false},
    {16, 16, 16, 70, true, false, false, 0, 2, 1},
    {7, 523, 203, 1, true, false},
    {1021, 767, 5, 1, false, false, false, 2, 2, -1},
};

// A batch of matrices of small integers, with the guard value 77 between its lines.
template <typename T>
struct Integers {
  Integers(Setting& setting, Element of, size_t row_count, size_t column_count, bool by_rows, const Sizes& sizes,
           int largest)
      : element(of),
        rows(row_count),
        columns(column_count),
        row_major(by_rows),
        batch(sizes.batch),
        ld((by_rows ? columns : rows) + sizes.pad),
        stride(ld * (by_rows ? rows : columns)),
        values(stride * batch, 77) {
    for (size_t i = 0; i < values.size(); ++i) {
      if (i % ld < ld - sizes.pad) values[i] = static_cast<double>(setting.random.Between(0, 2 * largest)) - largest;
    }
  }

  std::vector<T> Stored() const {
    std::vector<T> stored(values.size());
    for (size_t i = 0; i < values.size(); ++i) Encode(element, values[i], &stored[i]);
    return stored;
  }

  template <typename Backend>
  auto View(clblast::Location<Backend, T> memory) const {
    return Strided(
        clblast::MatrixView<Backend, T>(memory, rows, columns, ld, row_major ? Layout::kRowMajor : Layout::kColMajor),
        stride, batch);
  }

  Element element;
  size_t rows, columns;
  bool row_major;
  size_t batch, ld, stride;
  std::vector<double> values;
};

// No sum rounds, so the result must be the exact one, rounded once to C's type.
template <typename T, typename C, typename Backend>
void CheckProducts(Fixture<Backend>& f, Setting& setting, Element input, Element output, int largest) {
  const bool is_slow = setting.tier == "portable" && setting.device.facts().is_cpu;
  for (const Sizes& s : is_slow ? std::vector{kSizes[3], kSizes[7], kSizes[9]} : kSizes) {
    CAPTURE(LetterOf(input), LetterOf(output), s.m, s.n, s.k);
    const Integers<T> a(setting, input, s.m, s.k, s.a_by_rows, s, largest);
    const Integers<T> b(setting, input, s.k, s.n, s.b_by_rows, s, largest);
    Integers<C> c(setting, output, s.m, s.n, s.c_by_rows, s, 100);
    const auto memory = f.Put(c.Stored());
    const auto beta = f.Vector(std::vector{static_cast<clblast::detail::ValueOf<T>>(s.beta)})[0];
    const auto factor = s.batch == 2 ? clblast::Factor<Backend, T>(beta) : s.beta;
    REQUIRE_OK(f.blas.GemmStridedBatched(s.alpha, a.View(f.Put(a.Stored())), b.View(f.Put(b.Stored())), factor,
                                         c.View(memory)));
    if (s.k < 4096 && s.n > 1 && s.m > 7 && s.batch < 70) setting.RequireForcedTierRan();
    setting.ExcuseProducts();

    const auto op = [&](bool by_rows) { return by_rows == s.c_by_rows ? CblasNoTrans : CblasTrans; };
    for (size_t i = 0; i < s.batch; ++i) {
      cblas_dgemm(s.c_by_rows ? CblasRowMajor : CblasColMajor, op(s.a_by_rows), op(s.b_by_rows), Int(s.m), Int(s.n),
                  Int(s.k), s.alpha, &a.values[i * a.stride], Int(a.ld), &b.values[i * b.stride], Int(b.ld), s.beta,
                  &c.values[i * c.stride], Int(c.ld));
    }
    const std::vector<C> found = f.Get(clblast::VectorView<Backend, C>(memory, c.values.size()));
    const std::vector<C> expected = c.Stored();
    size_t wrong = 0;
    for (size_t i = 0; i < found.size(); ++i)
      wrong += Decode(output, &found[i]) != Decode(output, &expected[i]) ? 1 : 0;
    CHECK(wrong == 0);
  }
}

// These run as H, which has every tier.
HANDLE_TIER_TEST("Half multiplies into float", "H", kAllTiers) {
  CheckProducts<half, float>(f, setting, Element::kHalf, Element::kFloat, 30);
}

HANDLE_TIER_TEST("Bfloat16 multiplies into itself and into float", "H", kAllTiers) {
  if (setting.HasOnlyHalf()) return Skip("the tier has only half here");
  CheckProducts<BFloat16, BFloat16>(f, setting, Element::kBFloat, Element::kBFloat, 30);
  CheckProducts<BFloat16, float>(f, setting, Element::kBFloat, Element::kFloat, 30);
}

HANDLE_TIER_TEST("Int8 multiplies into int32", "H", kAllTiers) {
  if (setting.HasOnlyHalf()) return Skip("the tier has only half here");
  CheckProducts<int8_t, int32_t>(f, setting, Element::kInt8, Element::kInt32, 127);
}

HANDLE_TIER_TEST("TF32 multiplies what it holds exactly", "H", kAllTiers) {
  if (setting.HasOnlyHalf()) return Skip("the tier has only half here");
  f.blas.SetMathMode(clblast::MathMode::kTf32);
  CheckProducts<float, float>(f, setting, Element::kFloat, Element::kFloat, 30);
}

HANDLE_TEST("Int32 sums wrap around") {
  const auto a = f.Matrix(1, 2, std::vector<int8_t>{-128, -128});
  const auto c = f.Matrix(1, 1, std::vector<int32_t>{INT32_MAX});
  REQUIRE_OK(f.blas.Gemm(1, a, Transposed(a), 1, c));
  CHECK(f.Get(c)[0] == INT32_MIN + 32767);
}

HANDLE_TIER_TEST("Floats are rounded to nearest TF32 and only on request", "H", "default mma hopper") {
  // Three quarters of the way from 1 to the next TF32.
  const float element = 1 + 0x3p-12F;
  const size_t n = setting.device.facts().is_cpu ? 64 : 1024;
  const auto a = f.Filled(n, n, element);
  const auto b = f.Filled(n, n, 1.0F / n);
  const auto c = f.Filled(n, n, NAN);
  REQUIRE_OK(f.blas.Gemm(1, Transposed(a), b, 0, c));
  CHECK(f.IsAll(c, element));
  f.blas.SetMathMode(clblast::MathMode::kTf32);
  REQUIRE_OK(f.blas.Gemm(1, Transposed(a), b, 0, c));
  CHECK(f.IsAll(c, setting.device.facts().nvidia_architecture >= 80 ? 1 + 0x1p-10F : element));
}

}  // namespace
}  // namespace twinblast::test
