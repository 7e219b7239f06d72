// Particular ways in which operands overlap, or only seem to.
#include <numeric>

#include "handle/fixture.hpp"
#include "support/call.hpp"

namespace twinblast::test {
namespace {

Floats Counting(size_t count) {
  Floats values(count);
  std::iota(values.begin(), values.end(), 1.0F);
  return values;
}

template <typename Handle, typename Work>
size_t WorkspaceOf(Handle& blas, const Work& work) {
  size_t bytes = 0;
  REQUIRE_OK(blas.WorkspaceSize([&](Handle& /*same*/) { return work(); }, bytes));
  return bytes;
}

HANDLE_TEST("Scal by the first element of its own vector") {
  const auto x = f.Vector(Floats(1000000, 2));
  REQUIRE_OK(f.blas.Scal(x[0], x));
  CHECK((f.Get(x) == Floats(1000000, 4)));
}

HANDLE_TEST("A long vector is shifted and reversed in place") {
  constexpr size_t kSize = 1000000;
  Floats expected = Counting(kSize);
  const auto x = f.Vector(expected);
  REQUIRE_OK(f.blas.Copy(x.Slice(0, kSize - 1), x.Slice(1, kSize - 1)));
  std::copy_backward(expected.begin(), expected.end() - 1, expected.end());
  CHECK((f.Get(x) == expected));
  REQUIRE_OK(f.blas.Swap(x, x.Reversed()));
  std::reverse(expected.begin(), expected.end());
  CHECK((f.Get(x) == expected));
}

HANDLE_TEST("Parts of one matrix that share no element take no snapshot") {
  auto& blas = f.blas;
  const auto a = f.Filled(64, 64, 1);
  const auto other = f.Filled(64, 64, 1);
  // The call's inputs come from its first argument, and its output from `a`.
  const auto extra_bytes = [&](const auto& call) {
    return WorkspaceOf(blas, [&] { return call(a); }) - WorkspaceOf(blas, [&] { return call(other); });
  };
  const auto trailing = a.Block(16, 16, 48, 48);
  const auto gemm_from = [&](size_t row) {
    return [&, row](auto in) { return blas.Gemm(-1, in.Block(16, 0, 48, 16), in.Block(row, 16, 16, 48), 1, trailing); };
  };
  CHECK(extra_bytes(gemm_from(0)) == 0);
  CHECK(extra_bytes(gemm_from(1)) >= 16 * 48 * sizeof(float));
  CHECK(extra_bytes([&](auto in) {
          return blas.Ger(-1, in.Column(15).Slice(16, 48), in.Row(15).Slice(16, 48), trailing);
        }) == 0);
  CHECK(extra_bytes([&](auto in) { return blas.Axpy(2, in.Row(3), a.Row(4)); }) == 0);
  CHECK(extra_bytes([&](auto in) { return blas.Axpy(2, in.Row(3), a.Row(3)); }) == 0);
  CHECK(extra_bytes([&](auto in) { return blas.Geam(2, in, 3, in, a); }) == 0);
  CHECK(extra_bytes([&](auto in) { return blas.Gemm(0, in, in, 2, a); }) == 0);
  // A row's snapshot is no larger than the row.
  CHECK(extra_bytes([&](auto in) { return blas.Axpy(2, in.Row(3), a.Column(3)); }) == 64 * sizeof(float));

  // The block touches the diagonal, which a unit triangle does not have.
  const auto corner = a.Block(0, 7, 8, 16);
  const auto by = [&](const auto& triangle) { return blas.Trsm(Side::kRight, 1, triangle, corner); };
  CHECK(extra_bytes([&](auto in) { return by(UnitDiagonal(Lower(in.Block(0, 0, 16, 16)))); }) == 0);
  CHECK(extra_bytes([&](auto in) { return by(Lower(in.Block(0, 0, 16, 16))); }) > 0);
  const auto from_left = [&](const auto& triangle) {
    return blas.Trmm(Side::kLeft, 1, triangle, a.Block(7, 0, 16, 8));
  };
  CHECK(extra_bytes([&](auto in) { return from_left(UnitDiagonal(Upper(in.Block(0, 0, 16, 16)))); }) == 0);
  CHECK(extra_bytes([&](auto in) { return from_left(Upper(in.Block(0, 0, 16, 16))); }) > 0);
  CHECK(extra_bytes([&](auto in) { return blas.Syr(1, in.Row(0).Slice(1, 32), Lower(a.Block(0, 0, 32, 32))); }) == 0);

  // The even rows of a matrix as a batch, and the odd ones.
  const std::array<size_t, 3> rows = {4, 0, 2};
  const Floats alphas = {1, 2, 3};
  const auto from_rows = [&](size_t first) {
    return [&, first](auto in) {
      return blas.AxpyBatched(alphas.data(), AtOffsets(in.Row(first), rows.data(), 3),
                              AtOffsets(a.Row(0), rows.data(), 3));
    };
  };
  CHECK(extra_bytes(from_rows(1)) == 0);
  CHECK(extra_bytes(from_rows(0)) == 0);
  CHECK(extra_bytes(from_rows(2)) > 0);
}

HANDLE_TEST("Two outputs may share an element that has one index in both") {
  const auto x = f.Vector({1, 2, 3});
  REQUIRE_OK(f.blas.Swap(x, x));
  CHECK(f.Get(x) == Floats{1, 2, 3});
  // The reference BLAS writes x last in Rot, and y in Rotm.
  REQUIRE_OK(f.blas.Rot(x, x, 3, 2));
  CHECK(f.Get(x) == Floats{5, 10, 15});
  REQUIRE_OK(f.blas.Rotm(x, x, f.Vector({-1, 7, 1, 7, 1})));
  CHECK(f.Get(x) == Floats{10, 20, 30});

  const auto a = f.Matrix(3, 3, Counting(9));
  REQUIRE_OK(f.blas.Swap(a.Row(1), a.Column(1)));
  CHECK(f.Get(a) == Floats{1, 4, 3, 2, 5, 8, 7, 6, 9});
}

HANDLE_TEST("Outputs that overlap otherwise are refused") {
  const auto a = f.Matrix(4, 4, Counting(16));
  const auto x = a.Row(0);
  const std::string outputs = " x and y overlap; both are outputs, so the result would be undefined";
  CHECK(Complaint(f.blas.Swap(x.Slice(0, 3), x.Slice(1, 3))) == "-30 Swap:" + outputs);
  CHECK(Complaint(f.blas.Swap(a.Row(1), a.Column(2))) == "-30 Swap:" + outputs);
  CHECK(Complaint(f.blas.Rot(x, x.Reversed(), 3, 2)) == "-30 Rot:" + outputs);

  const auto members = [](const char* routine, const char* name) {
    return std::string("-30 ") + routine + ": the members of the batch " + name +
           " overlap; they are outputs, so each needs its own memory";
  };
  const auto block = a.Block(0, 0, 2, 2);
  const auto ones = f.Filled(2, 2, 1);
  const auto factors = Strided(ones, 0, 2);
  const std::array<size_t, 2> zeros = {0, 0};
  const std::array<size_t, 2> touching = {5, 0};
  const Floats scalars = {1, 1};
  const auto listed = AtOffsets(ones, zeros.data(), 2);
  CHECK(Complaint(f.blas.GemmStridedBatched(1, factors, factors, 0, Strided(block, 5, 2))) ==
        members("GemmStridedBatched", "c"));
  CHECK(Complaint(f.blas.GemmBatched(scalars.data(), listed, listed, scalars.data(),
                                     AtOffsets(block, touching.data(), 2))) == members("GemmBatched", "c"));
  CHECK(Complaint(f.blas.AxpyBatched(scalars.data(), AtOffsets(a.Row(1), zeros.data(), 2),
                                     AtOffsets(x, zeros.data(), 2))) == members("AxpyBatched", "y"));
  CHECK(f.Get(a) == Counting(16));

  // Members may interleave.
  REQUIRE_OK(f.blas.GemmStridedBatched(1, factors, factors, 0, Strided(block, 2, 2)));
  CHECK(f.Get(a.Block(0, 0, 2, 4)) == Floats(8, 2));
}

HANDLE_TEST("Rotations and quotients may take their numbers from what they write") {
  Floats expected(100000, 1);
  std::copy_n(Floats{-1, 2, 0, 0, 3}.begin(), 5, expected.begin());
  const auto x = f.Vector(expected);
  const auto y = f.Vector(Floats(x.size(), 1));
  REQUIRE_OK(f.blas.Rotm(x, y, x.Slice(0, 5)));
  for (float& element : expected) element *= 2;
  CHECK((f.Get(x) == expected));
  CHECK((f.Get(y) == Floats(y.size(), 3)));
  REQUIRE_OK(f.blas.Rot(x, y, x[2], y[0]));
  CHECK((f.Get(x) == Floats(x.size(), 9)));

  // One place for the cosine and for a, which the reference BLAS writes later.
  const auto places = f.Vector({0, 4, 7});
  REQUIRE_OK(f.blas.Rotg(places[0], places[1], places[0], places[2]));
  CHECK(f.Get(places) == Floats{4, 1, 1});
  REQUIRE_OK(f.blas.Divide(places[1], places[0], places[0]));
  CHECK(f.Get(places) == Floats{0.25, 1, 1});
}

HANDLE_TEST("A reduction may leave its result in its vector") {
  const auto x = f.Vector(Floats(1 << 20, 2));
  REQUIRE_OK(f.blas.Nrm2(x, x[77]));
  CHECK(f.Get(x[77]) == Floats{2048});
  REQUIRE_OK(f.blas.Asum(x, x[0]));
  CHECK(f.Get(x[0]) == Floats{2 * (1 << 20) + 2046});
}

HANDLE_TEST("A product of int8 may overwrite its factor with wider elements") {
  constexpr size_t kSide = 96;
  const support::DeviceArray memory(f.device, std::vector<int8_t>(kSide * kSide * sizeof(int32_t), 3));
  const clblast::MatrixView<Backend, int8_t> a(At<Backend, int8_t>(memory, 3 * kSide * kSide), kSide, kSide);
  const clblast::MatrixView<Backend, int32_t> c(At<Backend, int32_t>(memory), kSide, kSide);
  REQUIRE_OK(f.blas.Gemm(1, a, a, 0, c));
  CHECK((f.Get(c) == std::vector<int32_t>(kSide * kSide, 9 * kSide)));
}

HANDLE_TEST("A batch may overwrite the array of its own positions") {
  constexpr size_t kMembers = 1000;
  std::vector<int64_t> offsets(kMembers);
  std::generate(offsets.begin(), offsets.end(), [next = int64_t{kMembers}]() mutable { return --next * 2; });
  const support::DeviceArray memory(f.device, offsets);
  const clblast::VectorView<Backend, int64_t> positions(At<Backend, int64_t>(memory), kMembers);
  const auto zeros = f.Vector(std::vector<int64_t>(kMembers));
  const clblast::MatrixView<Backend, float> c(At<Backend, float>(memory), 2, 1);
  REQUIRE_OK(f.blas.GemmBatched(1, AtOffsets(f.Filled(2, 3, 1), zeros), AtOffsets(f.Filled(3, 1, 2), zeros), 0,
                                AtOffsets(c, positions)));
  REQUIRE_OK(f.blas.Finish());
  CHECK((memory.Download<float>() == Floats(2 * kMembers, 6)));
}

HANDLE_TEST("An operand in the workspace is refused") {
  const support::DeviceArray memory(f.device, Floats(1024, 1));
  const clblast::VectorView<Backend, float> all(At<Backend, float>(memory), 1024);
  REQUIRE_OK(f.blas.SetWorkspace(At<Backend, void>(memory), 512 * sizeof(float)));
  const auto outside = all.Slice(512, 256);
  const std::string reason = " overlaps the workspace, which needs memory of its own";
  CHECK(Complaint(f.blas.Scal(2, all.Slice(511, 2))) == "-30 Scal: x" + reason);
  CHECK(Complaint(f.blas.Scal(all[511], outside)) == "-30 Scal: alpha" + reason);
  CHECK(Complaint(f.blas.Dot(outside, all.Slice(300, 256), all[1023])) == "-30 Dot: y" + reason);
  REQUIRE_OK(f.blas.Scal(outside[0], outside));
  CHECK(f.Get(outside) == Floats(256, 1));
}

// Sgemm through clblast.h or clblast_cuda.h, on column-major matrices with no gaps.
template <typename... Temp>
void Multiply(support::Device& device, std::array<size_t, 3> sizes, const support::DeviceArray& a,
              const support::DeviceArray& b, const support::DeviceArray& c, const Temp&... temp) {
  const auto [m, n, k] = sizes;
  support::Check(support::Call(device, [&, m = m, n = n, k = k](auto... tail) {
    return clblast::Gemm<float>(Layout::kColMajor, Transpose::kNo, Transpose::kNo, m, n, k, 1, a, 0, m, b, 0, k, 0, c,
                                0, m, tail..., temp...);
  }));
  device.Finish();
}

// Checks a product of small integers in which B and C have the same buffer. `temp` picks a temp_buffer among A, B and a
// third buffer.
void RequireProductInPlace(Setting& setting, size_t m, size_t n, size_t k, std::optional<size_t> temp = {}) {
  const auto integers = [&](size_t count) {
    Floats values(count);
    for (float& value : values) value = static_cast<float>(setting.random.Between(0, 6)) - 3;
    return values;
  };
  const Floats a = integers(m * k);
  const Floats b = integers(k * n);
  Floats expected = b;
  cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, Int(m), Int(n), Int(k), 1, a.data(), Int(m), b.data(), Int(k),
              0, expected.data(), Int(m));
  const std::array<support::DeviceArray, 3> arrays = {{{setting.device, a}, {setting.device, b}, {setting.device, b}}};
  if (temp) {
    Multiply(setting.device, {m, n, k}, arrays[0], arrays[1], arrays[1], arrays.at(*temp));
  } else {
    Multiply(setting.device, {m, n, k}, arrays[0], arrays[1], arrays[1]);
  }
  CHECK((arrays[0].Download<float>() == a));
  CHECK((arrays[1].Download<float>() == expected));
}

DEVICE_TEST("Gemm of 1000 cubed may have B in the buffer of C", "S") {
  RequireProductInPlace(setting, 1000, 1000, 1000);
}

// The product is deep enough to be split.
TIER_TEST("Gemm with a temp_buffer is right whatever overlaps", "S", kPlainTiers) {
  for (const size_t temp : {0, 1, 2}) RequireProductInPlace(setting, 24, 20, 20000, temp);
}

}  // namespace
}  // namespace twinblast::test
