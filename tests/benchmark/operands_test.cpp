// Several runners share a card, so each must leave room for the others.

#include "cases/operands.hpp"

#include "harness/harness.hpp"

namespace twinblast::test {
namespace {

class CountingDevice final : public support::Device {
 public:
  explicit CountingDevice(size_t memory_bytes) : Device(support::Backend::kOpenCl) {
    facts_.memory_bytes = memory_bytes;
  }

  std::unique_ptr<support::Lane> NewLane() override { return nullptr; }
  void Finish() override {}

  size_t held = 0;
  size_t allocations = 0;

 private:
  support::BufferHandle Allocate(size_t bytes) override {
    ++allocations;
    held += bytes;
    return bytes;
  }
  void Free(support::BufferHandle bytes) noexcept override { held -= bytes; }
  void Write(support::BufferHandle, size_t, const void*, size_t) override {}
  void Read(support::BufferHandle, size_t, void*, size_t) override {}
};

constexpr size_t kMemoryBytes = size_t{256} << 20;
constexpr size_t kColdBytes = kMemoryBytes / 32;

// In turn, each of the three operands is the largest.
void PrepareProducts(benchmark::Operands& operands, char type) {
  for (const char* sizes : {"512x8x512", "8x512x512", "512x512x8"}) {
    const benchmark::Case c = benchmark::ParseCase(std::string(1, type) + "gemm " + sizes);
    operands.Prepare(c, benchmark::ShapeOf(c), kColdBytes);
  }
}

TEST_CASE("Cold operands of every type take at most a fifth of the device") {
  CountingDevice device(kMemoryBytes);
  benchmark::Operands operands(device);
  for (const char type : std::string("sdhbzcsh")) {
    PrepareProducts(operands, type);
    CAPTURE(type);
    CHECK(device.held >= kColdBytes);
    CHECK(device.held <= kMemoryBytes / 5);
  }
}

TEST_CASE("Operands that fit are kept while other types run") {
  CountingDevice device(4 * kMemoryBytes);
  benchmark::Operands operands(device);
  for (const char type : {'s', 'd'}) PrepareProducts(operands, type);
  const size_t allocations = device.allocations;
  for (const char type : {'s', 'd'}) PrepareProducts(operands, type);
  CHECK(device.allocations == allocations);
}

}  // namespace
}  // namespace twinblast::test
