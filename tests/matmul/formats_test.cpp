// Encoded factors and groups, on every tier. tests/python/test_formats.py holds the formats themselves to their
// references.

#include <cstring>
#include <numeric>

#include "core/float8.hpp"
#include "core/whole_blocks.hpp"
#include "handle/fixture.hpp"

namespace twinblast::test {
namespace {

using clblast::BFloat16;
using clblast::Float8E4M3;
using clblast::Quantization;
using Bytes = std::vector<int8_t>;

constexpr std::array kFormats = {Quantization::kQ4_0, Quantization::kQ8_0, Quantization::kQ4_K, Quantization::kQ6_K,
                                 Quantization::kMXFP4};

// A matrix by rows, of whole numbers that every type holds.
struct Whole {
  Whole(Setting& setting, size_t height, size_t width) : rows(height), columns(width), values(rows * columns) {
    for (float& value : values) value = static_cast<float>(setting.random.Between(0, 8)) - 4;
  }

  template <typename T, typename Backend>
  clblast::MatrixView<Backend, T> Put(Fixture<Backend>& f) const {
    std::vector<T> stored(values.size());
    for (size_t i = 0; i < stored.size(); ++i) twinblast::Encode(ElementOf<T>(), values[i], &stored[i]);
    return f.Matrix(rows, columns, stored);
  }

  // After `skipped` bytes.
  Bytes Blocks(size_t skipped = 0, Quantization format = Quantization::kQ4_0) const {
    Bytes bytes(skipped);
    for (const uint8_t byte : EncodeWholeBlocks(static_cast<Element>(format), {values.begin(), values.end()})) {
      bytes.push_back(static_cast<int8_t>(byte));
    }
    return bytes;
  }

  float Dot(size_t row, const Whole& other, size_t other_row) const {
    return std::inner_product(&values[row * columns], &values[row * columns] + columns,
                              &other.values[other_row * columns], 0.0F);
  }

  // This times the transpose of `weights`.
  Floats Times(const Whole& weights) const {
    Floats product(rows * weights.rows);
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, Int(rows), Int(weights.rows), Int(columns), 1, values.data(),
                Int(columns), weights.values.data(), Int(columns), 0, product.data(), Int(weights.rows));
    return product;
  }

