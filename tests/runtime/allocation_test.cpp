// Counts the calls of operator new, which this file replaces for the whole program.

#include <cstdlib>
#include <new>

#include "core/statistics.hpp"
#include "harness/harness.hpp"

namespace {

thread_local size_t allocations = 0;

}  // namespace

void* operator new(size_t bytes) {
  ++allocations;
  if (void* memory = std::malloc(std::max<size_t>(bytes, 1))) return memory;
  throw std::bad_alloc();
}

void* operator new(size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(std::max<size_t>(bytes, 1));
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*bytes*/) noexcept { std::free(memory); }

namespace twinblast::test {
namespace {

TIER_TEST("A warm call allocates nothing", "H", kAllTiers) {
  const support::DeviceArray input(setting.device, setting.random.Elements(Type::kH, size_t{24} * 20000));
  const support::DeviceArray output(setting.device, size_t{72} * 56 * 3 * sizeof(half));
  const auto multiply = [&](size_t m, size_t n, size_t k, size_t batches) {
    support::Check(support::Call(setting.device, [&](auto... tail) {
      return clblast::GemmStridedBatched<half>(Layout::kColMajor, Transpose::kNo, Transpose::kNo, m, n, k,
                                               FloatToHalf(1), input, 0, m, 0, input, 0, k, 0, 0, output, 0, m, m * n,
                                               batches, tail...);
    }));
  };
  const auto count_allocations = [&] {
    const size_t before = allocations;
    multiply(72, 56, 88, 1);
    multiply(72, 56, 88, 3);
    multiply(24, 24, 20000, 1);
    const size_t count = allocations - before;
    setting.device.Finish();
    return count;
  };
  REQUIRE(clblast::ClearCache() == StatusCode::kSuccess);
  REQUIRE(count_allocations() > 0);
  count_allocations();
  const Index scratch = ScratchBytesHeld();
  CHECK(count_allocations() == 0);
  CHECK(ScratchBytesHeld() == scratch);
}

}  // namespace
}  // namespace twinblast::test
