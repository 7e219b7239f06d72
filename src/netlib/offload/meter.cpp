#include "netlib/offload/meter.hpp"

#include <algorithm>
#include <chrono>

#include "core/log.hpp"
#include "netlib/host/gemm.hpp"
#include "netlib/host/host_blas.hpp"

namespace twinblast::netlib {
namespace {

// Long enough to time, and short enough to go unnoticed.
constexpr double kEnoughSeconds = 0.01;

// The least of a few runs, after one that compiles, allocates and starts threads.
template <typename Work>
double SecondsFor(const Work& work) {
  work();
  double least = std::numeric_limits<double>::infinity();
  for (int run = 0; run < 3 && (run == 0 || least < kEnoughSeconds); ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    least = std::min(least, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return least;
}

Call Product(Element element, Index side, Index depth) {
  Call call;
  call.element = element;
  call.alpha = 1;
  call.a = {nullptr, side, side, depth};
  call.b = {nullptr, depth, depth, side};
  call.c = {nullptr, side, side, side};
  return call;
}

double TimeBus(Engine& engine) {
  constexpr Index kBytes = 24 << 20;
  std::vector<std::byte> data(kBytes);
  std::vector<Transfer> upload = {{{data.data(), 1, kBytes}, engine.Reserve({kBytes})[0], false}};
  return SecondsFor([&] { engine.crew().Carry(upload); }) / kBytes;
}

// The tiles of this size fill the largest GPUs, and it takes the smallest some tens of milliseconds.
double TimeDevice(Engine& engine, Element element) {
  const Call call = Product(element, 2048, IsComplex(element) ? 256 : 512);
  Region factor = call.RegionOf(call.a);
  const std::vector<support::BufferHandle> buffers = engine.Reserve({factor.bytes(), call.RegionOf(call.c).bytes()});
  // A CPU is slow at the subnormal numbers that leftovers may be.
  std::vector<std::byte> zeros(factor.bytes());
  factor.host = zeros.data();
  std::vector<Transfer> upload = {{factor, buffers[0], false}};
  engine.crew().Carry(upload);
  return SecondsFor([&] { engine.Run(call, {buffers[0], buffers[0], buffers[1]}); }) / call.Flops();
}

// Many cores need a large product, and the reference BLAS would take seconds over that.
double TimeHost(Function gemm, Element element, bool is_fortran) {
  for (Index side = 128;; side *= 2) {
    // Some hosts skip zeros. These bytes are 0.75 as a float, and 0.0005 as a double.
    std::vector<std::byte> factor(side * side * SizeOf(element), std::byte{0x3f});
    std::vector<std::byte> result(factor.size());
    Call call = Product(element, side, side);
    call.is_fortran = is_fortran;
    call.a.data = call.b.data = factor.data();
    call.c.data = result.data();
    const double seconds = SecondsFor([&] { CallGemm(gemm, call); });
    if (seconds > kEnoughSeconds / 2 || side == 1024) return seconds / call.Flops();
  }
}

}  // namespace

Rates Meter::RatesFor(Engine& engine, const Route& route, Element element) {
  const Signature signature = route.signature;
  const Function gemm = signature.routine == Routine::kGemm ? route.host.load() : Sibling(route, GemmStem(element));
  if (gemm == nullptr) return Rates::Never();
  if (bus_ == 0) bus_ = TimeBus(engine);
  double& device = device_[element];
  if (device == 0) device = TimeDevice(engine, element);
  double& host = hosts_[gemm];
  if (host == 0) {
    host = TimeHost(gemm, element, signature.is_fortran);
    Log("netlib: for %s the host does %.3g GFLOPS, the device %.3g, and the bus carries %.3g GB/s", route.name,
        1e-9 / host, 1e-9 / device, 1e-9 / bus_);
  }
  return Rates::Measured(host, device, bus_);
}

}  // namespace twinblast::netlib
