// Batches of different kinds in one call, and batches with two levels.

#include <numeric>

#include "handle/fixture.hpp"

namespace twinblast::test {
namespace {

Floats Counting(size_t size) {
  Floats values(size);
  std::iota(values.begin(), values.end(), 1.0F);
  return values;
}

HANDLE_TEST("Every batched routine takes every kind of batch") {
  using Matrix = clblast::MatrixView<Backend, float>;
  const std::array<size_t, 4> backwards = {3, 2, 1, 0};
  const Matrix a(f.Put(Floats{1, 2, 4, 8}), 1, 1);
  const auto on_device = f.Vector(std::vector<int64_t>{1, 0, 3, 2});
  const std::vector<std::pair<clblast::Batch<Matrix>, Floats>> kinds = {
      {Strided(a, 1, 4), {1, 2, 4, 8}},
      {AtOffsets(a, backwards.data(), 4), {8, 4, 2, 1}},
      {AtOffsets(a, on_device), {2, 1, 8, 4}},
      {Strided(Strided(a, 2, 2), 1, 2), {1, 4, 2, 8}},
      {Strided(Strided(a, 0, 2), 3, 2), {1, 1, 8, 8}},
      {Strided(AtOffsets(a, backwards.data() + 2, 2), 2, 2), {2, 1, 8, 4}},
      {Strided(AtOffsets(a, on_device.Slice(0, 2)), 2, 2), {2, 1, 8, 4}}};
  const auto ones = Strided(f.Filled(1, 1, 1), 0, 4);
  const auto memory = f.Put(Floats(4));
  const clblast::VectorView<Backend, float> all(memory, 4);
  const auto c = AtOffsets(Matrix(memory, 1, 1), backwards.data(), 4);
  const auto y = AtOffsets(all.Slice(0, 1), backwards.data(), 4);
  const Floats twos(4, 2);
  for (const auto& [batch, members] : kinds) {
    CAPTURE(members);
    const auto holds = [&, &of = members](float factor) {
      Floats found = f.Get(all.Reversed());
      for (float& value : found) value /= factor;
      return found == of;
    };
    REQUIRE_OK(f.blas.GemmBatched(1, batch, ones, 0, c));
    CHECK(holds(1));
    REQUIRE_OK(f.blas.GemmStridedBatched(2, ones, batch, 1, c));
    CHECK(holds(3));
    REQUIRE_OK(f.blas.GemmBatched(twos.data(), batch, ones, twos.data(), c));
    CHECK(holds(8));
    REQUIRE_OK(f.blas.GemvStridedBatched(1, batch, Strided(f.Vector({2}), 0, 4), 1, y));
    CHECK(holds(10));
    REQUIRE_OK(f.blas.AxpyBatched(twos.data(), y, y));
    CHECK(holds(30));
  }
}

HANDLE_TEST("Batched solves take triangles and right sides at any positions") {
  using Matrix = clblast::MatrixView<Backend, float>;
  constexpr size_t kSide = 200;
  // Member i of the triangles is 2^i times a triangle of ones, whose inverse takes differences.
  Floats triangles(4 * kSide * kSide);
  for (size_t i = 0; i < triangles.size(); ++i) triangles[i] = std::exp2(static_cast<int>(i / (kSide * kSide)));
  const auto t = Lower(Matrix(f.Put(triangles), kSide, kSide));
  const auto b = f.Filled(kSide, 4, 8);
  const auto offsets = f.Vector(std::vector<int64_t>{3 * kSide, 0, kSide, 2 * kSide});
  REQUIRE_OK(f.blas.TrsmStridedBatched(Side::kLeft, 1, Strided(Strided(t, 2 * kSide * kSide, 2), kSide * kSide, 2),
                                       AtOffsets(b.Block(0, 0, kSide, 1), offsets)));
  CHECK(f.Get(b.Row(0)) == Floats{2, 4, 1, 8});
  CHECK(f.IsAll(b.Block(1, 0, kSide - 1, 4), 0));
}

// The members of `first`'s memory at `offsets`: by their addresses where the back end has those.
template <typename Backend, typename View>
// NOLINTNEXTLINE(performance-unnecessary-value-param): on CUDA they become the addresses
clblast::Batch<View> Scattered(Fixture<Backend>& f, const View& first, std::vector<int64_t> offsets) {
  if constexpr (Fixture<Backend>::kIsCuda) {
    for (int64_t& offset : offsets) offset = reinterpret_cast<int64_t>(first.data() + offset);
    auto shape = first.operand();
    shape.memory = nullptr;
    return AtPointers(View(shape), reinterpret_cast<float**>(f.Vector(offsets).data()), offsets.size());
  } else {
    return AtOffsets(first, f.Vector(offsets));
  }
}

HANDLE_TEST("Gemv and Trsm take all their operands at positions on the device") {
  using Matrix = clblast::MatrixView<Backend, float>;
  for (const int64_t side : {2, 70, 200}) {
    CAPTURE(side);
    // Member i is 2^i times a matrix of ones.
    Floats values(3 * side * side);
    for (size_t i = 0; i < values.size(); ++i) values[i] = std::exp2(static_cast<int>(i / (side * side)));
    const Matrix a(f.Put(values), side, side);
    const std::vector<int64_t> matrices = {2 * side * side, 0, side * side};
    const auto x = f.Filled(side, 3, 1);
    REQUIRE_OK(f.blas.Fill(3, x.Column(1)));
    const auto y = f.Filled(3, side, 1);
    REQUIRE_OK(f.blas.GemvStridedBatched(1, Scattered(f, a, matrices), Scattered(f, x.Column(0), {side, 0, 2 * side}),
                                         1, Scattered(f, y.Row(0), {1, 2, 0})));
    const auto n = static_cast<float>(side);
    CHECK(f.Get(y.Column(side - 1)) == Floats{2 * n + 1, 12 * n + 1, n + 1});

    const auto b = f.Filled(side, 3, 8);
    const auto sides = Scattered(f, b.Block(0, 0, side, 1), {side, 2 * side, 0});
    REQUIRE_OK(f.blas.TrsmStridedBatched(Side::kLeft, 1, Scattered(f, Lower(a), matrices), sides));
    CHECK(f.Get(b.Row(0)) == Floats{4, 2, 8});
    CHECK(f.IsAll(b.Block(1, 0, side - 1, 3), 0));
    REQUIRE_OK(f.blas.TrsmStridedBatched(Side::kLeft, 0, Scattered(f, Lower(a), matrices), sides));
    CHECK(f.IsAll(b, 0));
  }
}

HANDLE_TEST("Heads that share lines take no copy and heads that overlap are read first") {
  using Matrix = clblast::MatrixView<Backend, float>;
  // Two sequences of two tokens, each with two heads of one element.
  const auto heads = [](clblast::Location<Backend, float> memory, size_t head_stride) {
    return Strided(Strided(Matrix(memory, 2, 1, 2, Layout::kRowMajor), head_stride, 2), 4, 2);
  };
  const auto memory = f.Put(Counting(8));
  const clblast::VectorView<Backend, float> all(memory, 8);
  const auto swap = Strided(f.Matrix(2, 2, {0, 1, 1, 0}), 0, 4);
  const auto apart = [&](auto& blas) {
    return blas.GemmBatched(1, swap, heads(memory, 1), 0, heads(f.Put(Floats(8)), 1));
  };
  size_t bytes = 1;
  REQUIRE_OK(f.blas.WorkspaceSize(apart, bytes));
  CHECK(bytes == 0);
  REQUIRE_OK(f.blas.GemmBatched(1, swap, heads(memory, 1), 0, heads(memory, 1)));
  CHECK(f.Get(all) == Floats{3, 4, 1, 2, 7, 8, 5, 6});

  const auto wide = f.Put(Floats(10));
  CHECK(Complaint(f.blas.GemmBatched(1, swap, heads(memory, 1), 0, heads(wide, 2)))
            .find("members of the batch c overlap") != std::string::npos);
  CHECK(f.blas.GemmBatched(1, swap, heads(memory, 2), 0, heads(wide, 1)) == StatusCode::kInsufficientMemoryB);
}

}  // namespace
}  // namespace twinblast::test