  size_t rows, columns;
  Floats values;
};

template <typename Backend>
clblast::QuantizedView<Backend> Quantized(const clblast::VectorView<Backend, int8_t>& bytes, size_t rows, size_t k,
                                          Quantization format = Quantization::kQ4_0) {
  return {{bytes.memory(), static_cast<size_t>(bytes.offset())}, format, rows, k};
}

template <typename Backend>
clblast::MatrixView<Backend, float> Result(Fixture<Backend>& f, size_t rows, size_t columns) {
  return f.Matrix(rows, columns, Floats(rows * columns, -1000));
}

TEST_CASE("The host rounds to FP8 with ties to even") {
  for (const Float8Format& format : {kE4M3Format, kE5M2Format}) {
    for (int code = 0; code < format.largest; ++code) {
      const double value = format.Decode(code);
      const double tie = (value + format.Decode(code + 1)) / 2;
      REQUIRE(format.Encode(-value) == (code | 0x80));
      REQUIRE(format.Encode(std::nextafter(tie, 0)) == code);
      REQUIRE(format.Encode(tie) == code + code % 2);
    }
    CHECK(std::isnan(format.Decode(format.Encode(kNan))));
  }
  CHECK(kE4M3Format.Decode(kE4M3Format.Encode(464)) == 448);
  CHECK(std::isnan(kE4M3Format.Decode(kE4M3Format.Encode(465))));
  CHECK(kE5M2Format.Decode(kE5M2Format.Encode(61439)) == 57344);
  CHECK(kE5M2Format.Decode(kE5M2Format.Encode(-61440)) == -kInfinity);
  CHECK(kE5M2Format.Decode(1) == std::ldexp(1.0, -16));
}

HANDLE_TIER_TEST("Quantised weights are right with few and many tokens at any address", "H", kAllTiers) {
  for (const auto& [tokens, skipped] : {std::pair<size_t, size_t>{1, 0}, {7, 1}, {100, 0}}) {
    CAPTURE(tokens);
    const Whole x(setting, tokens, 2336);
    const Whole w(setting, 75, 2336);
    const Bytes blocks = w.Blocks(skipped);
    const auto weights = Quantized(f.Vector(blocks).Slice(skipped, blocks.size() - skipped), w.rows, w.columns);
    const auto y = Result(f, x.rows, w.rows);
    REQUIRE_OK(f.blas.Matmul(x.Put<half>(f), Transposed(weights), y));
    CHECK(f.Get(y) == x.Times(w));
    const auto z = Result(f, w.rows, x.rows);
    REQUIRE_OK(f.blas.Matmul(weights, Transposed(x.Put<half>(f)), z));
    CHECK(f.Get(z) == w.Times(x));
    setting.RequireForcedTierRan();
  }
}

// The portable loop stages rows that start and end at multiples of 16 bytes. Both depths end within a pass over B, and
// the second within a chunk. With few rows k is split.
HANDLE_TIER_TEST("One token is right through aligned rows of every format", "S", kPlainTiers) {
  for (const Quantization format : kFormats) {
    for (const auto& [rows, k] : {std::array<size_t, 2>{75, 4608}, {300, 4352}}) {
      CAPTURE(format, rows, k);
      const Whole x(setting, 1, k);
      const Whole w(setting, rows, k);
      const auto y = Result(f, 1, rows);
      REQUIRE_OK(
          f.blas.Matmul(x.Put<float>(f), Transposed(Quantized(f.Vector(w.Blocks(0, format)), rows, k, format)), y));
      CHECK((f.Get(y) == x.Times(w)));
    }
  }
}

// Ragged in m and n, and in k where blocks allow it. A long k is split, and goes round all stages. With many rows,
// teams change runs within their share of strips.
HANDLE_TIER_TEST("Tensor cores decode every format", "H", "default mma hopper") {
  if (setting.device.facts().is_cpu) return Skip("the device lacks this tier");
  size_t turn = 0;
  for (const Quantization format : kFormats) {
    for (const auto& [rows, tokens, depth] : {std::array<size_t, 3>{203, 1, 9000},
                                              {8500, 13, 300},
                                              {136, 40, 5000},
                                              {17000, 250, 200},
                                              {300, 150, 1900},
                                              {6001, 5, 3300},
                                              {40, 27, 40000},
                                              {16000, 90, 600}}) {
      const size_t block = RowOf(static_cast<Element>(format)).block;
      const size_t k = (depth + block - 1) / block * block;
      const size_t skipped = ++turn % 3;
      CAPTURE(format, rows, tokens, k, skipped);
      const Whole x(setting, tokens, k);
      const Whole w(setting, rows, k);
      Bytes blocks = w.Blocks(skipped, format);
      const size_t bytes = blocks.size() - skipped;
      // compute-sanitizer takes a cp.async of fewer than 16 bytes to read all 16.
      blocks.resize((blocks.size() + 15) / 16 * 16);
      const auto weights = Quantized(f.Vector(blocks).Slice(skipped, bytes), rows, k, format);
      const auto y = Result(f, tokens, rows);
      REQUIRE_OK(turn % 2 == 0 || setting.HasOnlyHalf() ? f.blas.Matmul(x.Put<half>(f), Transposed(weights), y)
                                                        : f.blas.Matmul(x.Put<BFloat16>(f), Transposed(weights), y));
      CHECK((f.Get(y) == x.Times(w)));
      setting.RequireForcedTierRan();
    }
  }
}

// TMA takes no list, so with 40 tokens Hopper falls back to the mma tier's loop.
HANDLE_TEST("Quantised weights times half may be a strided or listed batch and are not read where alpha is 0") {
  constexpr size_t kRows = 48;
  constexpr size_t kK = 288;
  for (const size_t tokens : {3, 40}) {
    CAPTURE(tokens);
    const Whole x(setting, 3 * tokens, kK);
    const Whole w(setting, 3 * kRows, kK);
    const Bytes blocks = w.Blocks();
    const size_t size = blocks.size() / 3;
    const auto xs = Strided(x.Put<half>(f).Block(0, 0, tokens, kK), tokens * kK, 3);
    const auto first = Transposed(Quantized(f.Vector(blocks), kRows, kK));
    const auto y = Result(f, x.rows, kRows);
    const auto ys = Strided(y.Block(0, 0, tokens, kRows), tokens * kRows, 3);
    const auto check = [&](const auto& weights, const std::array<size_t, 3>& members) {
      REQUIRE_OK(f.blas.Matmul(xs, weights, ys));
      const Floats got = f.Get(y);
      for (size_t i = 0; i < got.size(); ++i)
        REQUIRE(got[i] == x.Dot(i / kRows, w, members.at(i / kRows / tokens) * kRows + i % kRows));
    };
    check(Strided(first, size, 3), {0, 1, 2});
    const std::array<size_t, 3> offsets = {2 * size, 0, size};
    check(AtOffsets(first, offsets.data(), 3), {2, 0, 1});

    // Bytes of all ones make scales that are not numbers.
    const auto spoilt = Transposed(Quantized(f.Vector(Bytes(size, -1)), kRows, kK));
    clblast::Epilogue<Backend, float> epilogue;
    epilogue.alpha = f.Vector(Floats{0})[0];
    REQUIRE_OK(f.blas.Matmul(xs, spoilt, ys, epilogue));
    CHECK(f.IsAll(y, 0));
  }
}

HANDLE_TIER_TEST("A small workspace takes weights in panels and none decodes them", "S", kPlainTiers) {
  const Whole x(setting, 70, 256);
  const Whole w(setting, 300, 256);
  const Whole bias(setting, 1, w.rows);
  const Whole addend(setting, x.rows, w.rows);
  Floats expected = x.Times(w);
  for (size_t i = 0; i < expected.size(); ++i)
    expected[i] = (expected[i] + 1) * bias.values[i % w.rows] + addend.values[i];
  for (const size_t bytes : {1 << 20, 100 << 10, 0}) {
    const auto y = addend.Put<float>(f);
    clblast::Epilogue<Backend, float> epilogue;
    epilogue.c = y;
    epilogue.bias = bias.Put<float>(f).Row(0);
    epilogue.scale_b = bias.Put<float>(f).Row(0);
    REQUIRE_OK(f.blas.SetWorkspace(f.Room(1 << 20), bytes));
    REQUIRE_OK(
        f.blas.Matmul(x.Put<float>(f), Transposed(Quantized(f.Vector(w.Blocks()), w.rows, w.columns)), y, epilogue));
    CHECK(f.Get(y) == expected);
  }
}

HANDLE_TEST("Quantised weights may be a listed batch and may lie in the output") {
  for (const size_t tokens : {2, 70}) {
    const Whole x(setting, tokens, 64);
    const Whole w(setting, 2 * 40, 64);
    const Bytes blocks = w.Blocks();
    Floats memory(std::max(2 * tokens * 40, blocks.size() / 4));
    std::memcpy(memory.data(), blocks.data(), blocks.size());
    const auto y = f.Vector(memory);
    const clblast::QuantizedView<Backend> first(y.memory(), Quantization::kQ4_0, 40, 64);
    const std::array<size_t, 2> offsets = {blocks.size() / 2, 0};
    const clblast::MatrixView<Backend, float> member(y.memory(), tokens, 40, Layout::kRowMajor);
    REQUIRE_OK(f.blas.Matmul(x.Put<float>(f), AtOffsets(Transposed(first), offsets.data(), 2),
                             Strided(member, tokens * 40, 2)));
    const Floats got = f.Get(y);
    for (size_t i = 0; i < 2 * tokens * 40; ++i) {
      REQUIRE(got[i] == x.Dot(i / 40 % tokens, w, i % 40 + (i < tokens * 40 ? 40 : 0)));
    }
  }
}

// Hopper takes lines of whole chunks as they are.
HANDLE_TIER_TEST("FP8 factors have a scale for each block", "H", kAllTiers) {
  std::vector<std::array<size_t, 3>> sizes = {{5, 140, 200}, {130, 140, 200}};
  if (setting.tier == "hopper")
    sizes.insert(sizes.end(), {{5, 140, 208}, {16, 264, 4000}, {5, 9216, 1024}, {1500, 2000, 1040}});
  for (const auto& [tokens, rows, k] : sizes) {
    CAPTURE(tokens, rows, k);
    const size_t blocks = (k + 127) / 128;
    Whole x(setting, tokens, k);
    Whole w(setting, rows, k);
    const auto a = x.Put<Float8E4M3>(f);
    const auto b = w.Put<clblast::Float8E5M2>(f);
    const auto y = Result(f, x.rows, w.rows);
    if (setting.tier == "hopper") {
      REQUIRE_OK(f.blas.Matmul(a, Transposed(b), y));
      CHECK((f.Get(y) == x.Times(w)));
    }
    Floats x_scales(blocks * tokens);
    Floats w_scales(blocks * ((rows + 127) / 128));
    for (float& scale : x_scales) scale = setting.random.Pick({0.5F, 1.0F, 3.0F});
    for (float& scale : w_scales) scale = setting.random.Pick({0.25F, 1.0F, 2.0F, 5.0F});
    for (size_t i = 0; i < x.values.size(); ++i) x.values[i] *= x_scales[i / k * blocks + i % k / 128];
    for (size_t i = 0; i < w.values.size(); ++i) w.values[i] *= w_scales[i / k / 128 * blocks + i % k / 128];
    clblast::Epilogue<Backend, float> epilogue;
    epilogue.scale_a = f.Matrix(tokens, blocks, x_scales);
    epilogue.scale_b = Transposed(f.Matrix(w_scales.size() / blocks, blocks, w_scales));
    REQUIRE_OK(f.blas.Matmul(a, Transposed(b), y, epilogue));
    CHECK((f.Get(y) == x.Times(w)));
    setting.RequireForcedTierRan();
  }
}

HANDLE_TIER_TEST("Groups may be empty or uneven or out of order and range", "H", kAllTiers) {
  if (setting.HasOnlyHalf()) return Skip("the tier has only half here");
  // A persistent group has several tiles.
  const size_t n = setting.tier == "hopper" ? 9000 : 72;
  constexpr size_t kK = 96;
  const std::vector<std::vector<int64_t>> routings = {
      {0, 0, 1, 299, 300}, {100, 50, 200, -7, 230}, {10, int64_t{1} << 40, 20, 30, 40}, {0, 0, 0, 0, 0}};
  const Whole x(setting, 300, kK);
  const Whole w(setting, 5 * n, kK);
  const auto dense = Strided(Transposed(w.Put<BFloat16>(f).Block(0, 0, n, kK)), n * kK, 5);
  const auto quantized = Strided(Transposed(Quantized(f.Vector(w.Blocks()), n, kK)), w.Blocks().size() / 5, 5);
  for (const std::vector<int64_t>& ends : routings) {
    Floats expected(x.rows * n, -1000);
    for (size_t row = 0, group = 0; row < x.rows; ++row) {
      while (group < ends.size() && ends[group] <= static_cast<int64_t>(row)) ++group;
      for (size_t j = 0; j < n && group < ends.size(); ++j) expected[row * n + j] = x.Dot(row, w, group * n + j);
    }
    const auto check = [&](const auto& rows, const auto& weights) {
      const auto y = Result(f, x.rows, n);
      REQUIRE_OK(f.blas.GroupedMatmul(rows, weights, f.Vector(ends), y));
      CHECK((f.Get(y) == expected));
      setting.RequireForcedTierRan();
    };
    check(x.Put<BFloat16>(f), dense);
    check(x.Put<BFloat16>(f), quantized);
    if (setting.tier == "hopper") {
      check(x.Put<Float8E4M3>(f), Strided(Transposed(w.Put<Float8E4M3>(f).Block(0, 0, n, kK)), n * kK, 5));
    }
  }
}

HANDLE_TEST("Encoded factors and groups that cannot be used are refused by name") {
  const auto bytes = f.Vector(Bytes(4 * 36));
  const auto x = f.Filled(2, 64, 1);
  const auto y = Result(f, 2, 4);
  const auto refusal = [&](const auto& a, const auto& b) { return Complaint(f.blas.Matmul(a, b, y)); };
  CHECK(refusal(x.Block(0, 0, 2, 48), Transposed(Quantized(bytes, 4, 48))) ==
        "-1017 Matmul: b holds q4_0, so k must be a multiple of 32; it is 48");
  CHECK(refusal(x, Quantized(bytes, 64, 4)) ==
        "-1021 Matmul: b holds q4_0, whose blocks must run along k: transpose it");
  CHECK(refusal(x, Transposed(clblast::QuantizedView<Backend>(bytes.memory(), Quantization::kQ4_0, 4, 64, 35)))
            .find("-1015 Matmul: b_ld") == 0);
  CHECK(refusal(x, Transposed(clblast::QuantizedView<Backend>(bytes.memory(), Quantization::kQ4_0, 4, 64, 1 << 28)))
            .find("-1010 Matmul: b_buffer has") == 0);

  clblast::Epilogue<Backend, float> epilogue;
  epilogue.scale_a = f.Filled(2, 1, 1);
  CHECK(Complaint(f.blas.Matmul(x, f.Filled(64, 4, 1), y, epilogue)) ==
        "-1022 Matmul: scale_a cannot be used: it is a matrix, which only the scales of FP8 may be");

  const auto experts = Strided(f.Filled(64, 4, 1), 0, 3);
  CHECK(Complaint(f.blas.GroupedMatmul(x, experts, f.Vector(std::vector{1, 2}), y)) ==
        "-2049 GroupedMatmul: ends has 2 elements, and b has 3 members");
  CHECK(Complaint(f.blas.GroupedMatmul(x, experts, f.Vector(std::vector{1, 2, 2}), f.Filled(2, 4, 0))) ==
        "-1020 GroupedMatmul: d cannot be used: it must be row-major");
  CHECK(f.IsAll(y, -1000));
}

}  // namespace
}  // namespace twinblast::test
