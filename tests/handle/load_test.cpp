// Many threads, many calls and very large operands.

#include <future>
#include <numeric>

#include "core/statistics.hpp"
#include "handle/fixture.hpp"
#include "harness/child.hpp"
#include "runtime/memory.hpp"
#include "runtime/square.hpp"

namespace twinblast::test {
namespace {

// Classic calls on the device's shared queue, and a handle's on a stream of its own. Each thread has its own values.
bool MakesRightCalls(support::Device& device, size_t thread, const std::shared_future<void>& start) {
  constexpr size_t kRounds = 12;
  const auto value = static_cast<float>(thread + 1);
  bool is_right = true;
  WithBackend(device, [&](auto backend) {
    Fixture<decltype(backend)> f(device);
    const Square square(device, 24, 9000, value);
    const auto a = f.Filled(150, 150, value);
    const auto x = f.Vector(Floats(150, 1));
    const auto y = f.Vector(Floats(150, 0));
    const auto sum = f.Vector({0})[0];
    start.wait();
    for (size_t round = 0; round < kRounds; ++round) {
      square.AddOnOwnQueue();
      support::Check(f.blas.Symv(1, Lower(a), x, 0, y));
      support::Check(f.blas.Axpy(1, x, y));
      support::Check(f.blas.Dot(x, y, sum));
      is_right &= f.Get(sum) == Floats{150 * (150 * value + 1)};
    }
    is_right &= square.WasAdded(kRounds);
  });
  return is_right;
}

TEST_CASE("Sixteen threads share contexts and back ends from a cold cache while another clears it") {
  const TemporaryFolder folder;
  const ScopedVariable cache("CLBLAST_CACHE_DIR", folder.path());
  clblast::ClearCache();
  std::vector<std::unique_ptr<support::Device>> devices;
  for (const auto backend : {support::Backend::kOpenCl, support::Backend::kCuda, support::Backend::kOpenCl}) {
    try {
      devices.push_back(support::OpenDevice(backend));
    } catch (const support::NoDevice&) {
      continue;
    }
  }
  if (devices.empty()) return Skip("there is no device");
  std::promise<void> start;
  const std::shared_future<void> started = start.get_future();
  std::vector<std::future<bool>> threads(16);
  for (size_t i = 0; i < threads.size(); ++i) {
    threads[i] = std::async(std::launch::async, MakesRightCalls, std::ref(*devices[i % devices.size()]), i, started);
  }
  start.set_value();
  for (std::future<bool>& thread : threads) {
    for (int round = 0; round < 3 && thread.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready;
         ++round) {
      CHECK(clblast::ClearCache() == StatusCode::kSuccess);
    }
    CHECK(thread.get());
  }
}

HANDLE_TEST("Memory stays bounded over many calls") {
  const int batches = IsLongRun() ? 1000 : 30;
  const auto one = f.Vector({1});
  const auto count = f.Vector({0});
  size_t early = 0;
  for (int batch = 0; batch < batches; ++batch) {
    for (int call = 0; call < 1000; ++call) support::Check(f.blas.Axpy(1, one, count));
    REQUIRE_OK(f.blas.Finish());
    if (batch == 5) early = ResidentBytes();
  }
  CHECK(f.Get(count) == Floats{1000.0F * static_cast<float>(batches)});
  CHECK(GrewLessThan(early, 8 << 20));
}

DEVICE_TEST("A thousand unsynchronised calls share their scratch", "S") {
  if (!TakesScratch(setting.device, 16, 16000)) return Skip(kTakesNoScratch);
  const Square square(setting.device, 16, 16000);
  square.AddOnOwnQueue();
  const Index held = ScratchBytesHeld();
  for (int call = 1; call < 1000; ++call) square.AddOnOwnQueue();
  CHECK(held > 0);
  CHECK(ScratchBytesHeld() == held);
  CHECK(square.WasAdded(1000));
}

HANDLE_TEST("200000 batches are right to the last element") {
  constexpr size_t kCount = 200'000;
  Floats values(4 * kCount);
  std::iota(values.begin(), values.end(), 0);
  const clblast::MatrixView<Backend, float> a(f.Put(values), 2, 2);
  const auto results = f.Put(Floats(values.size()));
  const clblast::MatrixView<Backend, float> c(results, 2, 2);
  REQUIRE_OK(f.blas.GemmStridedBatched(1, Strided(a, 4, kCount), Strided(f.Matrix(2, 2, {2, 0, 0, 2}), 0, kCount), 0,
                                       Strided(c, 4, kCount)));
  for (float& value : values) value *= 2;
  CHECK((f.Get(clblast::VectorView<Backend, float>(results, values.size())) == values));
}

HANDLE_TEST("Workspace grows no faster than the work") {
  const auto needed = [&](size_t size) {
    const support::DeviceArray array(f.device, 3 * size * sizeof(float));
    const auto at = [&](size_t third) { return At<Backend, float>(array, third * size); };
    using Vector = clblast::VectorView<Backend, float>;
    using Matrix = clblast::MatrixView<Backend, float>;
    const Vector x(at(0), size);
    const Vector y(at(1), size);
    const Matrix tall(at(0), size / 64, 64);
    // Its square is one tile on the smallest device too, so only a split of k shares out the work.
    const Matrix narrow(at(0), size / 16, 16);
    const auto of = [&](const auto& call) {
      size_t bytes = 0;
      support::Check(f.blas.WorkspaceSize(call, bytes));
      return bytes;
    };
    return std::array{
        of([&](auto& h) { return h.Axpy(1, x, y); }), of([&](auto& h) { return h.Dot(x, y, Vector(at(2), 1)[0]); }),
        of([&](auto& h) { return h.Gemv(1, Transposed(tall), y.Slice(0, size / 64), 0, Vector(at(2), 64)); }),
        of([&](auto& h) { return h.Gemm(1, Transposed(tall), tall, 0, Matrix(at(2), 64, 64)); }),
        of([&](auto& h) { return h.Gemm(1, Transposed(narrow), narrow, 0, Matrix(at(2), 16, 16)); })};
  };
  constexpr size_t kUsual = 1 << 22;
  const auto usual = needed(kUsual);
  const auto tenfold = needed(10 * kUsual);
  CAPTURE(usual, tenfold);
  CHECK(usual.back() > 0);
  for (size_t i = 0; i < usual.size(); ++i) CHECK(tenfold.at(i) <= 10 * usual.at(i));
}

// A is all ones, but for a 3 as its last element.
HANDLE_TEST("Operands of more than 2^31 elements are right to the last one") {
  constexpr size_t kSide = 46'400;
  constexpr size_t kSize = kSide * kSide;
  if (setting.device.facts().is_cpu || !FitsHugeBuffers(setting, 2))
    return Skip("it takes a GPU that allocates 20 GB at once");
  const support::DeviceArray first(f.device, kSize * sizeof(float));
  const support::DeviceArray second(f.device, kSize * sizeof(float));
  const clblast::MatrixView<Backend, float> a(At<Backend, float>(first), kSide, kSide);
  const clblast::MatrixView<Backend, float> c(At<Backend, float>(second), kSide, kSide);
  const clblast::VectorView<Backend, float> x(At<Backend, float>(first), kSize);
  const clblast::VectorView<Backend, float> y(At<Backend, float>(second), kSize);
  const auto ones = f.Filled(kSide, 2, 1);
  REQUIRE_OK(f.blas.Gemm(0.5, ones, Transposed(ones), 0, a));
  REQUIRE_OK(f.blas.Scal(3, x[kSize - 1]));

  // Row sums see every element, and are exact.
  const auto sums = f.Filled(kSide, 2, 0);
  const auto row_sums = [&](float usual, float last) {
    Floats expected(kSide, usual);
    expected.back() = last;
    return expected;
  };
  REQUIRE_OK(f.blas.Gemv(1, a, ones.Column(0), 0, sums.Column(0)));
  CHECK((f.Get(sums.Column(0)) == row_sums(kSide, kSide + 2)));
  REQUIRE_OK(f.blas.Gemm(1, Transposed(a), ones, 0, sums));
  CHECK((f.Get(sums.Column(1)) == row_sums(kSide, kSide + 2)));

  REQUIRE_OK(f.blas.Gemm(-0.5, ones, Transposed(ones), 0, c));
  REQUIRE_OK(f.blas.Axpy(1, x, y));
  REQUIRE_OK(f.blas.Gemv(1, c, ones.Column(0), 0, sums.Column(0)));
  CHECK((f.Get(sums.Column(0)) == row_sums(0, 2)));
  REQUIRE_OK(f.blas.Dot(x, y, sums.Column(0)[0]));
  CHECK(f.Get(sums.Column(0)[0]) == Floats{6});
}

}  // namespace
}  // namespace twinblast::test
