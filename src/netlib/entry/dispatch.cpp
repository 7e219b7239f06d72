// Decides where a call goes. A small call pays for TwinblastDispatch alone.
#include <cerrno>
#include <new>

#include "core/log.hpp"
#include "netlib/entry/route.hpp"
#include "netlib/entry/separated.hpp"
#include "netlib/host/errors.hpp"
#include "netlib/host/gemm.hpp"
#include "netlib/host/host_blas.hpp"
#include "netlib/offload/offload.hpp"
#include "netlib/settings.hpp"

namespace twinblast::netlib {
namespace {

// From the settings.
std::atomic<double> least_flops{0};

std::atomic<Index> calls_on_device{0};
std::atomic<Index> calls_forwarded{0};

[[gnu::destructor]] void LogTotals() {
  if (calls_on_device + calls_forwarded == 0) return;
  Log("netlib: %ld calls ran on %s, and %ld went to another BLAS", calls_on_device.load(), DeviceTitle(),
      calls_forwarded.load());
}

void Return() {}

[[gnu::noinline]] Signature Prepare(Route& route) {
  const int error = errno;
  Signature signature = Signature::Of(route.name);
  if (route.host == nullptr) FindHost(route);
  if (signature.IsOffloaded()) least_flops = TheSettings().min_flops.value_or(kMinFlops);
  signature.is_checked = signature.IsKnown() && route.origin != Origin::kIntercepted;
  signature.is_counted = LogLevel() > 0;
  route.signature = signature;
  if (!signature.IsOffloaded() && !signature.is_checked && !signature.is_counted) route.target = route.host.load();
  errno = error;
  return signature;
}

// Returns false if there is no memory for the copies.
bool CallHostOnCopies(Route& route, Signature signature, const Frame& frame) {
  const Call call(signature, frame, IntegerBytes(route));
  if (call.invalid_position != 0) return false;
  try {
    const SeparatedFrame separated(call, frame);
    if (route.host == nullptr) {
      Gemmtr(Call(signature, separated.frame(), sizeof(int)));
    } else {
      separated.PassTo(route.host);
    }
    return true;
  } catch (const std::bad_alloc&) {
    return false;
  }
}

// Returns whether the call is over.
[[gnu::noinline]] bool Serve(Route& route, Signature signature, const Frame& frame) {
  const Call call(signature, frame, sizeof(int));
  const bool is_ours = route.origin == Origin::kOurs;
  const bool has_host = route.host != nullptr;
  if (call.invalid_position != 0) {
    // A host may know more options than we do, and has its own way to complain.
    const bool complains = !has_host || (is_ours && !signature.is_fortran && HasCblasHandler());
    if (complains) ReportInvalid(route.name, call.invalid_position);
    return complains;
  }
  if (signature.IsOffloaded() && Offload(route, call, frame)) {
    ++calls_on_device;
    return true;
  }
  // OpenBLAS refuses an empty matrix in its extensions.
  if (is_ours && signature.routine != Routine::kLevel1 && call.RegionOf(call.c).empty()) return true;
  if (signature.is_checked && call.HasOverlap() && CallHostOnCopies(route, signature, frame)) {
    if (has_host) ++calls_forwarded;
    return true;
  }
  if (!has_host) Gemmtr(call);
  return !has_host;
}

}  // namespace

bool IsWatched(std::string_view name) { return Signature::Of(name).IsOffloaded() || LogLevel() > 0; }

[[gnu::used]] Function TwinblastDispatch(Route& route, const Frame& frame) {
  Signature signature = route.signature.load(std::memory_order_acquire);
  if (!signature.is_prepared) signature = Prepare(route);
  const Function host = route.host.load(std::memory_order_relaxed);
  const bool is_plain =
      host != nullptr && (!signature.is_checked || signature.IsOrdinary(frame)) &&
      (!signature.IsOffloaded() || signature.MostFlops(frame) < least_flops.load(std::memory_order_relaxed));
  if (!is_plain && Serve(route, signature, frame)) return Return;
  if (signature.is_counted) ++calls_forwarded;
  return host;
}

}  // namespace twinblast::netlib
