// Contexts come and go.

#include <chrono>
#include <thread>

#include "core/statistics.hpp"
#include "harness/child.hpp"
#include "runtime/memory.hpp"
#include "runtime/square.hpp"

namespace twinblast::test {
namespace {

std::unique_ptr<support::Device> NewContext(support::Backend backend) {
#if TWINBLAST_HAS_CUDA
  using support::CudaDevice;
  if (backend == support::Backend::kCuda) return std::make_unique<CudaDevice>(CudaDevice::Context::kNew);
#endif
  return support::OpenDevice(backend);
}

// Returns how much scratch the library holds afterwards.
Index MultiplyInNewContext(support::Backend backend) {
  const auto device = NewContext(backend);
  const Square square(*device, 16, 20000);
  square.AddOnOwnQueue();
  REQUIRE(square.WasAdded(1));
  return ScratchBytesHeld();
}

// Drivers reuse the addresses of contexts, so this also shows a new context that is taken for an old one.
DEVICE_TEST("Memory stays bounded while contexts are made and released", "S") {
  if (!TakesScratch(setting.device, 16, 20000)) return Skip(kTakesNoScratch);
  // A GPU's context takes tenths of a second to make.
  const size_t rounds = setting.device.facts().is_cpu || IsLongRun() ? 200 : 22;
  Index early_peak = 0;
  size_t half_way = 0;
  for (size_t round = 0; round < rounds; ++round) {
    const Index held = MultiplyInNewContext(setting.device.backend());
    if (round < 18) early_peak = std::max(early_peak, held);
    CHECK(held <= early_peak);
    if (round == std::max<size_t>(rounds / 2, 20)) half_way = ResidentBytes();
  }
  CHECK(early_peak > 0);
  CHECK(GrewLessThan(half_way, 64 << 20));
}

OPENCL_TEST("Jobs that each release their context leave little behind", "S", "default") {
  if (!setting.device.facts().is_cpu) return Skip("only a CPU's scratch is the process's memory");
  const auto job = [] {
    constexpr size_t kSide = 4096;
    support::OpenClDevice device;
    const support::DeviceArray a(device, std::vector<float>(kSide * kSide));
    const support::DeviceArray b(device, std::vector<float>(kSide * 8));
    const support::DeviceArray c(device, std::vector<float>(kSide * 8));
    const auto memory = [](const support::DeviceArray& array) { return reinterpret_cast<cl_mem>(array.handle()); };
    cl_command_queue queue = device.queue();
    support::Check(clblast::Symm<float>(Layout::kColMajor, Side::kLeft, Triangle::kLower, kSide, 8, 1, memory(a), 0,
                                        kSide, memory(b), 0, kSide, 0, memory(c), 0, kSide, &queue));
    device.Finish();
  };
  job();
  REQUIRE(clblast::ClearCache() == StatusCode::kSuccess);
  const size_t before = ResidentBytes();
  for (int round = 0; round < 20; ++round) job();
  CHECK(ScratchBytesHeld() > 0);
  CAPTURE(ResidentBytes() - before, ScratchBytesHeld());
  CHECK(GrewLessThan(before, 200'000'000));
}

DEVICE_TEST("Returning from main with live contexts and cached programs is safe", "S") {
  if (ChildRole().empty()) {
    CHECK(RequireChildPasses("exits").empty());
    return;
  }
  const Square square(setting.device, 24, 20000);
  square.AddOnOwnQueue();
  CHECK(square.WasAdded(1));
  MultiplyInNewContext(setting.device.backend());
}

#if TWINBLAST_HAS_OPENCL
// A driver may drop its own references a moment after a command has finished.
template <typename Handle, typename Query>
cl_uint SettledReferences(Query query, Handle handle, cl_uint what, cl_uint expected) {
  cl_uint count = 0;
  for (int attempt = 0; attempt < 200; ++attempt) {
    support::CheckOpenCl(query(handle, what, sizeof count, &count, nullptr), "a query for a reference count");
    if (count == expected) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return count;
}

OPENCL_TEST("ClearCache gives back every reference", "S", "default") {
  support::Owned<cl_context> context;
  {
    support::OpenClDevice device;
    clRetainContext(device.context());
    context.reset(device.context());
    const Square square(device, 24, 20000);
    square.AddOnOwnQueue();
    CHECK(square.WasAdded(1));
  }
  REQUIRE(clblast::ClearCache() == StatusCode::kSuccess);
  CHECK(SettledReferences(clGetContextInfo, context.get(), CL_CONTEXT_REFERENCE_COUNT, 1) == 1);
}

OPENCL_TEST("A context that its owner released is let go without ClearCache", "S", "default") {
  if (!setting.device.facts().is_cpu) return Skip("making enough contexts on a GPU takes too long");
  support::Owned<cl_context> context;
  {
    support::OpenClDevice device;
    clRetainContext(device.context());
    context.reset(device.context());
    Square(device, 24, 20000).AddOnOwnQueue();
    device.Finish();
  }
  // This test's own reference hides the release, so the context can only go as the least recently used.
  std::array<support::OpenClDevice, 20> others;
  for (support::OpenClDevice& other : others) Square(other, 24, 100).AddOnOwnQueue();
  for (support::OpenClDevice& other : others) other.Finish();
  CHECK(SettledReferences(clGetContextInfo, context.get(), CL_CONTEXT_REFERENCE_COUNT, 1) == 1);
}
#endif

}  // namespace
}  // namespace twinblast::test
